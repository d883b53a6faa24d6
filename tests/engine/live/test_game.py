import pytest

from engine import rules, seed
from engine.events import CardMissed, CardPlayed, SpitCalled, type_of
from engine.live.game import (
    BOT,
    PERSON,
    Call,
    Leave,
    LiveGame,
    NotAllowed,
    Reach,
    Terms,
    start_game,
)
from engine.live.script import Rationed, follow
from engine.rules import Play
from tests.engine.games import IDS, Picker, live_game, position

SEED = seed.from_text("live")
BOTH_WANT_THE_FIVE = """
    2C 6C | - | - | KC / 9C
    5H | 9H
    2D 4D | - | - | KD / 9D
"""


def racing(drawing=BOTH_WANT_THE_FIVE, delay=1000, bot=None):
    """The game at 2000 ms, just after a spit, with these cards."""
    game = LiveGame(start_game(SEED, IDS[1], Terms(delay, 0)), bot or Picker())
    game.act(Call(1500))
    game.table = position(drawing, seq=game.table.seq, round=1)
    game.in_air, game._bot_reaches_at = [None, None], None
    game._offer(BOT)
    return game


def story(game):
    return [(type_of(event), getattr(event, "seat", None)) for event in game.events[3:]]


def test_nothing_is_played_or_called_for_the_person():
    game = LiveGame(start_game(SEED, IDS[1], Terms(0, 0)), Picker())
    game.run(10**9)
    assert [type_of(event) for event in game.events] == ["game_started", "round_dealt"]
    game = racing(BOTH_WANT_THE_FIVE.replace("4D", "QD"))
    game.run(10**9)
    assert (story(game), rules.legal_plays(game.table, PERSON)) == ([], [Play(0, 0, "6C")])


def test_the_bot_reaches_after_its_delay_and_the_earlier_card_wins():
    bots_card = 3000 + seed.hand_time(SEED, BOT, 0)
    tie = bots_card - seed.hand_time(SEED, PERSON, 0)
    game = racing()
    game.act(Reach(tie, Play(0, 0, "6C")))
    assert story(game) == [("card_played", PERSON), ("card_missed", BOT)]
    assert [(event.at, event.think) for event in game.events[3:]] == [
        (bots_card, tie - 2000),
        (bots_card, 1000),
    ]
    game = racing()
    game.act(Reach(tie + 1, Play(0, 0, "6C")))
    assert story(game) == [("card_played", BOT), ("card_missed", PERSON)]
    assert game.table.rows[PERSON][0] == ["2C", "6C"]


def test_a_bot_whose_play_is_taken_away_does_not_reach():
    game = racing()
    game.act(Reach(2000, Play(0, 0, "6C")))
    game.run(10**9)
    assert story(game) == [("card_played", PERSON)]


@pytest.mark.parametrize(
    ("drawing", "action", "code"),
    [
        (BOTH_WANT_THE_FIVE, Call(2100), "have_play"),
        (BOTH_WANT_THE_FIVE.replace("6C", "QC"), Call(2100), "not_stuck"),
        (BOTH_WANT_THE_FIVE, Reach(2100, Play(0, 1, "6C")), "illegal"),
        (BOTH_WANT_THE_FIVE, Reach(2100, Play(0, 0, "4D")), "illegal"),
        (BOTH_WANT_THE_FIVE, Reach(1999, Play(0, 0, "6C")), "busy"),
    ],
)
def test_what_the_rules_forbid_is_refused(drawing, action, code):
    game = racing(drawing)
    with pytest.raises(NotAllowed) as refusal:
        game.act(action)
    assert (refusal.value.code, story(game), game.in_air) == (code, [], [None, None])


def test_one_call_recycles_and_spits_or_ends_a_blocked_round():
    game = racing("KC | - | - | - /\n QH 5H | 9H\n 2D | - | - | - /")
    game.act(Call(5000))
    assert [(type_of(event), event.at) for event in game.events[3:]] == [
        ("centers_recycled", 5000),
        ("spit_called", 6400),
    ]
    game = racing("KC | - | - | - /\n 5H | 9H\n 2D | - | - | - /")
    game.act(Call(5000))
    assert [(type_of(event), event.at) for event in game.events[3:]] == [
        ("round_ended", 5000),
        ("round_dealt", 7200),
    ]


@pytest.mark.parametrize(("reason", "winner"), [("resigned", BOT), ("stopped", None)])
def test_leaving_ends_the_game_without_the_card_in_the_air(reason, winner):
    game = racing()
    game.act(Leave(3100, reason))
    [ending] = game.events[3:]
    assert (ending.at, ending.reason, ending.winner) == (3100, reason, winner)


@pytest.mark.parametrize("delay", [0, 150, 700])
def test_a_game_follows_from_its_events_and_so_does_every_stretch_of_it(delay):
    seen = set()
    for number in range(12):
        events = live_game(number, delay).events
        assert follow(events)[0].events == events
        seen |= {(type(event), getattr(event, "seat", None)) for event in events}
    for cut in (e.seq for e in events if isinstance(e, SpitCalled)):
        assert follow(events[: cut + 1])[0].events == events[: cut + 1]
    assert {(CardPlayed, PERSON), (CardMissed, PERSON), (CardMissed, BOT)} <= seen


def test_a_bot_forfeits_when_its_ration_is_spent():
    picker = Picker(fuel=10)
    ending = live_game(745, 400, Rationed(picker, 10)).events[-1]
    assert (picker.asked, ending.winner, ending.fault) == (2, PERSON, "out_of_fuel")
