"""Games a second a core: `spit play --out`, beside kaggle-environments on the same games."""

import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from engine.examples import EXAMPLES
from engine.seed import from_text
from engine.starters import STARTERS
from engine.verifier import verify_log
from tests.benchmarks import kaggle_peer, report

SPIT = [sys.executable, "-m", "tournaments.cli"]
BOTS = "first-legal", "tallest-pile"
GAMES, PEER_GAMES, RUNS = 3000, 200, 3
#: The same two bots in C.
C_BOTS = [
    "int play(const SpitView *view) { return 0; }",
    """int play(const SpitView *view) {
        int best = 0;
        for (int i = 1; i < view->legal_count; i++)
            if (view->row[view->legal[i].pile].height > view->row[view->legal[best].pile].height)
                best = i;
        return best;
    }""",
]


def _cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _rate(bots, expected):
    """Games a CPU second, start-up included. They must be the games that the peer played."""
    with TemporaryDirectory() as out:
        options = ["--games", str(GAMES), "--seed", "benchmark", "--workers", "1", "--out", out]
        started = _cpu_seconds()
        subprocess.run([*SPIT, "play", *bots, *options], check=True, capture_output=True)
        seconds = _cpu_seconds() - started
        for path, events in zip(sorted(Path(out).iterdir()), expected, strict=False):
            assert list(verify_log(path.read_bytes()).events[1:]) == events[1:]
    return GAMES / seconds


def _build(name, code):
    subprocess.run([*SPIT, "new", f"{name}.c"], check=True, capture_output=True)
    Path(f"{name}.c").write_text(f'#define SPIT_MAIN\n#include "spit.h"\n{code}\n')
    subprocess.run(STARTERS["c"].command(name), shell=True, check=True)
    return f"{name}.wasm"


def _run(modules):
    files = tuple(EXAMPLES[name] for name in BOTS)
    games, seconds = kaggle_peer.play(files, from_text("benchmark"), PEER_GAMES)
    return PEER_GAMES / seconds, _rate(BOTS, games), _rate(modules, games)


def main():
    with TemporaryDirectory() as folder:
        modules = [_build(f"{folder}/bot{index}", code) for index, code in enumerate(C_BOTS)]
        peer, python, c = map(median, zip(*(_run(modules) for _ in range(RUNS)), strict=True))
    print(f"  games a CPU second: kaggle-environments {peer:.1f}, Python {python:.0f}, C {c:.0f}")
    report.at_least("Python bots, games a second", python, 100)
    report.at_least("Python bots, times the peer", python / peer, 6)
    report.at_least("C bots, times the peer", c / peer, 15)
