"""The referee runs the race on a virtual clock, so no result depends on the machine."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from engine import rules, seed
from engine.events import FORMAT, RULES, BotId, Event, Fault, GameStarted, Pace
from engine.rules import Play
from engine.table import Table

LAYOUT_TIME = 1000
SPIT_TIME = 500
FUEL_PER_MILLISECOND = 100_000


class Forfeit(Exception):
    """A bot's own fault, which costs it the game. Any other exception is ours, and is no result."""

    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(detail or fault)
        self.fault: Fault = fault
        self.detail = detail


class Decision(NamedTuple):
    play: Play
    fuel: int = 0


class Bot(Protocol):
    """The referee's side of one bot in one game.

    An implementation is trusted: it sees the whole table, and passes on only what a player could.
    """

    def load(self, seat: int, randomness: bytes) -> None:
        """Start fresh, or raise `Forfeit`."""

    def decide(self, table: Table, legal: Sequence[Play], events: Sequence[Event]) -> Decision:
        """Pick one of two or more legal plays, or raise `Forfeit`. `events` is the game so far."""


class _Reach(Struct, frozen=True):
    lands_at: int
    play: Play
    think: int


def start_game(
    game_seed: str, bots: tuple[BotId, BotId], pace: Pace = "even", **extra: Any
) -> GameStarted:
    return GameStarted(0, 0, FORMAT, RULES, pace, game_seed, bots, extra)


def play_game(start: GameStarted, bots: Sequence[Bot]) -> list[Event]:
    """Referee the game that `start` describes. The events begin with `start` itself."""
    table = Table()
    table.apply(start)
    return Referee(start, bots, table).run()


class Referee:
    """Plays a game from a table that is between rounds."""

    def __init__(self, start: GameStarted, bots: Sequence[Bot], table: Table) -> None:
        self._start = start
        self._bots = bots
        self._table = table
        self._events: list[Event] = [start]
        self._now = 0
        self._reaches = [0, 0]
        self._in_air: list[_Reach | None] = [None, None]
        self._asked = 0

    def run(self) -> list[Event]:
        try:
            self._load_bots()
            self._play_rounds()
        except Forfeit as forfeit:
            self._drop_cards_in_air()
            self._record(rules.forfeit(self._table, self._now, self._asked, forfeit.fault))
        return self._events

    def _record(self, event: Event) -> None:
        self._table.apply(event)
        self._events.append(event)

    def _load_bots(self) -> None:
        for seat, bot in enumerate(self._bots):
            self._asked = seat
            bot.load(seat, seed.bot_randomness(self._start.seed, seat))

    def _play_rounds(self) -> None:
        while self._table.ending is None:
            self._now += LAYOUT_TIME
            self._record(rules.deal_round(self._table, self._now))
            winner = self._race()
            self._drop_cards_in_air()
            self._record(rules.end_round(self._table, self._now, winner))
            if ending := rules.end_game(self._table, self._now):
                self._record(ending)

    def _race(self) -> int | None:
        """Play until a seat is out, and return it; or return None if the round is blocked."""
        table, in_air = self._table, self._in_air
        while True:
            first = in_air[0] = in_air[0] or self._reach(0)
            second = in_air[1] = in_air[1] or self._reach(1)
            if first and (not second or first.lands_at <= second.lands_at):
                if self._land(0, first):
                    return 0
            elif second:
                if self._land(1, second):
                    return 1
            elif rules.is_blocked(table):
                return None
            else:
                self._spit()

    def _reach(self, seat: int) -> _Reach | None:
        legal = rules.legal_plays(self._table, seat)
        if not legal:
            return None
        play, think = (legal[0], 0) if len(legal) == 1 else self._ask(seat, legal)
        hand = seed.hand_time(self._start.seed, seat, self._reaches[seat])
        self._reaches[seat] += 1
        return _Reach(self._now + think + hand, play, think)

    def _ask(self, seat: int, legal: list[Play]) -> tuple[Play, int]:
        self._asked = seat
        play, fuel = self._bots[seat].decide(self._table, legal, self._events)
        if play not in legal:
            raise Forfeit("illegal_play", f"{play} is not a legal play")
        # Log our own copy: a bot's may be merely equal to it, with True for 1.
        play = legal[legal.index(play)]
        return play, fuel // FUEL_PER_MILLISECOND if self._start.pace == "race" else 0

    def _land(self, seat: int, reach: _Reach) -> bool:
        """Land a card, and return whether its player is now out."""
        table, play, think = self._table, reach.play, reach.think
        self._now = reach.lands_at
        self._in_air[seat] = None
        if not rules.is_legal(table, seat, play):
            self._record(rules.miss_card(table, self._now, seat, play, think))
            return False
        self._record(rules.play_card(table, self._now, seat, play, think))
        return rules.is_out(table, seat)

    def _spit(self) -> None:
        if rules.must_recycle(self._table):
            self._record(rules.recycle(self._table, self._now))
        self._now += SPIT_TIME
        self._record(rules.call_spit(self._table, self._now))

    def _drop_cards_in_air(self) -> None:
        for seat, reach in enumerate(self._in_air):
            if reach:
                self._record(rules.miss_card(self._table, self._now, seat, reach.play, reach.think))
                self._in_air[seat] = None
