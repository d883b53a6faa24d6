"""The API's reads on a large site: python -m tests.benchmarks.api_reads FOLDER

The first run fills FOLDER, with about 1 GB. It plays a Swiss of 256 at two games a match, and
copies each game until there are five million events.
"""

import os
import sys
from statistics import median
from time import process_time

import django

os.environ["SPIT_DATA_DIR"] = sys.argv[1]
os.environ["DJANGO_SETTINGS_MODULE"] = "tournaments.config.settings"
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402

from engine.sandbox import Runtime  # noqa: E402
from tests.api.world import Caller  # noqa: E402
from tests.support.arena import Arena  # noqa: E402
from tournaments.models import Game, GameEvent, Match  # noqa: E402
from tournaments.services import accounts, ratings, runtimes  # noqa: E402

EVENTS = 5_000_000
LISTS = ["tournaments/", "players/", "bots/", "versions/", "leaderboard/", "matches/", "games/"]
IN_CUP = ["", "entries/", "entries/1/", "standings/", "matches/", "ledger/", "head/"]


def build():
    arena = Arena()
    runtimes.publish(Runtime.local())
    players = (accounts.player_of(User.objects.create(username=f"p{n}")) for n in range(256))
    versions = [arena.version(owner=player) for player in players]
    ratings.refresh(arena.finished(versions, format="swiss"))
    games, events = Game.objects.count(), GameEvent.objects.count()
    for copy in range(1, EVENTS // events + 1):
        copy_games(games, copy)


def copy_games(games, copy):
    moved = {"id": f"id + {games * copy}", "number": f"number + {2 * copy}"}
    names = [field.column for field in Game._meta.concrete_fields]
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(moved.get(name, f'"{name}"') for name in names)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO tournaments_game ({columns}) "
            f"SELECT {values} FROM tournaments_game WHERE id <= {games}"
        )
        cursor.execute(
            "INSERT INTO tournaments_gameevent (game_id, seq, body) SELECT "
            f"game_id + {games * copy}, seq, body "
            f"FROM tournaments_gameevent WHERE game_id <= {games}"
        )


def milliseconds(caller, path):
    started = process_time()
    caller.read(path)
    return 1000 * (process_time() - started)


def main():
    call_command("migrate", verbosity=0)
    if not Game.objects.exists():
        build()
    match, game = Match.objects.last(), Game.objects.last()
    print(f"{Game.objects.count():,} games, {GameEvent.objects.count():,} events. CPU ms:")
    paths = [
        *LISTS,
        *("games/?page=400", "games/?tournament=cup&reason=forfeit", "matches/?player=p7"),
        *(f"tournaments/cup/{path}" for path in IN_CUP),
        f"matches/{match.pk}/games/",
        *(f"games/{game.pk}/{path}" for path in ["", "events/", "table/"]),
    ]
    callers = [Caller(who, SERVER_NAME="localhost") for who in (None, User.objects.first())]
    print("anonymous  player")
    for path in paths:
        anonymous, player = (median(milliseconds(c, path) for _ in range(5)) for c in callers)
        print(f"{anonymous:9.0f} {player:7.0f}  {path}")


if __name__ == "__main__":
    main()
