"""Plays a match's games between sandboxed bots."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from time import monotonic, thread_time
from typing import Any, Protocol

import msgspec

from engine import match, params, referee
from engine.botfile import BotFile
from engine.chain import growth
from engine.events import Event, GameEnded, GameStarted, Pace
from engine.limits import Limits
from engine.log import GameLog
from engine.sandbox.bot import SandboxedBot
from engine.sandbox.cache import WASMTIME_VERSION
from engine.sandbox.python_bot import PythonBot
from engine.sandbox.report import BotReport
from engine.sandbox.runtime import Runtime
from engine.sandbox.stopwatch import Stopwatch, Watch
from engine.sandbox.thread import SandboxThread, backstop_seconds
from engine.sandbox.wasm_bot import WasmBot

_DEFAULT_LIMITS = Limits()
#: Going to the sandbox's thread and back costs a tenth of a quick game, so those go in batches.
_BATCH_SECONDS = 0.05


class ReportingBot(referee.Bot, Protocol):
    report: BotReport

    def close(self) -> None: ...


@dataclass(frozen=True)
class PlayedGame:
    number: int
    events: list[Event]
    log: GameLog
    #: By seat.
    reports: tuple[BotReport, BotReport]
    #: The processor time that it took, the referee's included.
    seconds: float = field(default=0.0, compare=False)

    @property
    def ending(self) -> GameEnded:
        ending = self.events[-1]
        assert isinstance(ending, GameEnded)
        return ending


def play_games(
    runtime: Runtime,
    sides: tuple[BotFile, BotFile],
    match_seed: str,
    games: Iterable[int],
    *,
    pace: Pace = "even",
    limits: Limits = _DEFAULT_LIMITS,
    extra: Mapping[str, Any] | None = None,
    watch: Watch | None = None,
) -> Iterator[PlayedGame]:
    """Play the games with these numbers, at most a moment before each is asked for.

    None affects another. `games` is read on another thread, one number as each game begins.
    `watch` is told during a long game what each side has used. What it raises ends the play.
    """
    fields = {
        **(extra or {}),
        "runtime": {"sha256": runtime.sha256, "wasmtime": WASMTIME_VERSION},
        "limits": growth.written(limits),
    }
    with SandboxThread(backstop_seconds(limits)) as thread:
        first, second = (_bot(runtime, file, limits, thread) for file in sides)
        stopwatch = Stopwatch((first, second), watch) if watch else None

        def play(number: int) -> PlayedGame:
            if stopwatch:
                stopwatch.begin(number)
            start = start_of(sides, match_seed, number, pace, fields)
            return play_one(number, start, *match.seated((first, second), number))

        played = map(play, games)
        while batch := thread.run(_batch, played, look=stopwatch.look if stopwatch else None):
            yield from batch


def _batch(played: Iterator[PlayedGame]) -> list[PlayedGame]:
    batch, deadline = [], monotonic() + _BATCH_SECONDS
    for game in played:
        batch.append(game)
        if monotonic() > deadline:
            break
    return batch


def start_of(
    sides: tuple[BotFile, BotFile], match_seed: str, number: int, pace: Pace, fields: dict[str, Any]
) -> GameStarted:
    first, second = match.seated(sides, number)
    start = referee.start_game(match.game_seed(match_seed, number), (first.id, second.id), pace)
    if first.params or second.params:
        fields = fields | {params.LOG_FIELD: [dict(first.params), dict(second.params)]}
    return msgspec.structs.replace(start, extra=fields | {"game": number})


def _bot(runtime: Runtime, file: BotFile, limits: Limits, thread: SandboxThread) -> SandboxedBot:
    if file.is_wasm:
        return WasmBot(file.content, limits, thread, file.params)
    return PythonBot(runtime, file.content, limits, thread, file.params)


def play_one(
    number: int, start: GameStarted, first: ReportingBot, second: ReportingBot
) -> PlayedGame:
    # Seat 1 is never loaded if seat 0 forfeits in loading, and would keep its last game's report.
    first.report, second.report = BotReport(), BotReport()
    began = thread_time()
    with closing(first), closing(second):
        events = referee.play_game(start, (first, second))
    log, reports = GameLog.of(events), (first.report, second.report)
    return PlayedGame(number, events, log, reports, thread_time() - began)


@contextmanager
def open_bot(
    runtime: Runtime, file: BotFile, limits: Limits = _DEFAULT_LIMITS, timeout: float | None = None
) -> Iterator[SandboxedBot]:
    """One sandboxed `referee.Bot`, for any thread. Its `report` is that of its latest game.

    A call that takes over `timeout` seconds raises `SandboxError`.
    """
    with SandboxThread(timeout or backstop_seconds(limits)) as thread:
        yield _bot(runtime, file, limits, thread)
