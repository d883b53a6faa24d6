import re

import pytest

from engine.events import CardPlayed, RoundEnded
from engine.table import steps
from tests.support.visitors import everything_stored
from tests.tournaments.pages.reading import text_of
from tournaments.models import Game, Match, Rating, VisitorGame
from tournaments.models.visitor_game import VisitorBatch
from tournaments.services.live import clock


@pytest.mark.slow
def test_a_whole_game_is_sealed_and_shared_and_rates_nobody(visitors, client):
    visitor = visitors().start("card-counter", "steady").play()
    events, result = visitor.verified_events(), visitor.state["result"]
    assert (events[-1].reason, events[-1].winner) == ("no_cards", 0)
    assert (result["winner"], result["text"]) == (0, "You played every card")
    assert {event.seat for event in events if isinstance(event, CardPlayed)} == {0, 1}
    assert client.get(result["log"]).content == visitor.log()
    replay = client.get(visitor.url, follow=True)
    assert replay.redirect_chain == [(result["replay"], 302)]
    assert "Speed: Steady" in text_of(replay)
    assert f"--key {visitor.row.key}" in replay.text
    assert "/play/?opponent=card-counter&amp;speed=steady" in replay.text
    assert [model.objects.count() for model in (Game, Match, Rating, VisitorBatch)] == [0] * 4


@pytest.mark.slow
def test_the_browser_is_told_only_of_cards_that_have_been_face_up(visitors):
    visitor = visitors().start("blocker", "brisk")
    visitor.play(lambda visitor: visitor.frame["round"] == 2 and visitor.frame["legal"])
    pages = [visitor.client.get(url) for url in ("/play/", visitor.url)]
    hidden = [visitor.client.get(visitor.url + rest).status_code for rest in ("replay/", "log/")]
    assert ([page.status_code for page in pages], hidden) == ([200, 200], [404, 404])
    visitor.send({"do": "resign"})
    events = visitor.verified_events()
    assert not [each for each in visitor.answers + pages if events[0].seed in each.text]

    face_up = [_face_up(table) for _, table in steps(events)]
    ends = [event.seq for event in events if isinstance(event, RoundEnded)]
    states = [answer.json() for answer in visitor.answers[1:]]
    for state in states:
        for frame in state["frames"]:
            assert not frame["reach"] or frame["end"] <= state["now"] + clock.FORESIGHT
            shown = set(re.findall("..", "".join(frame["piles"]))) - {"??"}
            assert len("".join(frame["piles"])) == 2 * 52
            assert len(shown) <= 12
            if frame["end"] <= state["now"] - clock.GRACE:
                assert shown == face_up[frame["seq"]]
    assert ends
    assert face_up[ends[0]] == set()


def _face_up(table):
    tops = [pile[-1] for row in table.rows for pile in row if pile]
    return {*tops, *table.centers[0][-2:], *table.centers[1][-2:]}


def test_wrong_reaches_are_refused_and_change_nothing(visitors):
    visitor = visitors().start().until_it_can_play()
    done = visitor.reach()
    assert visitor.send(done) is None
    visitor.time.passes(100)
    before = everything_stored()
    assert visitor.send(done) == "repeated"
    assert visitor.send(done | {"n": done["n"] + 1, "at": visitor.now}) == "busy"
    assert visitor.send(done | {"n": done["n"] + 1, "at": done["at"] - 1}) == "busy"
    assert everything_stored() == before

    visitor.wait(500)
    visitor.until_it_can_play().time.passes(clock.GRACE)
    right, before = visitor.reach(), everything_stored()
    legal, piles = visitor.frame["legal"], visitor.frame["piles"]
    pile, center = next(
        (p, c) for p in range(4) for c in (0, 1) if [p, c] not in legal and piles[p]
    )
    for wrong, code in [
        (right | {"pile": pile, "center": center, "card": piles[pile][-2:]}, "illegal"),
        (right | {"card": piles[6][-2:]}, "illegal"),
        (right | {"n": right["n"] - 1}, "repeated"),
        (right | {"n": right["n"] + 1}, "out_of_order"),
        (right | {"at": visitor.now - clock.GRACE - 1}, "late"),
        (right | {"at": visitor.now + clock.SKEW + 1}, "early"),
        (visitor.spit(), "have_play"),
    ]:
        assert (visitor.send(wrong), visitor.answers[-1].status_code) == (code, 409)
        assert everything_stored() == before
    assert visitor.send(right | {"at": visitor.now - clock.GRACE}) is None
    visitor.send({"do": "resign"})
    before = everything_stored()
    assert visitor.send(visitor.spit()) == "over"
    assert visitor.send({"do": "resign"}) is None
    assert everything_stored() == before
    assert visitor.verified_events()[-1].reason == "resigned"


def test_nobody_else_can_touch_or_watch_a_game_in_play(visitors):
    visitor, player, stranger = visitors().start().until_it_can_play(), visitors(), visitors()
    player.ask_to_start()
    before = everything_stored()
    for other in player, stranger:
        for body in visitor.reach(), {"do": "look"}, {"do": "resign"}:
            answer = other.post(f"{visitor.url}act/", body)
            assert (answer.status_code, list(answer.json())) == (404, ["error"])
        page = other.client.get(visitor.url)
        assert (page.status_code, "browser that started it" in page.text) == (404, True)
        assert visitor.id not in other.client.get("/play/").text
    forger = visitors(enforce_csrf_checks=True)
    forger.client.cookies = visitor.client.cookies
    assert forger.post(f"{visitor.url}act/", visitor.reach()).status_code == 403
    assert everything_stored() == before


def test_what_cannot_be_read_is_refused(visitors):
    visitor = visitors().start().until_it_can_play()
    right, before = visitor.reach(), everything_stored()
    changes = {"pile": [4, -1, True], "card": ["??", "\0", None], "at": [1.5, -1, 10**30], "x": [1]}
    wrong = [right | {name: value} for name, values in changes.items() for value in values]
    for body in *wrong, {}, [], {"do": "deal"}, b"\xff", b"", b'{"do":"\xff"}', b"[" * 999:
        assert visitor.send(body) == "bad_request"
    assert visitor.send(b" " * 1001) == "too_large"
    for choice, code in [
        ({"speed": "slow"}, "no_such_speed"),
        ({"opponent": "\0"}, "no_such_opponent"),
        ({"opponent": 1}, "bad_request"),
    ]:
        assert visitor.ask_to_start(**choice).json()["error"]["code"] == code
    assert everything_stored() == before


@pytest.mark.slow
def test_events_are_stored_as_they_become_final_and_a_reload_resumes(visitors):
    visitor = visitors().start(speed="steady")
    visitor.play(lambda visitor: visitor.frame["legal"] and visitor.state["n"] > 3)
    stored = visitor.row.load_log().bodies
    visitor.time.passes(clock.IDLE // 2)
    assert visitor.url in visitor.client.get("/play/").text
    visitor.wait(0)
    assert visitor.row.load_log().bodies[: len(stored)] == stored
    assert visitor.row.event_count == visitor.frame["seq"] + 1 > len(stored)
    assert visitor.state["next"] is None
    assert visitor.play().verified_events()[-1].reason == "no_cards"


def test_a_shared_replay_has_a_preview_for_chats(visitors, client):
    (visitor := visitors().start()).send({"do": "resign"})
    page = client.get(f"{visitor.url}replay/").text
    assert dict(re.findall(r'og:(title|description)" content="(.*?)"', page)) == {
        "title": "A person vs first-legal",
        "description": "Speed: Gentle. Watch its 1 round of Spit, card by card.",
    }


def test_a_new_game_gives_up_the_last(visitors):
    visitor = visitors().start()
    first = visitor.id
    visitor.start()
    assert VisitorGame.objects.get(pk=first).load_log().events[-1].reason == "resigned"
    assert not visitor.row.is_sealed


def test_one_address_has_a_rate_and_half_of_the_tables(visitors, settings):
    settings.SPIT_PLAY_GAMES_PER_HOUR, settings.SPIT_PLAY_TABLES = 3, 4

    def statuses(address, how_many):
        return [visitors(REMOTE_ADDR=address).ask_to_start().status_code for _ in range(how_many)]

    regular = visitors(REMOTE_ADDR="192.0.2.1")
    assert [regular.ask_to_start().status_code for _ in range(4)] == [201, 201, 201, 429]
    assert regular.answers[-1]["Retry-After"]
    assert statuses("192.0.2.2", 3) == [201, 201, 503]
    assert statuses("192.0.2.3", 2) == [201, 503]


def test_behind_the_proxy_each_client_has_its_own_rate(visitors, settings):
    settings.SPIT_PLAY_GAMES_PER_HOUR, settings.SPIT_BEHIND_PROXY = 1, True
    clients = [visitors(HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in (1, 2, 2)]
    assert [each.ask_to_start().status_code for each in clients] == [201, 201, 429]


def test_a_class_behind_one_address_can_all_play(visitors):
    assert {visitors().ask_to_start().status_code for _ in range(35)} == {201}


def test_switched_off_it_keeps_only_the_replays(visitors, settings):
    finished, playing = visitors().start(), visitors().start()
    finished.send({"do": "resign"})
    settings.SPIT_PLAY_CLOSED = True
    assert [playing.client.get(url).status_code for url in ("/play/", playing.url)] == [404, 404]
    assert "switched off" in playing.client.get("/play/").text
    assert playing.ask_to_start().status_code == 404
    assert playing.send(playing.spit()) == "play_closed"
    replay = finished.client.get(finished.url, follow=True)
    assert (replay.status_code, 'href="/play/"' in replay.text) == (200, False)
    assert "Play this bot" not in replay.text


@pytest.mark.parametrize(("query", "chosen"), [("blocker", "blocker"), ("\0", "random")])
def test_a_link_can_choose_the_opponent(client, db, query, chosen):
    page = client.get("/play/", {"opponent": query, "speed": query})
    assert page.context["chosen"] == {"opponent": chosen, "speed": "gentle"}
    assert page["Content-Security-Policy"].startswith("default-src 'self';")
