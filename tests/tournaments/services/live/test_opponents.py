import pytest
from msgspec.structs import replace

from engine import seed
from engine.events import CardPlayed
from engine.examples import EXAMPLES
from engine.live.game import BOT
from engine.log import GameLog
from tests.engine.games import Picker, live_game
from tests.engine.wasm.modules import module
from tests.support.arena import FIRST_LEGAL
from tests.support.visitors import Refusal
from tests.tournaments.archive.forging import verdict
from tests.tournaments.pages.everything import sign_in
from tests.tournaments.pages.reading import text_of
from tournaments.models import Trial
from tournaments.services.live import games, opponents
from tournaments.services.organizing import erasure
from tournaments.services.play import practice

#: Its choice depends on every view that it has had, and on its random numbers.
REMEMBERS = b"""
import random
seen = 0
def play(view):
    global seen
    seen += len(view.events) + random.randrange(9)
    return view.legal[seen % len(view.legal)]
"""


@pytest.fixture
def ada(arena):
    return arena.player("ada")


@pytest.fixture
def tried(arena, ada):
    def tried(source=FIRST_LEGAL, name="mine", owner=ada, **costs):
        return Trial.objects.create(version=arena.version(name, source, owner), **costs).version

    return tried


@pytest.fixture
def visitor(visitors, ada):
    sign_in((visitor := visitors()).client, ada.user)
    return visitor


def test_a_player_can_face_their_own_bots_and_challengers_if_they_are_quick(
    arena, visitor, visitors, tried
):
    bob = arena.player("bob")
    old, own = tried(), tried(REMEMBERS)
    open_, closed = tried(name="open", owner=bob), tried(name="closed", owner=bob)
    practice.allow_challenges(bob.user, open_.bot, True)
    slow = tried(name="slow", decision_fuel=opponents.QUICK_DECISION_FUEL + 1)
    heavy = tried(name="heavy", load_fuel=opponents.QUICK_LOAD_FUEL + 1)
    offered = visitor.client.get("/play/").context["opponents"]
    assert [each[1:] for each in offered[5:]] == [
        ("mine v2", "Your own bot."),
        ("open v1", "By bob."),
    ]

    def accepted(who):
        versions = old, own, open_, closed, slow, heavy
        return [v for v in versions if who.ask_to_start(str(v.uid)).status_code == 201]

    assert (accepted(visitor), accepted(visitors())) == ([old, own, open_], [])


def test_a_link_gets_its_very_bot_or_is_told_that_it_cannot(arena, visitor, visitors, tried):
    old, _, closed = tried(), tried(REMEMBERS), tried(name="closed", owner=arena.player("bob"))

    def lobby(who, version):
        return who.client.get("/play/", {"opponent": version.uid})

    page = lobby(visitor, old)
    assert (page.context["chosen"]["opponent"], "your link" in page.text) == (str(old.uid), False)
    assert "your link can't be played against" in (page := lobby(visitor, closed)).text
    assert "closed v1" not in page.text
    assert f"?next=/play/%3Fopponent%3D{old.uid}" in lobby(visitors(), old).text


def test_a_player_is_told_why_a_bot_of_theirs_is_not_offered(arena, visitor, tried):
    too_much = {"decision_fuel": opponents.QUICK_DECISION_FUEL + 1}
    tried(name="mended", **too_much), tried(REMEMBERS, name="mended")
    tried(name="theirs", owner=arena.player("bob"), **too_much)
    assert "You can't face" not in text_of(visitor.client.get("/play/"))
    tried(name="slow", **too_much)
    text = text_of(visitor.client.get("/play/"))
    assert ("can't face slow v1" in text, "at most 5,000,000 fuel" in text) == (True, True)


@pytest.mark.slow
def test_a_bot_with_a_memory_plays_as_if_it_had_run_all_along(visitor, tried, monkeypatch):
    monkeypatch.setattr(games, "new_seed", lambda: seed.from_text("3"))
    visitor.start(str(tried(REMEMBERS).uid), "brisk").play(pause=700)
    assert sum(type(e) is CardPlayed and e.seat == BOT for e in visitor.verified_events()) > 20
    found = verdict(visitor.log(), "--rerun", bot=REMEMBERS)
    assert found["rerun"]["own_runtime"] == 1


@pytest.mark.slow
def test_a_webassembly_bot_can_be_faced(visitor, tried):
    content = module("i32.const 1").content
    visitor.start(str(tried(content).uid), "bot").play()
    assert visitor.verified_events()[-1].reason == "no_cards"
    assert verdict(visitor.log(), "--rerun", bot=content)["rerun"]["own_runtime"] == 1


def test_a_rerun_finds_choices_that_the_bot_did_not_make(arena):
    example = EXAMPLES["first-legal"]
    start, *rest = live_game(745, bot=Picker(-1)).events
    named = replace(
        start, bots=(start.bots[0], example.id), extra=start.extra | opponents.conditions()
    )
    log = GameLog.of([named, *rest]).dumps()
    assert verdict(log)["valid"]
    assert verdict(log, "--rerun")["failure"]["kind"] == "not_reproduced"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (b"raise OSError('private')\ndef play(view): pass", "The bot crashed"),
        (b"def play(view):\n    while True: pass", "The bot ran out of fuel"),
    ],
)
def test_a_bot_that_fails_forfeits(visitor, tried, source, text):
    visitor.start(str(tried(source).uid), "bot")
    visitor.play(lambda visitor: visitor.state["frames"][-1]["type"] == "game_ended").wait(3000)
    assert (visitor.state["result"]["winner"], visitor.state["result"]["text"]) == (0, text)
    assert not [answer for answer in visitor.answers if "private" in answer.text]
    assert verdict(visitor.log(), "--rerun", bot=source)["rerun"]["own_runtime"] == 1


def test_players_bots_take_one_thread_at_most_and_examples_do_not_wait(visitor, visitors, tried):
    visitor.start(str(tried().uid), "bot")
    with opponents._guest_room:
        visitors().start(speed="bot").play(lambda other: other.frame["round"] == 2)
        with pytest.raises(Refusal, match="server_busy"):
            visitor.play()
    assert visitor.answers[-1].status_code == 503
    visitor.wait(0)
    assert not visitor.row.is_sealed


def stopped(visitor):
    with pytest.raises(Refusal, match="over"):
        visitor.play()
    return visitor.verified_events()[-1].reason == "stopped"


def test_a_game_is_stopped_if_its_bot_takes_too_long(visitor, tried, monkeypatch):
    monkeypatch.setattr(opponents, "GUEST_SECONDS", 1e-9)
    assert stopped(visitor.start(str(tried().uid), "bot"))
    assert not opponents._guest_room.locked()


def test_an_erasure_stops_a_game_against_the_bot_and_keeps_its_log(arena, visitor, tried):
    bob = arena.player("bob")
    version = tried(REMEMBERS, owner=bob)
    practice.allow_challenges(bob.user, version.bot, True)
    visitor.start(str(version.uid), "bot")
    erasure.erase(bob.user)
    assert stopped(visitor)
    assert "bob" not in visitor.client.get(f"{visitor.url}replay/").text
    assert visitor.ask_to_start(str(version.uid)).status_code == 409
