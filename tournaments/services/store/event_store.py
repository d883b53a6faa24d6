"""Writing games' events and reports in bulk."""

from collections.abc import Mapping, Sequence

import msgspec

from engine.sandbox import BotReport
from tournaments.models import GameReport, bulk, game_event
from tournaments.models.game_event import Run
from tournaments.packing import reports

#: The disk that a game of quiet bots takes, with everything counted (docs/performance.md).
BYTES_PER_GAME = 2_500


def append(bodies_by_game: Mapping[int, Sequence[bytes]]) -> None:
    """Store whole games' events, one batch each. The table's key refuses a second copy."""
    game_event.write({game: Run.of(bodies) for game, bodies in bodies_by_game.items()})


def add_reports(rows: Sequence[tuple[int, int, int, bytes]]) -> None:
    """Each row is a game, a seat, a version and the report as compact JSON."""
    packed = [(game, seat, version, reports.pack(body)) for game, seat, version, body in rows]
    bulk.insert(GameReport._meta.db_table, ("game_id", "seat", "version_id", "body"), packed)


def report_bytes(report: BotReport) -> int:
    """Its size once packed."""
    return len(reports.pack(msgspec.json.encode(report)))
