"""Every figure in docs/performance.md: `make bench`, or `python -m tests.benchmarks NAME...`."""

import os
import platform
import sys

from tests.benchmarks import peers, stage

NAMES = [
    "play",
    "play_outs",
    "search",
    "pipeline",
    "events",
    "storing",
    "disk",
    "growth",
    "steps",
    "pages",
    "crowds",
    "live",
    "swiss",
    "ratings",
    "best_of_32",
    "ladder_quality",
    "ladder_speed",
    "verify_archive",
    "large",
    "archives",
    "upkeep",
    "estimates",
    "preview",
    "confidence",
]

chosen = sys.argv[1:] or NAMES
if unknown := set(chosen) - set(NAMES):
    sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
peers.install()
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in chosen:
    print(f"\n{name} (load {os.getloadavg()[0]:.1f})", flush=True)
    stage.perform(name)
