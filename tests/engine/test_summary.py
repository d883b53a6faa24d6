import json
from pathlib import Path

from engine.log import from_fields
from engine.summary import Summary


def summary_of(vector):
    lines = (Path(__file__).parent / "vectors" / f"{vector}.jsonl").read_text().splitlines()
    fields = [{k: v for k, v in json.loads(line).items() if k != "hash"} for line in lines]
    return Summary.of([from_fields(each) for each in fields])


def test_a_forfeit_has_races_but_no_finish():
    # Seat 0 is beaten three times. Its fourth miss, an ace on a king, is only dropped.
    summary = summary_of("forfeit-with-a-card-in-the-air")
    assert (summary.rounds, summary.races_won, summary.comeback) == (1, (0, 3), 0)
    assert summary.margin is None


def test_a_comeback_from_42_cards_to_10():
    summary = summary_of("ordinary")
    assert (summary.ending.winner, summary.rounds, summary.comeback) == (1, 3, 32)
