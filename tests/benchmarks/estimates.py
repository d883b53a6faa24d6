"""What a stored game costs, and how many games tell two bots apart (docs/organizers.md).

Plays a round robin of the example bots in a throwaway data folder. With DATABASE_URL it uses
that database, which should be empty.
"""

import os
import tempfile
from collections import defaultdict
from math import ceil
from statistics import NormalDist, mean, variance
from time import process_time

import django

FOLDER = tempfile.TemporaryDirectory(prefix="spit-estimates-")
os.environ.update(SPIT_DATA_DIR=FOLDER.name, DJANGO_SETTINGS_MODULE="tournaments.config.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402

from engine.sandbox import Runtime  # noqa: E402
from tournaments.ledger.settings import Settings  # noqa: E402
from tournaments.services import bots, entries, lifecycle, runner, runtimes  # noqa: E402

GAMES = 200
SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def database_bytes():
    with connection.cursor() as cursor:
        cursor.execute(SIZE[connection.vendor])
        return cursor.fetchone()[0]


def deal_variance(match):
    """The variance of one side's share of a deal's two games."""
    shares = defaultdict(float)
    for number, winner in match.games.values_list("number", "winner"):
        shares[(number + 1) // 2] += {0: 0.5, None: 0.25, 1: 0}[winner]
    return variance(shares.values())


def games_needed(rate, spread, z):
    return 2 * ceil(spread * (z / (rate - 0.5)) ** 2)


call_command("migrate", verbosity=0)
runtimes.publish(Runtime.local())
cup = lifecycle.create_tournament("Cup", Settings("round-robin", games=GAMES), secret="0" * 64)
for version in bots.example_versions().values():
    entries.enter(cup, version)
lifecycle.start(cup)
size, time = database_bytes(), process_time()
while runner.run_next("benchmark"):
    pass
time, size = process_time() - time, database_bytes() - size
games = sum(match.games_played for match in cup.matches.all())
spreads = [deal_variance(match) for match in cup.matches.all()]
spread, quantile = mean(spreads), NormalDist().inv_cdf

print(f"{games} games: {1000 * time / games:.1f} ms of CPU and {size / games:,.0f} bytes each")
print(f"Variance of a deal: {spread:.3f} ({min(spreads):.3f} to {max(spreads):.3f})")
print("Win rate, wins a match of 100, games to win 95% of matches, games to prove it")
for rate in (0.51, 0.52, 0.55, 0.60, 0.65):
    print(
        f"{rate:.0%}",
        f"{NormalDist().cdf((rate - 0.5) / (spread / 50) ** 0.5):.0%}",
        games_needed(rate, spread, quantile(0.95)),
        games_needed(rate, spread, quantile(0.975) + quantile(0.8)),
    )
