"""How games' events lie in their table. No other module knows: read them with `Game.load_log`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from django.db import connection, models

from engine.chain.failure import Invalid
from engine.events import Event
from tournaments.models import bulk
from tournaments.packing.events import pack, unpack
from tournaments.packing.fields import EventField


class EventBatch(models.Model):
    """A run of a game's consecutive events. Append-only. Their hashes follow from them."""

    pk = models.CompositePrimaryKey("game", "first_seq")
    game = models.ForeignKey(
        "Game", models.DO_NOTHING, db_constraint=False, db_index=False, related_name="batches"
    )
    first_seq = models.IntegerField()
    event_count = models.IntegerField()
    #: See `tournaments.packing.events`.
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.event_count} events from event {self.first_seq}"


class GameEvent(models.Model):
    """One event of a game: a read-only view of the batches. `Game.load_log` is much quicker."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey("Game", models.DO_NOTHING, related_name="events")
    seq = models.IntegerField()
    #: Canonical JSON: exactly what was hashed. It can be read, but not filtered on.
    body = EventField()

    class Meta:
        managed = False

    def __str__(self) -> str:
        return self.body


_TABLE = EventBatch._meta.db_table


class Run(NamedTuple):
    """A batch that is ready to store."""

    first_seq: int
    event_count: int
    packed: bytes

    @classmethod
    def of(cls, bodies: Sequence[bytes], first_seq: int = 0, events: Sequence[Event] = ()) -> Self:
        return cls(first_seq, len(bodies), pack(bodies, first_seq, events))


def write(runs_by_game: Mapping[int, Run]) -> None:
    rows = [(game, *run) for game, run in runs_by_game.items() if run.event_count]
    bulk.insert(_TABLE, ("game_id", *Run._fields), rows)


def read(games: Sequence[int]) -> dict[int, list[bytes]]:
    """The bodies of one or more games, in one query. A game whose rows are gone has none.

    Raises `Failed` at a batch that is damaged.
    """
    marks = ", ".join("%s" for _ in games)
    query = f"SELECT game_id, first_seq, packed FROM {_TABLE} WHERE game_id IN ({marks})"
    bodies: dict[int, list[bytes]] = {game: [] for game in games}
    # For one game, the ORM would take longer than the unpacking.
    with connection.cursor() as cursor:
        cursor.execute(f"{query} ORDER BY game_id, first_seq", games)
        for game, first, packed in cursor.fetchall():
            try:
                bodies[game] += unpack(packed, first)
            except Invalid as invalid:
                raise invalid.within(f"the game with id {game}", seq=first) from invalid
    return bodies
