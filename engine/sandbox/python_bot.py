"""The referee's side of a Python bot."""

from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from engine.botfile import BadBotFile, read_source
from engine.events import Event
from engine.limits import Limits
from engine.referee import Forfeit
from engine.rules import Play
from engine.sandbox import sight
from engine.sandbox.bot import SandboxedBot
from engine.sandbox.instance import Instance
from engine.sandbox.printout import Printout
from engine.sandbox.runtime import Runtime
from engine.sandbox.thread import SandboxThread
from engine.table import Table


class _Program(NamedTuple):
    source: bytes = b""
    code: bytes = b""
    fuel: int = 0
    failure: Forfeit | None = None


@lru_cache(maxsize=64)
def _compile(runtime: Runtime, content: bytes, limits: Limits) -> _Program:
    """Compile in an instance of its own, so that every game gets the same code at the same cost."""
    try:
        source = read_source(content, limits).encode()
    except BadBotFile as error:
        return _Program(failure=Forfeit("error", str(error)))
    with closing(Instance(runtime, limits, Printout(0))) as instance:
        try:
            instance.call("compile", limits.load_fuel, source)
        except Forfeit as forfeit:
            return _Program(fuel=instance.burned, failure=Forfeit(forfeit.fault, forfeit.detail))
        return _Program(source, instance.read("code").encode(), instance.burned)


class PythonBot(SandboxedBot):
    def __init__(
        self, runtime: Runtime, content: bytes, limits: Limits, thread: SandboxThread
    ) -> None:
        super().__init__(content, limits, thread)
        self._runtime = runtime
        self._instance: Instance | None = None

    def close(self) -> None:
        if self._instance:
            self._instance.close()
            self._instance = None

    def _start(self, randomness: bytes) -> None:
        program = _compile(self._runtime, self._content, self._limits)
        self._burned = program.fuel
        if program.failure:
            raise Forfeit(program.failure.fault, program.failure.detail)
        instance = Instance(self._runtime, self._limits, self._printout, randomness)
        self._instance, fuel = instance, self._limits.load_fuel - program.fuel
        try:
            instance.call("load", fuel, program.code, program.source, randomness.hex().encode())
        finally:
            self._burned += instance.burned

    def _choose(self, table: Table, legal: Sequence[Play], news: Sequence[Event]) -> int:
        assert self._instance, "load the bot first"
        view = sight.describe(table, self._seat, legal, news)
        try:
            return self._instance.call("decide", self._limits.decision_fuel, view.encode())
        finally:
            self._burned = self._instance.burned
