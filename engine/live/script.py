"""What the person and the bot did, read back from a live game's events."""

from collections.abc import Iterator, Sequence
from typing import cast, get_args

from engine.events import (
    CardMissed,
    CardPlayed,
    CentersRecycled,
    Event,
    GameEnded,
    GameStarted,
    Leaving,
    RoundEnded,
    SpitCalled,
)
from engine.game import SPIT_TIME
from engine.live.game import BOT, PERSON, Action, Call, Leave, LiveGame, NotAllowed, Reach
from engine.referee import Bot, Decision, Forfeit
from engine.rules import Play
from engine.table import Table


def actions(events: Sequence[Event]) -> Iterator[Action]:
    """The person's, in order."""
    free_at, recycled = 0, False
    for event in events:
        if type(event) is CardPlayed or type(event) is CardMissed:
            if event.seat == PERSON:
                yield Reach(free_at + event.think, Play(event.pile, event.center, event.card))
                free_at = event.at
        elif type(event) is SpitCalled:
            if not recycled:
                yield Call(event.at - SPIT_TIME)
            free_at, recycled = event.at, False
        elif type(event) is CentersRecycled:
            yield Call(event.at)
            recycled = True
        elif type(event) is RoundEnded and event.reason == "blocked":
            yield Call(event.at)
        elif type(event) is GameEnded and event.reason in get_args(Leaving):
            yield Leave(event.at, cast(Leaving, event.reason))


def follow(events: Sequence[Event], bot: Bot | None = None) -> tuple[LiveGame, NotAllowed | None]:
    """The game that the logged actions make, as far as the last event or an action that fails.

    Without a `bot`, its choices are the logged ones.
    """
    start = events[0]
    assert isinstance(start, GameStarted)
    game = LiveGame(start, bot or LoggedBot(events))
    try:
        for action in actions(events):
            game.act(action)
    except NotAllowed as refusal:
        return game, refusal
    game.run(events[-1].at)
    return game, None


class LoggedBot:
    """Makes the bot's logged choices, and its forfeit. Past those, `_unlogged` decides."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._plays = [Play(e.pile, e.center, e.card) for e in _bots_reaches(events)]
        self._fault = getattr(events[-1], "fault", None)
        self._made = self._seen = 0

    def load(self, seat: int, randomness: bytes) -> None:
        pass

    def decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        # Forced plays are made without asking, so count them in the game so far.
        self._made += len(_bots_reaches(events[self._seen :]))
        self._seen = len(events)
        if self._made >= len(self._plays):
            return self._unlogged(table, legal, events)
        play = self._plays[self._made]
        return Decision(play if play in legal else legal[0])

    def _unlogged(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        """In a log that was cut short, any card will do: it lands after the cut."""
        if self._fault:
            raise Forfeit(self._fault)
        return Decision(legal[0])


def _bots_reaches(events: Sequence[Event]) -> list[CardPlayed | CardMissed]:
    return [e for e in events if (type(e) is CardPlayed or type(e) is CardMissed) and e.seat == BOT]


class Rationed:
    """A bot that forfeits once its decisions together have burned more than `fuel`."""

    def __init__(self, bot: Bot, fuel: int) -> None:
        self._bot, self._left = bot, fuel

    def load(self, seat: int, randomness: bytes) -> None:
        self._bot.load(seat, randomness)

    def decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        decision = self._bot.decide(table, legal, events)
        self._left -= decision.fuel
        if self._left < 0:
            raise Forfeit("out_of_fuel")
        return decision
