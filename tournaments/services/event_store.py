"""Writing game events in bulk, below the ORM, which is several times slower at it."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import connection

from tournaments.models import GameEvent

_TABLE = f"{GameEvent._meta.db_table} (game_id, seq, body)"


def append(bodies_by_game: Mapping[int, Sequence[bytes]]) -> None:
    """Store whole games' events. The key (game, seq) refuses a second copy."""
    if connection.vendor == "postgresql":
        _copy(bodies_by_game.items())
    else:
        _insert(bodies_by_game.items())


def _copy(games: Iterable[tuple[int, Sequence[bytes]]]) -> None:
    # Canonical JSON has no raw tabs or line ends, so only its backslashes need escaping.
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {_TABLE} FROM STDIN") as copy,
    ):
        for game, bodies in games:
            rows = [b"%d\t%d\t%b\n" % (game, seq, body) for seq, body in enumerate(bodies)]
            copy.write(b"".join(rows).replace(b"\\", b"\\\\"))


def _insert(games: Iterable[tuple[int, Sequence[bytes]]]) -> None:
    rows = [(game, seq, body.decode()) for game, bodies in games for seq, body in enumerate(bodies)]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {_TABLE} VALUES (%s, %s, %s)", rows)
