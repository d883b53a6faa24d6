"""A bot's report, as notes beside the events of its game."""

from collections.abc import Iterator

import msgspec

from engine.sandbox import BotReport
from tournaments.models import GameReport
from tournaments.pages.replay.viewer import Note


def notes_of(row: GameReport, last_seq: int) -> Iterator[Note]:
    seat, report = row.seat, msgspec.json.decode(row.body, type=BotReport)
    if report.load_fuel or report.load_prints:
        yield Note(0, seat, f"loads on {report.load_fuel:,} fuel", report.load_prints)
    for decision in report.decisions:
        yield Note(decision.seq, seat, f"decides on {decision.fuel:,} fuel", decision.prints)
    if report.prints_cut:
        yield Note(last_seq, seat, "printed more than the limit, and the rest was dropped")
    if report.error:
        yield Note(last_seq, seat, "failed", report.error)
