"""What the bots saw in a game that was played."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from engine import rules
from engine.events import CardMissed, CardPlayed, Event, GameStarted
from engine.live.game import BOT
from engine.live.script import LoggedBot, follow
from engine.log import GameLog
from engine.rebuild import NotThisGame, choices
from engine.referee import Decision
from engine.sandbox import sight
from engine.table import Table, replay
from engine.verifier import MAX_LOG_BYTES, verify_log
from engine.view import Play, View

#: A log's path or bytes, or a game's events.
Log = str | PathLike[str] | bytes | GameLog | Sequence[Event]


class BadLog(ValueError):
    """The file isn't a valid game log."""


class LoggedDecision(NamedTuple):
    #: The last event before the bot was asked.
    event: int
    seat: int
    view: View
    #: None if the bot forfeited, or if the events end before its card came down.
    play: Play | None


def decisions(log: Log) -> list[LoggedDecision]:
    """Every time that a bot was asked, in order, with the very view that it got."""
    events, seen, found = _events_of(log), [0, 0], []
    for seat, table in _asked(events):
        now, legal = table.seq, rules.legal_plays(table, seat)
        view = View(sight.describe(table, seat, legal, events[seen[seat] : now]))
        found.append(LoggedDecision(now - 1, seat, view, _next_play(events[now:], seat)))
        seen[seat] = now
    return found


def view_from_log(log: Log, event: int, seat: int | None = None, *, history: bool = False) -> View:
    """What `seat` could see just after event number `event`, whether or not it was asked then.

    Leave `seat` out if one bot was asked there. With `history`, the view's events go back to the
    deal, so that a freshly loaded bot that remembers cards can catch up.
    """
    events = _events_of(log)
    if not 0 <= event < len(events):
        raise IndexError(f"The game's events are 0 to {len(events) - 1}, so there is no {event}.")
    asked = [(table.seq - 1, who) for who, table in _asked(events)]
    if seat is None:
        seat = _only_seat(asked, event)
    if seat not in (0, 1):
        raise ValueError(f"A seat is 0 or 1, not {seat!r}.")
    earlier = [at + 1 for at, who in asked if who == seat and at < event and not history]
    table, news = replay(events, event), events[max(earlier, default=0) : event + 1]
    return View(sight.describe(table, seat, rules.legal_plays(table, seat), news))


def _asked(events: Sequence[Event]) -> Iterator[tuple[int, Table]]:
    """Which bot had to choose, and the table, at each choice. A person is never asked."""
    if events and isinstance(events[0], GameStarted) and events[0].pace == "live":
        game, _ = follow(events, bot := _Noting(events))
        if game.events[: len(events)] != list(events):
            raise NotThisGame("the rules don't give these events")
        return ((BOT, table) for table in bot.tables if table.seq <= len(events))
    return ((seat, game.table) for seat, game in choices(events))


class _Noting(LoggedBot):
    def __init__(self, events: Sequence[Event]) -> None:
        super().__init__(events)
        self.tables: list[Table] = []

    def decide(
        self, table: Table, legal: Sequence[rules.Play], events: Sequence[Event]
    ) -> Decision:
        self.tables.append(table.copy())
        return super().decide(table, legal, events)


def _only_seat(asked: list[tuple[int, int]], event: int) -> int:
    seats = [seat for at, seat in asked if at == event]
    if len(seats) == 1:
        return seats[0]
    problem = f"{'Both bots were' if seats else 'No bot was'} asked after event {event}"
    if asked and not seats:
        at, seat = min(asked, key=lambda choice: abs(choice[0] - event))
        problem += f" (the nearest is seat {seat}, after event {at})"
    raise ValueError(f"{problem}. Say whose view you want, with seat=0 or seat=1.")


def _next_play(events: Sequence[Event], seat: int) -> Play | None:
    for event in events:
        if isinstance(event, CardPlayed | CardMissed) and event.seat == seat:
            return Play(event.pile, event.center, event.card)
    return None


def _events_of(log: Log) -> Sequence[Event]:
    if isinstance(log, str | PathLike):
        with Path(log).open("rb") as file:
            return _verified(file.read(MAX_LOG_BYTES + 1), str(log))
    if isinstance(log, bytes):
        return _verified(log, "This")
    return log.events if isinstance(log, GameLog) else log


def _verified(content: bytes, name: str) -> Sequence[Event]:
    verdict = verify_log(content)
    if verdict.failure:
        raise BadLog(f"{name} is not a valid game log. {verdict.failure}")
    return verdict.events
