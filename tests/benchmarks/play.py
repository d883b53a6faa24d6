"""Games a second of `spit play`, start-up included. Run: python -m tests.benchmarks.play"""

import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.sandbox import Runtime
from engine.starters import STARTERS

SPIT = [sys.executable, "-m", "tournaments.cli"]
GAMES = 2000
MATCHES = [("first-legal", "tallest-pile"), ("card-counter", "blocker")]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(a: str, b: str) -> str:
    with TemporaryDirectory() as out:
        options = ["--games", str(GAMES), "--seed", "benchmark", "--workers", "1", "--out", out]
        wall, cpu = time.perf_counter(), cpu_seconds()
        command = [*SPIT, "play", a, b, *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    return f"{GAMES / cpu:.0f} games a CPU second, {GAMES / wall:.0f} by the clock"


def build_c_starter(folder: Path) -> str:
    name = str(folder / "starter")
    subprocess.run([*SPIT, "new", f"{name}.c"], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(STARTERS["c"].command(name), shell=True, check=True)
    return f"{name}.wasm"


def main() -> None:
    Runtime.local()
    for a, b in MATCHES:
        print(f"{a} against {b}: {measure(a, b)}")
    if shutil.which("clang"):
        with TemporaryDirectory() as folder:
            module = build_c_starter(Path(folder))
            print(f"The C starter against itself: {measure(module, module)}")


if __name__ == "__main__":
    main()
