"""A sandboxed bot in a live game, of which no process keeps anything between two requests."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from time import monotonic

from engine.events import Event
from engine.live.script import LoggedBot, Rationed
from engine.referee import Bot, Decision
from engine.rules import Play
from engine.sandbox.bot import SandboxedBot
from engine.sandbox.errors import SandboxError
from engine.table import Table

Opener = Callable[[], AbstractContextManager[SandboxedBot]]


@contextmanager
def resumed(events: Sequence[Event], opener: Opener, fuel: int, seconds: float) -> Iterator[Bot]:
    """The bot of these events, for `script.follow`. Once opened, it is asked for only `seconds`."""
    with ExitStack() as stack:
        bot = _Resumed(events, lambda: stack.enter_context(opener()), fuel, seconds)
        yield bot
        # Not after an error, when it may still be running.
        if bot.sandboxed:
            bot.sandboxed.close()


class _Resumed(LoggedBot):
    """Answers from the log for as long as it can, so most requests start no sandbox.

    At the first new choice a fresh instance is shown every earlier one, and so remembers what it
    would have. It never learns of a choice in a forecast that the person then changed.
    """

    def __init__(
        self, events: Sequence[Event], opener: Callable[[], SandboxedBot], fuel: int, seconds: float
    ) -> None:
        super().__init__(events)
        self._opener, self._fuel, self._seconds = opener, fuel, seconds
        self._asked: list[tuple[Table, Sequence[Play]]] = []
        self.sandboxed: SandboxedBot | None = None

    def load(self, seat: int, randomness: bytes) -> None:
        self._loading = seat, randomness

    def decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        decision = super().decide(table, legal, events)
        self._asked.append((table.copy(), legal))
        return decision

    def _unlogged(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        if self.sandboxed is None:
            self.sandboxed = self._opener()
            self._deadline = monotonic() + self._seconds
            self._running = Rationed(self.sandboxed, self._fuel)
            self.sandboxed.on_its_thread(lambda: self._catch_up(events))
        if monotonic() > self._deadline:
            raise SandboxError(f"The bot took more than {self._seconds:g} seconds.")
        return self._running.decide(table, legal, events)

    def _catch_up(self, events: Sequence[Event]) -> None:
        self._running.load(*self._loading)
        for table, legal in self._asked:
            self._running.decide(table, legal, events[: table.seq])
