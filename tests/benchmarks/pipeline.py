"""A whole tournament through Celery and Redis into PostgreSQL, beside `spit play`, by the clock.

PostgreSQL and Redis run on this machine too, so they take their share of its cores.
"""

import subprocess
import sys
from statistics import median
from time import perf_counter

from tests.benchmarks import cups, report

RUNS = 3


def _local_rate(games=5000):
    command = [sys.executable, "-m", "tournaments.cli", "play", *cups.BOTS, "--workers=2"]
    started = perf_counter()
    subprocess.run([*command, f"--games={games}"], check=True, capture_output=True)
    return games / (perf_counter() - started)


def _tournament_rate(processes):
    with cups.workers(processes):
        seconds, games = cups.play(cups.draft(8, "round-robin", games=100))
    return games / seconds


def main():
    runs = [(_local_rate(), _tournament_rate(1), _tournament_rate(2)) for _ in range(RUNS)]
    local, one, two = map(median, zip(*runs, strict=True))
    print(f"  games a second: spit play on two cores {local:.0f}")
    print(f"  a tournament: one worker {one:.0f}, two workers {two:.0f}")
    report.at_least("share of spit play's speed", two / local, 0.7)
    report.at_least("two workers, times one", two / one, 1.7)
