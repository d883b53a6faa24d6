"""Plays a logged game again in the sandbox, to see whether its bots really did that."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from typing import Literal, NamedTuple

import msgspec
from wasmtime import WasmtimeError

from engine import params
from engine.botfile import BotFile
from engine.chain import growth
from engine.chain.failure import Failed, Invalid, Newer, printable
from engine.events import BotId, Event, GameEnded, GameStarted
from engine.limits import Limits
from engine.live.game import BOT, PERSON, terms_of
from engine.live.script import Rationed, follow
from engine.referee import Bot, play_game
from engine.sandbox import WASMTIME_VERSION, Runtime, SandboxError, open_bot
from engine.verifier import mismatch
from engine.verifier.scripted import ScriptedBot
from tournaments.ledger.events import RuntimeId

Outcome = Literal[
    "own_runtime",
    "their_runtime",
    "no_bot",
    "no_runtime",
    "broken_runtime",
    "other_wasmtime",
]


#: By seat, with None for a bot whose choices are read from the log.
_Files = Sequence[BotFile | None]


class Rerun(NamedTuple):
    """The first two outcomes say where a game came out the same, and the rest why it didn't."""

    outcome: Outcome
    #: How many of its two bots were run. The other's choices were read from the log.
    bots: int


class _Conditions(msgspec.Struct):
    runtime: RuntimeId | None = None
    limits: Limits = Limits()


class _Absent(Exception):
    pass


class Rerunner:
    """`find_bot` and `find_runtime` give the file that has a hash, if there is one to be had."""

    def __init__(
        self,
        own: Runtime,
        find_bot: Callable[[str], bytes | None],
        find_runtime: Callable[[str], bytes | None],
    ) -> None:
        self._own = own
        self._find_bot = lru_cache(4)(find_bot)
        self._find_runtime = find_runtime
        self._theirs = lru_cache(1)(self._load)

    def check(self, logged: Sequence[Event]) -> Rerun:
        """`logged` is a valid log. Raises `Failed` if nothing but forgery explains a difference."""
        start = _start(logged)
        files = [self._file(*seat) for seat in zip(start.bots, _params(start), strict=True)]
        if start.pace == "live":
            files[PERSON] = None
        if files == [None, None]:
            return Rerun("no_bot", 0)
        return Rerun(self._outcome(logged, files, _conditions(start)), 2 - files.count(None))

    def _file(self, bot: BotId, given: params.Params) -> BotFile | None:
        content = self._find_bot(bot.sha256)
        return None if content is None else BotFile(bot.name, content, given)

    def _outcome(self, logged: Sequence[Event], files: _Files, under: _Conditions) -> Outcome:
        played = _play(self._own, logged, files, under.limits)
        if played == logged:
            return "own_runtime"
        needs_python = any(file and not file.is_wasm for file in files)
        if under.runtime is None:
            return "no_runtime"
        if needs_python and under.runtime.sha256 != self._own.sha256:
            again = self._on_theirs(under.runtime.sha256, logged, files, under.limits)
            if again == logged:
                return "their_runtime"
            if isinstance(again, str):
                return again
            played = again
        # Fuel differs between versions, and a bot can steer by it: its clock is its fuel.
        if under.runtime.wasmtime != WASMTIME_VERSION:
            return "other_wasmtime"
        raise _differs(logged, played)

    def _on_theirs(
        self, sha256: str, logged: Sequence[Event], files: _Files, limits: Limits
    ) -> list[Event] | Outcome:
        runtime = self._theirs(sha256)
        try:
            return runtime if isinstance(runtime, str) else _play(runtime, logged, files, limits)
        except Exception:  # A stranger's runtime can break its contract with the host in any way.
            return "broken_runtime"

    def _load(self, sha256: str) -> Runtime | Outcome:
        def fetch() -> bytes:
            if wasm := self._find_runtime(sha256):
                return wasm
            raise _Absent

        try:
            return Runtime.by_hash(sha256, fetch)
        except _Absent:
            return "no_runtime"
        except (SandboxError, WasmtimeError):
            return "broken_runtime"


def _start(logged: Sequence[Event]) -> GameStarted:
    assert isinstance(logged[0], GameStarted)
    return logged[0]


def _conditions(start: GameStarted) -> _Conditions:
    try:
        return growth.convert(start.extra, _Conditions)
    except Newer as newer:
        raise Failed(newer.at(seq=0)) from None
    except msgspec.ValidationError as error:
        raise Failed(Invalid(f"the game can't be played again: {error}").at(seq=0)) from None


def _params(start: GameStarted) -> tuple[params.Params, params.Params]:
    try:
        return params.logged(start)
    except params.BadParams as error:
        reason = f"the game can't be played again: {printable(str(error), 300)}"
        raise Failed(Invalid(reason).at(seq=0)) from None


def _play(runtime: Runtime, logged: Sequence[Event], files: _Files, limits: Limits) -> list[Event]:
    if (start := _start(logged)).pace == "live" and (file := files[BOT]):
        with open_bot(runtime, file, limits) as bot:
            game, _ = follow(logged, Rationed(bot, terms_of(start).fuel))
        return game.events
    with ExitStack() as stack:
        bots: list[Bot] = [
            stack.enter_context(open_bot(runtime, file, limits)) if file else ScriptedBot(logged)
            for file in files
        ]
        played = play_game(start, bots)
    return [*played[:-1], _as_once_named(played[-1], logged[-1])]


def _as_once_named(ending: Event, logged: Event) -> Event:
    """Release 0.1.0 logged some ways of running out of memory as `error`."""
    assert isinstance(ending, GameEnded)
    if ending.fault == "out_of_memory" and msgspec.structs.replace(ending, fault="error") == logged:
        return logged
    return ending


def _differs(logged: Sequence[Event], played: Sequence[Event]) -> Failed:
    pairs = zip(logged, played, strict=False)
    said, seen = next((pair for pair in pairs if pair[0] != pair[1]), (logged[-1], played[-1]))
    return Failed(Invalid(mismatch.contrast(said, seen), "not_reproduced").at(seq=said.seq))
