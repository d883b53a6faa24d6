"""People's games against bots.

They have tables of their own, so that nothing which lists, rates or serves a match's games can
meet one, and so that the oldest can be deleted.
"""

import uuid

from django.db import connection, models

from engine.chain.seal import Seal
from engine.log import GameLog
from tournaments.models.bot import BotVersion
from tournaments.packing.events import unpack
from tournaments.packing.fields import HexField


class VisitorGame(models.Model):
    """A trigger refuses any change once it is sealed. Times are milliseconds since 1970."""

    #: Whoever knows it can watch the replay.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.ForeignKey(BotVersion, models.PROTECT, related_name="+")
    started = models.BigIntegerField(db_index=True)
    #: When it ends by itself. None once it is sealed.
    expires = models.BigIntegerField(null=True, db_index=True)
    #: Hashes of the browser's cookie, and until the game is sealed, of its address.
    visitor = models.CharField(max_length=64)
    address = models.CharField(max_length=64, blank=True)
    event_count = models.PositiveIntegerField(default=0)

    #: The whole log, in place of its batches once it is sealed.
    packed = models.BinaryField(default=b"")
    head = HexField(default="")
    key = HexField(default="")
    signature = HexField(default="")

    def __str__(self) -> str:
        return f"Visitor's game {self.pk}"

    @property
    def is_sealed(self) -> bool:
        return bool(self.head)

    def load_log(self) -> GameLog:
        """Until it is sealed this is secret: it holds the seed and the face-down cards."""
        if self.is_sealed:
            return GameLog(unpack(bytes(self.packed)), Seal(self.head, self.key, self.signature))
        query = f"SELECT bodies FROM {VisitorBatch._meta.db_table} WHERE game_id = %s"
        game = self._meta.pk.get_db_prep_value(self.pk, connection)
        # Every reach reads them, and the ORM would take longer than replaying the game.
        with connection.cursor() as cursor:
            cursor.execute(
                f"{query} AND first_seq < %s ORDER BY first_seq", [game, self.event_count]
            )
            return GameLog(b"\n".join(bodies for (bodies,) in cursor.fetchall()).splitlines())


class VisitorBatch(models.Model):
    """Consecutive events of a game in play. Triggers keep it as it is until the game is sealed."""

    pk = models.CompositePrimaryKey("game", "first_seq")
    game = models.ForeignKey(VisitorGame, models.DO_NOTHING, db_index=False, related_name="batches")
    first_seq = models.IntegerField()
    #: Canonical JSON, an event a line. Every request reads them all, so they aren't packed.
    bodies = models.BinaryField()

    def __str__(self) -> str:
        return f"Events from event {self.first_seq}"
