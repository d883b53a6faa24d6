"""The referee's side of a Python bot."""

from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from engine.botfile import BadBotFile, read_source
from engine.events import Event
from engine.limits import Limits
from engine.referee import Decision, Forfeit
from engine.rules import Play
from engine.sandbox import sight
from engine.sandbox.instance import Instance
from engine.sandbox.report import BotReport, DecisionReport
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
    with closing(Instance(runtime, limits)) as instance:
        try:
            instance.call("compile", limits.load_fuel, source)
        except Forfeit as forfeit:
            return _Program(fuel=instance.burned, failure=Forfeit(forfeit.fault, forfeit.detail))
        return _Program(source, instance.read("code").encode(), instance.burned)


class PythonBot:
    """A `referee.Bot`. Each `load` starts a new instance and a new `report`."""

    def __init__(
        self, runtime: Runtime, content: bytes, limits: Limits, thread: SandboxThread
    ) -> None:
        self._runtime = runtime
        self._content = content
        self._limits = limits
        self._thread = thread
        self._instance: Instance | None = None
        self._seat = 0
        self._seen = 0
        self.report = BotReport()

    def load(self, seat: int, randomness: bytes) -> None:
        self._thread.run(self._load, seat, randomness)

    def decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        return self._thread.run(self._decide, table, legal, events)

    def close(self) -> None:
        """Free the instance. It must not be running."""
        if self._instance:
            self._instance.close()
            self._instance = None

    def _load(self, seat: int, randomness: bytes) -> None:
        self.close()
        self._seat, self._seen = seat, 0
        program = _compile(self._runtime, self._content, self._limits)
        self.report = BotReport(load_fuel=program.fuel)
        try:
            if program.failure:
                raise Forfeit(program.failure.fault, program.failure.detail)
            self._start(program, randomness)
        except Forfeit as forfeit:
            self._report_fault(forfeit, f"{self._limits.load_fuel:,} fuel to load")
            raise

    def _start(self, program: _Program, randomness: bytes) -> None:
        instance = self._instance = Instance(self._runtime, self._limits, randomness)
        fuel = self._limits.load_fuel - program.fuel
        try:
            instance.call("load", fuel, program.code, program.source, randomness.hex().encode())
        finally:
            self.report.load_fuel += instance.burned
            self.report.load_prints = self._take_prints(instance)

    def _decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        instance, fuel = self._instance, self._limits.decision_fuel
        assert instance, "load the bot first"
        view = sight.describe(table, self._seat, legal, events[self._seen :])
        self._seen = len(events)
        try:
            choice = instance.call("decide", fuel, view.encode())
            if not 0 <= choice < len(legal):
                raise Forfeit("illegal_play", "The bot chose a play that is not in view.legal.")
        except Forfeit as forfeit:
            self._report_fault(forfeit, f"{fuel:,} fuel for one decision")
            raise
        finally:
            prints = self._take_prints(instance)
            self.report.add_decision(DecisionReport(table.seq - 1, instance.burned, prints))
        return Decision(legal[choice], instance.burned)

    def _take_prints(self, instance: Instance) -> str:
        self.report.prints_cut = instance.host.prints_cut
        return instance.host.take_prints()

    def _report_fault(self, forfeit: Forfeit, fuel_limit: str) -> None:
        text = forfeit.detail
        if forfeit.fault == "out_of_fuel":
            text = f"The bot needed more than the limit of {fuel_limit}."
        elif forfeit.fault == "out_of_memory":
            mebibytes = self._limits.memory_bytes / 2**20
            text = f"The bot needed more than the limit of {mebibytes:g} MiB of memory.\n{text}"
        self.report.set_error(text or "The bot failed without saying why.")
