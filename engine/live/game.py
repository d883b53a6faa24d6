"""The one `GameState`, with other answers to when a seat reaches and when spit is called.

game = LiveGame(start, bot)
game.act(Call(at=4000))
game.act(Reach(at=5200, play=play))
game.run(until=7000)
"""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine import rules, seed
from engine.events import (
    FORMAT,
    RULES,
    BotId,
    CentersRecycled,
    Event,
    GameEnded,
    GameStarted,
    Leaving,
    SpitCalled,
)
from engine.game import LAYOUT_TIME, GameState
from engine.referee import Bot, Forfeit
from engine.rules import Play

PERSON, BOT = 0, 1
#: A person has no file, and a log names nobody.
PERSON_ID = BotId("Person", "0" * 64)
PICK_UP_TIME = 1200
RECYCLE_TIME = 900


class Terms(Struct, frozen=True):
    """The field `live` of `game_started`."""

    #: For how many milliseconds the bot must have had a play before it reaches.
    delay: Annotated[int, Meta(ge=0, le=60_000)]
    #: What all the bot's decisions may burn together.
    fuel: Annotated[int, Meta(ge=0)]


class Reach(NamedTuple):
    at: int
    play: Play


class Call(NamedTuple):
    at: int


class Leave(NamedTuple):
    at: int
    reason: Leaving


Action = Reach | Call | Leave
Objection = Literal["over", "busy", "illegal", "have_play", "not_stuck"]


class Flight(NamedTuple):
    start: int
    due: int


class NotAllowed(ValueError):
    """The person can't do that then. The game has run on to that moment without them."""

    def __init__(self, code: Objection, why: str) -> None:
        super().__init__(why)
        self.code = code


def start_game(game_seed: str, bot: BotId, terms: Terms, **extra: object) -> GameStarted:
    fields = {**extra, "live": msgspec.to_builtins(terms)}
    return GameStarted(0, 0, FORMAT, RULES, "live", game_seed, (PERSON_ID, bot), fields)


def terms_of(start: GameStarted) -> Terms:
    """Raises `msgspec.ValidationError`."""
    return msgspec.convert(start.extra.get("live"), Terms)


class LiveGame(GameState):
    """Drive it with `run` and `act` alone. It asks `bot` itself, which makes it unfit to copy.

    What nobody can interrupt, such as a layout, is logged as it begins: `now` then jumps ahead.
    """

    def __init__(self, start: GameStarted, bot: Bot) -> None:
        super().__init__(start)
        self._bot, self._delay = bot, terms_of(start).delay
        #: By seat, for each of its reaches.
        self.flights: tuple[list[Flight], list[Flight]] = [], []
        #: The last spit, or the landing of the person's last card if that came later.
        self._hand_free_at = 0
        self._bot_reaches_at: int | None = None
        self._leaving: Leaving | None = None
        self._is_loaded = False
        self._finish_moment()
        self._layout_time = PICK_UP_TIME + LAYOUT_TIME

    @property
    def due(self) -> int | None:
        """When the next thing happens if the person does nothing. None if nothing would."""
        times = [card.lands_at for card in self.in_air if card]
        if self._bot_reaches_at is not None:
            times.append(self._bot_reaches_at)
        return min(times) if times and not self.over else None

    def run(self, until: int) -> None:
        """Let everything happen that is due by then."""
        while (due := self.due) is not None and due <= max(until, self.now):
            if any(card and card.lands_at == due for card in self.in_air):
                self.step()
            else:
                self.now = due
                self._bot_reaches()
            self._finish_moment()
        if not self.over:
            self.now = max(self.now, until)

    def act(self, action: Action) -> None:
        """Runs on until the person's hand is free again, since nothing can change that stretch."""
        self.run(action.at)
        if self.over:
            raise NotAllowed("over", "the game is over")
        if action.at < self.now:
            raise NotAllowed(
                "busy", f"seat {PERSON} can't act at {action.at} ms, before {self.now}"
            )
        if isinstance(action, Reach):
            self._reach(action.play)
        elif isinstance(action, Call):
            self._call()
        else:
            self._leaving, self._phase, self.in_air = action.reason, "pick_up", [None, None]
        self._finish_moment()
        card = self.in_air[PERSON]
        self.run(card.lands_at if card else self.now)

    def step(self) -> Event:
        was_flying = self.in_air[PERSON]
        event = super().step()
        if type(event) is SpitCalled or (was_flying and not self.in_air[PERSON]):
            self._hand_free_at = event.at
        return event

    def _reach(self, play: Play) -> None:
        at, legal = self.now, rules.legal_plays(self.table, PERSON)
        if play not in legal:
            raise NotAllowed("illegal", f"{play.card} doesn't fit center {play.center} at {at} ms")
        self._lift(PERSON, legal[legal.index(play)], at - self._hand_free_at)

    def _call(self) -> None:
        if rules.legal_plays(self.table, PERSON):
            raise NotAllowed("have_play", f"seat {PERSON} still has a play at {self.now} ms")
        if self.due is not None:
            raise NotAllowed("not_stuck", f"the players aren't stuck at {self.now} ms")
        if type(self.step()) is CentersRecycled:
            self.now += RECYCLE_TIME
            self.step()

    def _bot_reaches(self) -> None:
        self._bot_reaches_at = None
        legal = rules.legal_plays(self.table, BOT)
        try:
            self._lift(BOT, self._choice(legal), self._delay)
        except Forfeit as forfeit:
            self.seat = BOT
            self.give_up(BOT, forfeit.fault)

    def _choice(self, legal: Sequence[Play]) -> Play:
        if len(legal) == 1:
            return legal[0]
        if not self._is_loaded:
            self._is_loaded = True
            self._bot.load(BOT, seed.bot_randomness(self.start.seed, BOT))
        play = self._bot.decide(self.table, legal, self.events).play
        if play not in legal:
            raise Forfeit("illegal_play")
        return legal[legal.index(play)]

    def _finish_moment(self) -> None:
        """Between two races nobody has a say."""
        while self._phase != "race" and not self.over:
            self._bot_reaches_at = None
            self.step()

    def _offer(self, seat: int) -> None:
        """Nothing is played for the person. The bot's delay runs for as long as it has a play."""
        if seat == PERSON:
            return
        if not rules.legal_plays(self.table, BOT):
            self._bot_reaches_at = None
        elif self._bot_reaches_at is None:
            self._bot_reaches_at = self.now + self._delay

    def _lift(self, seat: int, play: Play, think: int) -> None:
        """Here the thinking is over by the time of the reach."""
        super()._lift(seat, play, 0)
        card = self.in_air[seat]
        assert card
        self.in_air[seat] = replace(card, think=think)
        self.flights[seat].append(Flight(self.now, card.lands_at))

    def _pick_up(self) -> Event:
        if self._leaving:
            winner = None if self._leaving == "stopped" else BOT
            return GameEnded(self.table.seq, self.now, winner, self._leaving, None)
        return super()._pick_up()
