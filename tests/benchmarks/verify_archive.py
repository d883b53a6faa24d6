"""The speed and memory of `spit verify` on archives. Run: python -m tests.benchmarks.verify_archive

Each archive is a round robin of five, refereed here without the sandbox, and is checked by a new
process with one worker. Start-up counts. Speed is the best of three, by CPU time.
"""

import os
import subprocess
import sys
from datetime import UTC, datetime
from multiprocessing import Process
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from engine import chain
from engine.events import BotId
from engine.log import GameLog
from engine.match import game_seed, seated, side_of
from engine.referee import play_game, start_game
from tests.engine.games import KEY, Picker
from tournaments.archive import layout
from tournaments.archive.writer import Member, stream_zip
from tournaments.ledger import decide, seeds
from tournaments.ledger import events as e
from tournaments.ledger.advance import next_events
from tournaments.ledger.scoring import GameResult, Tally
from tournaments.ledger.settings import Settings
from tournaments.ledger.state import State

SECRET, RUNTIME, MATCHES = "5" * 64, e.RuntimeId("7" * 64, "1.0"), 10


class Tournament:
    def __init__(self, games):
        self.state, self.bodies = State(), []
        self.append(decide.create("Cup", Settings("round-robin", games=games), SECRET))
        for number in range(5):
            self.append(decide.enter(self.state, "", BotId(f"bot {number}", f"{number:064x}")))
        self.append(decide.freeze(self.state, list(self.state.entries), RUNTIME))
        self.append(decide.start(self.state, SECRET, ""))

    def append(self, event):
        self.bodies.append(e.to_body(e.Stamped(len(self.bodies), datetime.now(UTC), event)))
        self.state.apply(event)

    def members(self):
        while self.state.phase == "running":
            for event in next_events(self.state, SECRET, lambda key: Tally(), may_pair=True):
                self.append(event)
            for record in list(self.state.in_play.values()):
                yield from self.play(record.pairing)
        lines = (
            chain.line(body, head) + KEY.seal(e.SEAL_DOMAIN, head.hex()).line()
            for body, head in zip(self.bodies, chain.hashes(self.bodies), strict=True)
        )
        yield Member(layout.LEDGER, lines)

    def play(self, pairing):
        state, results = self.state, []
        seed = seeds.match_seed(seeds.tournament_seed(SECRET, state.frozen, ""), pairing.key)
        place = {"tournament": state.commitment, "match": pairing.key}
        place |= msgspec.to_builtins({"limits": state.settings.limits, "runtime": RUNTIME})
        for number in range(1, state.settings.games + 1):
            bots = seated(tuple(map(state.bot_of, pairing.seeds)), number)
            start = start_game(game_seed(seed, number), bots, game=number, **place)
            events = play_game(start, seated((Picker(0), Picker(-1)), number))
            log, winner = GameLog.of(events).sealed(KEY), events[-1].winner
            side = None if winner is None else side_of(winner, number)
            results.append(GameResult(number, log.head, side))
            yield Member(layout.game_name(pairing.key, number), [log.dumps()])
        self.append(Tally.of(results).result(pairing))


def write(path, games):
    with path.open("wb") as file:
        file.writelines(stream_zip(Tournament(games // MATCHES).members()))


def measure(path):
    """Seconds of CPU time, and the peak of memory in MiB."""
    command = [sys.executable, "-m", "tournaments.cli", "verify", path, "--workers=1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, peak


def main():
    for games in [int(each) for each in sys.argv[1:]] or [2_000, 20_000]:
        with TemporaryDirectory() as folder:
            # A child's peak starts from its parent's, so this process has to stay small.
            writer = Process(target=write, args=(path := Path(folder, "cup.zip"), games))
            writer.start()
            writer.join()
            seconds, peak = min(measure(path) for _ in range(3))
            size = path.stat().st_size / 2**20
        print(
            f"{games:,} games, {size:.0f} MiB: {games / seconds:.0f} games/s, {peak:.0f} MiB peak"
        )


if __name__ == "__main__":
    main()
