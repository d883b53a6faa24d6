"""Whole games. The seeds give short ones in which the right things happen."""

import pytest
from playwright.sync_api import expect

from engine.events import CardMissed, CardPlayed, CentersRecycled
from engine.live.game import terms_of
from tournaments.services.live import games

#: Drawing a large window is most of a test's time, so it is opened only to be looked at.
SMALL, LARGE = {"width": 800, "height": 560}, {"width": 1920, "height": 1080}
PHONE = {"viewport": {"width": 375, "height": 600}, "has_touch": True, "is_mobile": True}


def own(events, kind):
    return [event for event in events if type(event) is kind and event.seat == 0]


def said(person, words):
    return any(words in sight.coach for sight in person.sights)


@pytest.mark.parametrize("page", [{"viewport": SMALL}], indirect=True)
def test_by_mouse_with_a_delay_through_a_lost_race(page, sit_down):
    person = sit_down("table 2441", delay=150)
    spit = person.middle("[data-spit]")

    def click(pile):
        page.mouse.click(*person.at(pile))

    page.mouse.dblclick(*spit)
    pile = person.wait(3000).playable[0]
    card, start = person.sees.top(pile), person.at(pile)
    assert "one higher or lower" in person.sees.coach
    page.set_viewport_size(LARGE)
    assert person.faults() == []
    page.set_viewport_size(SMALL)

    assert any(person.wait(50).marked("flying") for _ in range(20))
    person.wait(100)
    click(pile)
    # No time has passed, so the server hasn't heard of it.
    assert card in person.wait(0).marked("flying")
    assert person.sees.faces[card]["y"] < start[1] - 100
    assert card in person.wait().marked("missed")
    assert (person.sees.top(pile), person.at(pile)) == (card, start)
    assert "The bot got there first" in person.sees.coach

    person.play_on(click, lambda: page.mouse.click(*spit))
    expect(page.get_by_role("heading", name="You win!")).to_be_focused()
    page.set_viewport_size(LARGE)
    assert person.faults() == []
    events = person.verified_events()
    assert (events[-1].winner, [miss.card for miss in own(events, CardMissed)]) == (0, [card])
    assert person.check_sights(events) > 30
    assert "Out!" in [sight.call for sight in person.sights]
    assert said(person, "The bot picks up")

    shared = page.get_by_label("Share the replay").input_value()
    page.evaluate("sessionStorage.delay = 0")
    with page.expect_navigation():
        page.get_by_role("button", name="Play faster").click()
    person.arrive()
    assert terms_of(games.in_play().get().load_log().events[0]).delay == 1500
    page.context.clear_cookies()
    page.goto(shared)
    expect(page.get_by_role("heading", level=1)).to_have_text("A person vs first-legal")


@pytest.mark.parametrize("page", [{"viewport": SMALL, "reduced_motion": "reduce"}], indirect=True)
def test_by_keyboard_without_motion_through_a_reload_and_a_recycle(page, sit_down):
    person = sit_down("table 4090")

    def press(pile):
        page.keyboard.press("1sdf"[pile] if person.sees.seq % 2 else "a234"[pile])

    def spit():
        page.keyboard.press("Space")

    person.play_on(press, spit, until=lambda sight: sight.playable and sight.seq > 8)
    before, pile = person.sees, person.sees.playable[0]
    page.reload()
    assert person.arrive()[:3] == before[:3]

    press(pile)
    assert person.wait(100).marked("flying") == [before.top(pile)]
    assert person.sees.piles == before.piles
    person.wait(400)
    person.play_on(press, spit)
    events = person.verified_events()
    assert CentersRecycled in map(type, events)
    assert said(person, "the center piles are turned over")
    assert person.check_sights(events) > 80


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_by_touch_through_a_lost_connection(page, sit_down):
    person, screen = sit_down("table 1126", delay=150), page.context.new_cdp_session(page)
    button, offline = person.middle("[data-spit]"), page.get_by_text("The connection is lost")

    def spit():
        page.touchscreen.tap(*button)

    def tap(pile):
        page.touchscreen.tap(*person.at(pile))

    def flick(pile):
        x, y = person.at(pile)
        for kind, points in ("Start", [{"x": x, "y": y}]), ("Move", [{"x": x, "y": y - 50}]):
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    person.play_on(tap, spit, until=lambda sight: sight.playable)
    assert person.faults() == []
    before, pile = person.sees, person.sees.playable[0]
    card = before.top(pile)

    # The reach never arrives in time, so the card comes back.
    page.evaluate("world.losing = 'requests'")
    tap(pile)
    person.wait(1000)
    expect(offline).to_be_visible()
    page.evaluate("world.losing = null")
    assert person.wait(1200).piles == before.piles
    assert "didn't count" in person.sees.coach
    expect(offline).to_be_hidden()

    # The reach arrives twice, and is played once.
    page.evaluate("world.losing = 'answers'")
    tap(pile)
    person.wait(200)
    page.evaluate("world.losing = null")
    assert person.wait().top(pile) != card

    person.play_on(flick, spit)
    assert person.faults() == []
    events = person.verified_events()
    assert own(events, CardPlayed)[0].card == card
    assert person.check_sights(events) > 30
