import pytest

from engine.events import CardMissed, CardPlayed, GameEnded, RoundEnded
from engine.table import Table
from engine.verifier import verify_log
from tests.engine.games import VECTOR_NAMES, random_game, vector
from tournaments.pages.replay import words
from tournaments.pages.replay.viewer import Replay


def replay_of(name):
    return Replay.of(verify_log(vector(name)).events)


def test_the_opening_of_a_game():
    frames = replay_of("sealed").frames
    told = [(f.seat, f.text.replace("\ufe0e", ""), f.clock, f.held) for f in frames[:4]]
    assert told == [
        (None, "Each bot gets 26 cards", "0:00.00", (26, 26)),
        (None, "Round 1 is laid out", "0:01.00", (26, 26)),
        (0, "calls spit: Q♠ and 9♥", "0:01.50", (25, 25)),
        (1, "plays 10♣ on 9♥", "0:01.72", (25, 24)),
    ]
    assert [(f.start, f.end) for f in frames[1:5]] == [
        (0, 1000),
        (1000, 1500),
        (1500, 1724),
        (1500, 1769),
    ]


def test_a_forfeit_cuts_a_flight_short():
    *_, miss, ending = replay_of("forfeit-with-a-card-in-the-air").frames
    assert (miss.text, miss.due > miss.end) == ("still has A♦\ufe0e in the air", True)
    assert (ending.seat, ending.text) == (0, "wins by forfeit: its opponent crashed")


def test_a_short_handed_round_is_announced():
    texts = [frame.text for frame in replay_of("one-card-left").frames]
    assert texts[53] == "Round 3 is laid out, with one center pile"


def test_rare_endings_have_words():
    blocked = RoundEnded(9, 0, 3, None, "blocked", (26, 26))
    assert words.describe(blocked, Table()).text == "Round 3 is blocked: no card can ever fit"
    assert [words.ending(GameEnded(9, 0, seat, "round_limit", None))[:2] for seat in (None, 1)] == [
        (None, "The game is drawn at the round limit"),
        (1, "wins with fewer cards at the round limit"),
    ]


@pytest.mark.parametrize("game", [*VECTOR_NAMES, *range(12)])
def test_flights_keep_the_referees_time(game):
    events = verify_log(vector(game)).events if game in VECTOR_NAMES else random_game(game, "race")
    frames = Replay.of(events).frames
    assert [f.end for f in frames] == sorted(f.end for f in frames)
    for event, frame in zip(events, frames, strict=True):
        assert sum(map(len, frame.piles)) == 2 * 52
        if isinstance(event, CardPlayed) or "got there first" in frame.text:
            assert frame.due == frame.end
            assert 200 <= frame.end - frame.start < 300
        elif isinstance(event, CardMissed):
            assert frames[event.seq + 1].type in ("round_ended", "game_ended")
