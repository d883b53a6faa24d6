"""What the table does besides playing cards that fit."""

import pytest
from playwright.sync_api import expect

from engine.events import CardPlayed


def test_mistakes_hints_and_giving_up(page, sit_down):
    person = sit_down("table 2441")
    page.keyboard.press("1")
    assert "Call Spit! first" in person.wait(0).coach
    page.keyboard.press("Space")
    before = person.wait()
    misfit = next(pile for pile in range(4) if pile not in before.playable)

    page.get_by_label("Hints").uncheck()
    page.reload()
    assert (person.arrive().playable, person.sees.coach) == ([], "")
    page.mouse.click(*person.at(misfit))
    assert "doesn't fit" in person.wait(100).coach
    # Someone who calls too soon is shown the card, hints or not.
    page.keyboard.press("Space")
    assert "you still have a card to play" in person.wait(100).coach
    assert (person.sees.piles, person.sees.playable) == (before.piles, before.playable)

    page.get_by_role("button", name="Rules").click()
    page.keyboard.press(str(before.playable[0] + 1))
    assert person.faults() == []
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Give up").click()
    page.get_by_role("button", name="Yes, give up").click()
    assert person.wait(1000).is_over
    expect(page.get_by_role("button", name="Play faster")).to_have_count(0)
    events = person.verified_events()
    assert (events[-1].reason, CardPlayed in map(type, events)) == ("resigned", False)


def test_giving_up_before_the_servers_first_answer_is_not_lost(page, sit_down):
    person = sit_down("table 2441", delay=400)
    page.reload()
    expect(page.locator("[data-game][data-waiting]:not([data-seq])")).to_be_attached()
    page.get_by_role("button", name="Give up").click()
    page.get_by_role("button", name="Yes, give up").click()
    assert person.wait(2000).is_over
    assert person.verified_events()[-1].reason == "resigned"


@pytest.mark.parametrize("way", ["drag", "key"])
def test_a_card_that_fits_both_centers_goes_where_it_is_sent(page, sit_down, way):
    person = sit_down("table 19")
    page.keyboard.press("Space")
    pile = person.wait().playable[0]
    card = person.sees.top(pile)
    if way == "key":
        page.keyboard.press("ArrowLeft")
        page.keyboard.press(str(pile + 1))
    else:
        x, y = person.at(pile)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y + 40)
        page.mouse.up()
        assert person.wait().top(pile) == card
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(*person.middle("[data-center='1']"))
        page.mouse.up()
    assert person.wait().piles["center-1"][-1] == card


def test_the_lobby_resumes_a_game_and_says_why_it_starts_none(page, sit_down, settings):
    person = sit_down("table 2441")
    page.keyboard.press("Space")
    before = person.wait()
    page.get_by_role("link", name="Spit Arena").click()
    settings.SPIT_PLAY_GAMES_PER_HOUR = 1
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.get_by_role("alert")).to_contain_text("games an hour")
    page.get_by_role("link", name="Go back to it").click()
    assert person.arrive() == before


def test_the_lobby_deals_only_once_its_script_has_come(page, live_server, arena):
    held = []
    page.route("**/play/server.js", lambda route: held.append(route))
    with page.expect_request("**/play/server.js"):
        page.goto(f"{live_server.url}/play/", wait_until="commit")
    deal = page.get_by_role("button", name="Deal the cards")
    # Without the script, the browser would send the form itself, as a query.
    expect(deal).to_be_disabled()
    page.get_by_role("radio", name="blocker").check()
    held.pop().continue_()
    page.unroute("**/play/server.js")
    deal.click()
    expect(page.locator("[data-seq]")).to_contain_text("blocker")


def test_a_window_that_another_has_overtaken_says_so_and_catches_up(page, sit_down):
    person = sit_down("table 2441")
    page.evaluate("""async () => {
      const { post } = await import("/static/arena/js/play/server.js");
      await post(`${location}act/`, { do: "spit", n: 0, at: 1000 });
    }""")
    person.wait(600)
    page.keyboard.press("Space")
    assert "another window" in person.wait(100).coach
    assert person.sees.playable


def test_a_game_that_is_left_alone_ends(sit_down, page):
    person = sit_down("table 2441")
    assert not person.wait(9 * 60_000).is_over
    assert person.wait(61_000).is_over
    expect(page.get_by_text("You were away for too long")).to_be_visible()


def test_a_card_chosen_while_another_is_unanswered_is_sent_once(page, sit_down):
    person, sent = sit_down("table 9", delay=400), []
    page.keyboard.press("Space")
    piles = person.wait(1000).playable
    cards = list(map(person.sees.top, piles))
    page.on("request", lambda request: sent.append(request.post_data_json.get("card")))
    for pile in piles:
        page.keyboard.press(str(pile + 1))
    after = person.wait(1200)
    assert {after.piles[f"center-{seat}"][-1] for seat in (0, 1)} == set(cards)
    assert list(filter(None, sent)) == cards


def test_not_yet_is_said_only_until_it_is_time_to_call(page, sit_down):
    person = sit_down("table 38")
    page.keyboard.press("Space")
    person.wait(2500)
    page.keyboard.press("Space")
    assert "the bot still has a card" in person.wait().coach
    assert "Neither of you can play" in person.wait(1000).coach
