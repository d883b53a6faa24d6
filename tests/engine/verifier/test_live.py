import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.log import GameLog
from engine.verifier import verify_log
from tests.engine.games import KEY, VECTORS, Picker, bodies, chained, forged, live_game, records

VECTOR = (VECTORS / "live" / "person.jsonl").read_bytes()


def changed(seq, /, **changes):
    lines = records(VECTOR)
    lines[seq].update(changes)
    return chained(bodies(lines), KEY)


def first(**fields):
    return next(line for line in records(VECTOR) if fields.items() <= line.items())


def test_the_vector_is_what_the_engine_writes():
    assert GameLog.of(live_game(745).events).sealed(KEY).dumps() == VECTOR
    assert "That a person played seat 0" in " ".join(verify_log(VECTOR).not_proved)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from([0, 1, 400]), st.floats(0, 1, exclude_max=True))
def test_any_game_verifies_and_is_incomplete_if_cut(number, delay, share):
    events = live_game(number, delay).events
    assert verify_log(GameLog.of(events).sealed(KEY).dumps(), KEY.public).events == events
    cut = events[: 1 + int(share * (len(events) - 1))]
    assert verify_log(GameLog.of(cut).dumps()).failure.kind == "incomplete"


@pytest.mark.parametrize("fails_at", [0, 1, 2])
def test_a_bots_forfeit_verifies(fails_at):
    events = live_game(745, 400, Picker(fails_at=fails_at)).events
    assert verify_log(GameLog.of(events).dumps()).ending.reason == "forfeit"


@pytest.mark.parametrize(
    ("fields", "changes"),
    [
        ({"type": "card_played", "seat": 0}, {"think": 10**6}),
        ({"type": "card_played", "seat": 0}, {"at": 1}),
        ({"type": "card_played", "seat": 0}, {"card": "QS"}),
        ({"type": "card_played", "seat": 1}, {"think": 0}),
        ({"type": "card_played", "seat": 1}, {"seat": 0}),
        ({"type": "card_missed", "seat": 0}, {"type": "card_played", "revealed": None}),
        ({"type": "spit_called"}, {"at": 1499}),
        ({"type": "spit_called"}, {"cards": ["AS", "AS"]}),
        ({"type": "game_ended"}, {"reason": "resigned"}),
        ({"type": "game_ended"}, {"reason": "stopped", "winner": None}),
    ],
)
def test_a_forged_event_is_named(fields, changes):
    seq = first(**fields)["seq"]
    failure = verify_log(changed(seq, **changes)).failure
    assert (failure.kind, failure.seq) == ("illegal", seq)


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"live": {"delay": 401, "fuel": 10**9}}, "illegal"),
        ({"live": {"delay": -1, "fuel": 0}}, "malformed"),
        ({"live": None}, "malformed"),
        ({"pace": "race"}, "illegal"),
    ],
)
def test_the_terms_are_held_to(changes, kind):
    assert verify_log(changed(0, **changes)).failure.kind == kind


def test_a_bot_cannot_resign():
    data = forged("forfeit-with-a-card-in-the-air", 16, reason="resigned", fault=None)
    assert verify_log(data).failure.kind == "illegal"
