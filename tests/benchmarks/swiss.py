"""How long pairing a Swiss round of 1,024 takes: python -m tests.benchmarks.swiss"""

import random
from time import process_time

from tests.tournaments.formats.table import Table


def main():
    table, luck, seconds = Table(1024, "swiss"), random.Random(1), []
    while table.state.phase == "running":
        started = process_time()
        table.state.format.next_round(table.state.progress)
        seconds.append(process_time() - started)
        table.play_round(choose=luck.choice)
    print(
        f"Pairing each of {len(seconds)} rounds of 1,024: {min(seconds):.2f}-{max(seconds):.2f} s"
    )


if __name__ == "__main__":
    main()
