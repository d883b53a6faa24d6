"""The same events in the `eventsourcing` library, as one aggregate a game."""

from django.db import connection
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Game(Aggregate):
    """It applies no rules, which only flatters its replay."""

    def __init__(self):
        self.last = None

    @event("Happened")
    def happen(self, fields):
        self.last = fields


class Store:
    def __init__(self):
        database = connection.settings_dict
        environment = {f"POSTGRES_{name}": str(database[name]) for name in ("HOST", "PORT", "USER")}
        environment |= {"POSTGRES_DBNAME": database["NAME"], "POSTGRES_PASSWORD": "unused"}
        self._app = Application(environment | {"PERSISTENCE_MODULE": "eventsourcing.postgres"})

    def prepare(self, games):
        """Aggregates with their events pending. Making them isn't timed."""
        aggregates = [Game() for _ in games]
        for aggregate, events in zip(aggregates, games, strict=True):
            for fields in events[1:]:
                aggregate.happen(fields)
        return aggregates

    def append(self, aggregates):
        self._app.save(*aggregates)

    def replay(self, aggregates):
        for game in aggregates:
            assert self._app.repository.get(game.id).last["type"] == "game_ended"

    def close(self):
        self._app.close()
