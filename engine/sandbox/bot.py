"""The referee's side of a sandboxed bot, in any language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from engine.events import Event
from engine.limits import Limits
from engine.params import Params
from engine.referee import Decision, Forfeit
from engine.rules import Play
from engine.sandbox.printout import Printout
from engine.sandbox.report import BotReport, DecisionReport
from engine.sandbox.thread import SandboxThread
from engine.table import Table

T = TypeVar("T")


class SandboxedBot(ABC):
    """A `referee.Bot`. Each `load` starts a new instance and a new `report`."""

    def __init__(
        self, content: bytes, limits: Limits, thread: SandboxThread, params: Params = ()
    ) -> None:
        self._params = params
        self._content = content
        self._limits = limits
        self._thread = thread
        self._seat = 0
        self._seen = 0
        self._printout = Printout(0)
        #: The fuel that the last `_start` or `_choose` burned, whether or not it succeeded.
        self._burned = 0
        self.report = BotReport()
        #: The fuel that the running call may burn. 0 between calls.
        self.allowance = 0

    def load(self, seat: int, randomness: bytes) -> None:
        self._thread.run(self._load, seat, randomness)

    def decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        return self._thread.run(self._decide, table, legal, events)

    def on_its_thread(self, work: Callable[[], T]) -> T:
        """For many calls in a row, since changing threads costs as much as a decision."""
        return self._thread.run(work)

    @abstractmethod
    def close(self) -> None:
        """Free the instance. It must not be running."""

    @abstractmethod
    def _start(self, randomness: bytes) -> None: ...

    @abstractmethod
    def _choose(self, table: Table, legal: Sequence[Play], news: Sequence[Event]) -> int:
        """The bot's answer, which should be an index into `legal`."""

    def _load(self, seat: int, randomness: bytes) -> None:
        self.close()
        self._seat, self._seen, self._burned = seat, 0, 0
        self._printout = Printout(self._limits.print_bytes)
        self.report, self.allowance = BotReport(), self._limits.load_fuel
        try:
            self._start(randomness)
        except Forfeit as forfeit:
            self._report_fault(forfeit, f"{self._limits.load_fuel:,} fuel to load")
            raise
        finally:
            self.report.load_fuel = self._burned
            self.report.load_prints = self._take_prints()
            self.allowance = 0

    def _decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        news, self._seen = events[self._seen :], len(events)
        self.allowance = self._limits.decision_fuel
        try:
            choice = self._choose(table, legal, news)
            if not 0 <= choice < len(legal):
                raise Forfeit(
                    "illegal_play",
                    f"The bot chose play {choice}, but the legal plays are 0 to {len(legal) - 1}.",
                )
        except Forfeit as forfeit:
            self._report_fault(forfeit, f"{self._limits.decision_fuel:,} fuel for one decision")
            raise
        finally:
            self.report.add_decision(
                DecisionReport(table.seq - 1, self._burned, self._take_prints())
            )
            self.allowance = 0
        return Decision(legal[choice], self._burned)

    def _take_prints(self) -> str:
        self.report.prints_cut = self._printout.cut
        return self._printout.take()

    def _report_fault(self, forfeit: Forfeit, fuel_limit: str) -> None:
        text = forfeit.detail
        if forfeit.fault == "out_of_fuel":
            text = f"The bot needed more than the limit of {fuel_limit}."
        elif forfeit.fault == "out_of_memory":
            mebibytes = self._limits.memory_bytes / 2**20
            text = f"The bot needed more than the limit of {mebibytes:g} MiB of memory.\n{text}"
        self.report.set_error(text or "The bot failed without saying why.")
