"""Reading a live game's events, adding to them, and sealing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from engine.events import Event, GameEnded
from engine.log import GameLog, to_body
from tournaments.models import VisitorGame
from tournaments.models.visitor_game import VisitorBatch
from tournaments.packing.events import pack
from tournaments.services.store import keys


class Overtaken(Exception):
    """Another request has written to the game since it was read. Read it again."""


@dataclass(frozen=True)
class Stored:
    row: VisitorGame
    events: Sequence[Event]


def read(pk: UUID, **filters: str) -> Stored:
    row, log = read_log(pk, **filters)
    return Stored(row, log.events)


def read_log(pk: UUID, **filters: str) -> tuple[VisitorGame, GameLog]:
    """It takes no lock. Raises `VisitorGame.DoesNotExist`."""
    row = VisitorGame.objects.get(pk=pk, **filters)
    log = row.load_log()
    if len(log.bodies) < row.event_count:
        # It was sealed between the two queries, and its batches are gone.
        row.refresh_from_db()
        log = row.load_log()
    return row, log


def append(game: Stored, events: Sequence[Event], expires: int | None = None) -> Stored:
    """Store what `events` has beyond the game's own. An ending seals the log."""
    row, first = game.row, len(game.events)
    if len(events) == first:
        return game
    is_over = isinstance(events[-1], GameEnded)
    changes = _sealed(events) if is_over else {"expires": expires or row.expires}
    changes["event_count"] = len(events)
    bodies = b"\n".join(map(to_body, events[first:]))
    with transaction.atomic():
        if not VisitorGame.objects.filter(pk=row.pk, event_count=first).update(**changes):
            raise Overtaken
        if is_over:
            row.batches.all().delete()
        else:
            VisitorBatch.objects.create(game=row, first_seq=first, bodies=bodies)
    vars(row).update(changes)
    return Stored(row, list(events))


def _sealed(events: Sequence[Event]) -> dict[str, object]:
    log = GameLog.of(events).sealed(keys.signing_key())
    assert log.seal
    return {
        "packed": pack(log.bodies, events=events),
        "head": log.seal.head,
        "key": log.seal.key,
        "signature": log.seal.signature,
        "expires": None,
        "address": "",
    }
