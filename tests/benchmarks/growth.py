"""Ten times the matches. At two games a match, the bookkeeping has nowhere to hide."""

import re
from pathlib import Path
from statistics import mean

from tests.benchmarks import cups, report
from tournaments.models import Worker

#: 300 and 3,003 matches.
SMALL, LARGE = 25, 78


def _peak_mebibytes():
    """Of the process that plays the jobs. Needs Linux."""
    worker = Worker.objects.alive().get().name.rpartition(":")[2]
    (child,) = Path(f"/proc/{worker}/task/{worker}/children").read_text().split()
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{child}/status").read_text())[1]) / 1024


def _measure(entrants):
    cup = cups.draft(entrants, "round-robin", games=2)
    with cups.workers(1):
        seconds, _ = cups.play(cup)
        memory = _peak_mebibytes()
    print(f"  {cup.matches.count():,} matches: {seconds:.1f} s, {memory:.0f} MiB at the peak")
    return seconds, memory


def main():
    # The small one is played on both sides of the large one, as a machine's speed can drift.
    before, (long, high), after = map(_measure, [SMALL, LARGE, SMALL])
    short, low = map(mean, zip(before, after, strict=True))
    report.at_most("times as long", long / short, 12)
    report.at_most("times the memory", high / low, 1.1)
