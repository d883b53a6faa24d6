"""How long pairing a Swiss round of 1,024 takes."""

import random
from time import process_time

from tests.benchmarks import report
from tests.tournaments.formats.table import Table


def main():
    table, luck, seconds = Table(1024, "swiss"), random.Random(1), []
    while table.state.phase == "running":
        started = process_time()
        table.state.format.next_round(table.state.progress)
        seconds.append(process_time() - started)
        table.play_round(choose=luck.choice)
    print(f"  each of {len(seconds)} rounds: {min(seconds):.2f} to {max(seconds):.2f} s")
    report.at_most("seconds to pair a round", max(seconds), 1)
