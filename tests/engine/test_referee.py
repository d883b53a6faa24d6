from itertools import count

import pytest

from engine import log, rules, seed
from engine.cards import DECK
from engine.events import (
    CardMissed,
    CardPlayed,
    CentersRecycled,
    GameEnded,
    RoundDealt,
    RoundEnded,
    SpitCalled,
)
from engine.log import GameLog
from engine.referee import Decision, Referee, play_game
from engine.rules import Play
from engine.table import Table
from tests.engine.games import VECTOR_NAMES, Picker, random_game, records, start, vector

VECTOR_BOTS = {
    "first": lambda: Picker(0),
    "last": lambda: Picker(-1),
    "broken": lambda: Picker(0, fails_at=1),
    "Медленный": lambda: Picker(-1, fuel=12_000_000),
}


def deck(drawing):
    """The deck that lays out as `pile | pile | pile | pile / reserve`."""
    row, reserve = drawing.split("/")
    piles = [pile.split() for pile in row.split("|")]
    return [piles[index].pop(0) for index in rules.LAYOUT if piles[index]] + reserve.split()


def play_from(first, second, bots=None, opening=None, round_number=100):
    """Play from a drawn layout. Being the last round, it ends the game."""
    table = Table(reserves=[deck(first), deck(second)], round=round_number - 1, seq=1)
    return Referee(opening or start(), bots or [Picker(), Picker()], table).run()


def of_type(events, *types):
    return [event for event in events if isinstance(event, types)]


def hand(seat, reach=0):
    return seed.hand_time(start().seed, seat, reach)


@pytest.mark.parametrize("name", VECTOR_NAMES)
def test_the_referee_reproduces_each_vector(name):
    expected = [record for record in records(vector(name)) if record["type"] != "seal"]
    opening = log.from_fields({k: v for k, v in expected[0].items() if k != "hash"})
    events = play_game(opening, [VECTOR_BOTS[bot.name]() for bot in opening.bots])
    assert records(GameLog.of(events).dumps()) == expected


def test_r4_calls_alternate_across_rounds():
    events = random_game(1)
    callers = [spit.seat for spit in of_type(events, SpitCalled)]
    assert len(of_type(events, RoundDealt)) > 2
    assert callers == [number % 2 for number in range(len(callers))]


def test_g5_stuck_players_spit_again_then_recycle_in_no_time():
    events = play_from(
        "AC 2C 3C 9C | AD 2D 9D | AH 9H | 9S / TC",
        "AS 2S 3S 5C | 2H 3H 5D | 3D 5H | 5S / QD KD",
    )
    # The nine covers the ten, and nothing fits again until the ten is turned back up.
    assert [(type(event), event.at) for event in events[2:7]] == [
        (SpitCalled, 1500),
        (CardPlayed, 1500 + hand(0)),
        (SpitCalled, 2000 + hand(0)),
        (CentersRecycled, 2000 + hand(0)),
        (SpitCalled, 2500 + hand(0)),
    ]
    assert [events[seq].cards for seq in (2, 4, 6)] == [("TC", "QD"), (None, "KD"), ("TC", "QD")]


def play_blocked(round_number):
    spare = [card for card in DECK if card[0] not in "6789T"]
    return spare, play_from(
        "6C 6D 8C 7C | 8D TC 7D | TD 9C | 9D / " + " ".join(spare[:16]),
        "6H 6S 8H 7H | 8S TH 7S | TS 9H | 9S / " + " ".join(spare[16:]),
        round_number=round_number,
    )


def test_r5_a_blocked_round_gives_each_player_their_center_then_their_row():
    spare, events = play_blocked(round_number=99)
    assert [type(event) for event in events[2:18]] == [SpitCalled] * 16
    assert events[18] == RoundEnded(18, 9000, 99, None, "blocked", (26, 26))
    assert " ".join(events[19].reserves[0][6:]) == "6C 6D 8C 7C 8D TC 7D TD 9C 9D"
    assert events[19].rows[1][0] == (spare[16], spare[20], spare[23], spare[25])


def test_r6_equal_decks_after_round_100_are_a_draw():
    _, events = play_blocked(round_number=100)
    assert events[19:] == [GameEnded(19, 9000, None, "round_limit", None)]


def test_r6_the_smaller_deck_wins_after_round_100():
    events = play_from(
        "AD AH AS KC | 2D 2H KD | 2S KH | KS / 3D 3H",
        "TC 9C 8C 7C | JC TD 9D | QC JD | QD / 6C 6D",
    )
    assert events[-2].cards == (23, 1)
    assert (events[-1].winner, events[-1].reason) == (1, "round_limit")


RIVALS = "AC 2C 3C 6C | AD 2D 9D | AH 9H | 9S / 5C", "AS 2S 3S 6D | 2H 3H KD | 3D KH | KS / JD"


def test_the_faster_hand_lands_and_the_slower_misses():
    events = play_from(*RIVALS)
    fast, slow = sorted((0, 1), key=hand)
    assert hand(fast) < hand(slow)
    assert [(type(event), event.seat, event.at) for event in events[3:5]] == [
        (CardPlayed, fast, 1500 + hand(fast)),
        (CardMissed, slow, 1500 + hand(slow)),
    ]


def test_seat_0_lands_first_on_a_tie():
    openings = map(start, count())
    tied = next(o for o in openings if len({seed.hand_time(o.seed, s, 0) for s in (0, 1)}) == 1)
    played, missed = play_from(*RIVALS, opening=tied)[3:5]
    assert (type(played), played.seat, type(missed), missed.seat) == (CardPlayed, 0, CardMissed, 1)
    assert played.at == missed.at


CHOICE = "AC 2C 3C 6C | AD 2D 4D | AH 9H | 9S / 5C", "AS 2S 3S KC | 2H 3H KD | 3D KH | KS / JD"


@pytest.mark.parametrize(("pace", "think"), [("even", 0), ("race", 12)])
def test_thinking_takes_time_only_at_the_race_pace(pace, think):
    events = play_from(*CHOICE, [Picker(-1, 1_299_999), Picker()], start(pace=pace))
    assert events[3] == CardPlayed(3, 1500 + think + hand(0), 0, 1, 0, "4D", think, "2D")


def test_a_forced_play_is_made_without_asking():
    events = play_from(*RIVALS, [Picker(fails_at=1), Picker(fails_at=1)], start(pace="race"))
    assert [event.think for event in events[3:5]] == [0, 0]


def test_a_card_in_the_air_is_missed_when_the_round_ends():
    bots = [Picker(), Picker(fuel=10**8)]
    events = play_from(
        "6C | | | /", "AS 2S 3S 4C | 2H 3H 6D | 3D KH | KS / 5D", bots, start(pace="race")
    )
    at = 1500 + hand(0)
    assert events[3:] == [
        CardPlayed(3, at, 0, 0, 1, "6C", 0, None),
        CardMissed(4, at, 1, 0, 1, "4C", 1000),
        RoundEnded(5, at, 100, 0, "out", (0, 12)),
        GameEnded(6, at, 0, "no_cards", None),
    ]


@pytest.mark.parametrize(("fails_at", "winner"), [((0, None), 1), ((None, 0), 0), ((0, 0), 1)])
def test_a_bot_that_fails_to_load_forfeits_before_the_deal(fails_at, winner):
    events = play_game(start(), [Picker(fails_at=when) for when in fails_at])
    assert events == [start(), GameEnded(1, 0, winner, "forfeit", "error")]


class Fixed(Picker):
    def __init__(self, play):
        super().__init__()
        self.play = play

    def decide(self, table, legal, events):
        return Decision(self.play)


def test_an_illegal_choice_forfeits_at_once():
    events = play_from(*CHOICE, [Fixed(Play(2, 0, "9H")), Picker()])
    assert events[3:] == [GameEnded(3, 1500, 1, "forfeit", "illegal_play")]


def test_a_choice_is_logged_with_integers_whatever_the_bot_used():
    events = play_from(*CHOICE, [Fixed(Play(True, False, "4D")), Picker()])
    assert b'"center":0,"pile":1' in log.to_body(events[3])


def test_our_own_error_is_never_a_result():
    with pytest.raises(IndexError):
        play_from(*CHOICE, [Picker(index=9), Picker()])


def test_each_bot_gets_its_own_randomness():
    bots = [Picker(), Picker()]
    play_game(start(), bots)
    assert [bot.randomness for bot in bots] == [seed.draw(start().seed, f"bot:{s}") for s in (0, 1)]
