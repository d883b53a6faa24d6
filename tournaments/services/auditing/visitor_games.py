"""Checks a person's game as it is stored, finished or not."""

from collections.abc import Collection
from uuid import UUID

from engine.chain.failure import Failed, Invalid
from engine.live.game import BOT
from engine.verifier import verify_log
from tournaments.models import VisitorGame
from tournaments.services.live import stored


def check(pk: UUID, keys: Collection[str]) -> int:
    """Raises `Failed` or `Invalid`. Returns 1, or 0 for a game that was deleted meanwhile."""
    try:
        row, log = stored.read_log(pk)
    except VisitorGame.DoesNotExist:
        return 0
    verdict = verify_log(log.dumps(), keys)
    if (failure := verdict.failure) and (row.expires is None or failure.kind != "incomplete"):
        raise Failed(failure)
    if len(log.bodies) != row.event_count:
        raise Invalid(f"it has {len(log.bodies)} events, where {row.event_count} are on record")
    if not verdict.start or verdict.start.bots[BOT] != row.version.identity:
        raise Invalid("its log names another bot than the one on record")
    return 1
