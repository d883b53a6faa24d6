"""A game that its caller drives. It runs on a virtual clock, so no result depends on the machine.

game = GameState(start)
game.advance()
while game.seat is not None:
    game.choose(game.legal[0])
"""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct

from engine import rules, seed
from engine.events import CardPlayed, Event, Fault, GameStarted
from engine.rules import IllegalPlay, Play
from engine.table import Table, replay

LAYOUT_TIME = 1000
SPIT_TIME = 500


class OutOfTurn(ValueError):
    """The game isn't waiting for what its caller did. It is left as it was."""


class CardInAir(Struct, frozen=True, gc=False):
    lands_at: int
    play: Play
    think: int


class GameState:
    """A game at one moment, hidden cards and all. Read its attributes, and never write to them.

    `choose` and `forfeit` run on to the next choice or the end. To go one event at a time, use
    `reach`, `give_up` and `step`.
    """

    _layout_time = LAYOUT_TIME

    def __init__(self, start: GameStarted, table: Table | None = None) -> None:
        """A game before its first deal, or one that goes on at `table`, which is between rounds."""
        self.start = start
        self.table = replay([start]) if table is None else table
        self.events: list[Event] = [start]
        #: The clock, in milliseconds.
        self.now = 0
        #: Who must choose, from two or more `legal` plays. None if nobody must.
        self.seat: int | None = None
        self.legal: Sequence[Play] = ()
        #: By seat.
        self.in_air: list[CardInAir | None] = [None, None]
        self._reaches = [0, 0]
        self._hand_times = seed.hand_times(start.seed, 0), seed.hand_times(start.seed, 1)
        self._phase: Literal["deal", "race", "pick_up", "count"] = "deal"
        self._out: int | None = None
        self._forfeit: tuple[int, Fault] | None = None

    @property
    def over(self) -> bool:
        return self.table.ending is not None

    def copy(self) -> Self:
        """A game that goes on by itself from here. Events are frozen, so the two share them."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.table, twin.events, twin.legal = self.table.copy(), self.events[:], self.legal[:]
        twin.in_air, twin._reaches = self.in_air[:], self._reaches[:]
        return twin

    __copy__ = copy

    def choose(self, play: Play, think: int = 0) -> list[Event]:
        """Make the choice that is due, after `think` ms, and return the events that follow."""
        self.reach(play, think)
        return self.advance()

    def forfeit(self, seat: int, fault: Fault) -> list[Event]:
        """End the game against `seat`, and return the events that follow."""
        self.give_up(seat, fault)
        return self.advance()

    def advance(self) -> list[Event]:
        """Run until someone must choose or the game is over, and return what happened."""
        table, before = self.table, len(self.events)
        while self.seat is None and table.ending is None:
            self.step()
        return self.events[before:]

    def reach(self, play: Play, think: int = 0) -> None:
        """Put the chosen card in the air, and stop there."""
        seat, legal = self.seat, self.legal
        if seat is None:
            raise OutOfTurn(f"no play can be chosen: {self._waiting_for()}")
        if play not in legal:
            raise IllegalPlay(f"{play} is not a legal play")
        if think < 0 or (think and self.start.pace != "race"):
            raise ValueError(f"a seat can't think for {think} ms at the {self.start.pace} pace")
        # Log our own copy: the caller's may be merely equal to it, with True for 1.
        self._lift(seat, legal[legal.index(play)], think)
        self.seat, self.legal = None, ()
        if seat == 0 and not self.in_air[1]:
            self._offer(1)

    def give_up(self, seat: int, fault: Fault) -> None:
        """Begin a forfeit, and stop there. A seat may forfeit before the deal, or at its choice."""
        loading = len(self.events) == 1 and not self._forfeit and seat in (0, 1)
        if not loading and (self.seat is None or seat != self.seat):
            raise OutOfTurn(f"seat {seat} can't forfeit: {self._waiting_for()}")
        self._forfeit, self._phase = (seat, fault), "pick_up"
        self.seat, self.legal = None, ()

    def step(self) -> Event:
        """Let the next event happen. Nobody may have a choice to make."""
        if self.seat is not None or self.table.ending is not None:
            raise OutOfTurn(f"the game can't go on: {self._waiting_for()}")
        table, in_air = self.table, self.in_air
        event = self._race() if self._phase == "race" else self._between_races()
        table.apply(event)
        self.events.append(event)
        if type(event) is CardPlayed and not event.revealed and rules.is_out(table, event.seat):
            self._phase, self._out = "pick_up", event.seat
        elif self._phase == "race":
            if in_air[0] is None:
                self._offer(0)
            if in_air[1] is None and self.seat is None:
                self._offer(1)
        return event

    def _waiting_for(self) -> str:
        if self.over:
            return "the game is over"
        return "nobody must choose yet" if self.seat is None else f"seat {self.seat} must choose"

    def _offer(self, seat: int) -> None:
        """A free hand makes a forced play at once, and is asked if it has a choice."""
        legal = rules.legal_plays(self.table, seat)
        if len(legal) == 1:
            self._lift(seat, legal[0], 0)
        elif legal:
            self.seat, self.legal = seat, legal

    def _lift(self, seat: int, play: Play, think: int) -> None:
        hand = self._hand_times[seat][self._reaches[seat]]
        self._reaches[seat] += 1
        self.in_air[seat] = CardInAir(self.now + think + hand, play, think)

    def _race(self) -> Event:
        """The earliest card lands, seat 0's on a tie. With none in the air, both are stuck."""
        first, second = self.in_air
        seat = 0 if first and (not second or first.lands_at <= second.lands_at) else 1
        if card := self.in_air[seat]:
            self.now, self.in_air[seat] = card.lands_at, None
            return rules.land_card(self.table, self.now, seat, card.play, card.think)
        if not rules.must_recycle(self.table):
            self.now += SPIT_TIME
            return rules.call_spit(self.table, self.now)
        if rules.is_blocked(self.table):
            return self._end_round(None)
        return rules.recycle(self.table, self.now)

    def _between_races(self) -> Event:
        if self._phase == "pick_up":
            return self._pick_up()
        if self._phase == "count" and (ending := rules.end_game(self.table, self.now)):
            return ending
        self._phase = "race"
        self.now += self._layout_time
        return rules.deal_round(self.table, self.now)

    def _pick_up(self) -> Event:
        """Someone is out or has forfeited. A card that is still in the air is missed first."""
        for seat, card in enumerate(self.in_air):
            if card:
                self.in_air[seat] = None
                return rules.miss_card(self.table, self.now, seat, card.play, card.think)
        if self._forfeit:
            return rules.forfeit(self.table, self.now, *self._forfeit)
        return self._end_round(self._out)

    def _end_round(self, winner: int | None) -> Event:
        self._phase = "count"
        return rules.end_round(self.table, self.now, winner)
