"""Still pictures of the table for the rules. They are moments of a game that the engine plays."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from engine import rules, seed
from engine.cards import Card
from engine.events import BotId, Event, RoundDealt, SpitCalled
from engine.referee import Decision, play_game, start_game
from engine.table import Table, steps
from tournaments.pages.replay.viewer import Face

#: Its game has each of the moments that are pictured.
_SEED = seed.from_text("spit")


class Pile(NamedTuple):
    top: Face | None
    #: One item for each face-down card under the top.
    hidden: range
    fits: bool = False


class Seat(NamedTuple):
    reserve: int
    row: list[Pile]


class Picture(NamedTuple):
    #: The far seat, then the near one.
    seats: list[Seat]
    centers: list[Pile]
    #: The cards that can be played, by name.
    plays: list[str]


class _FirstLegal:
    def load(self, seat: int, randomness: bytes) -> None:
        pass

    def decide(self, table: Table, legal: Sequence[rules.Play], events: object) -> Decision:
        return Decision(legal[0])


@cache
def pictures() -> dict[str, Picture]:
    bot = BotId("first-legal", "0" * 64)
    events = play_game(start_game(_SEED, (bot, bot)), [_FirstLegal(), _FirstLegal()])

    def first(kind: type[Event], shows: Callable[[Table], bool]) -> Picture:
        return next(_picture(t) for event, t in steps(events) if type(event) is kind and shows(t))

    return {
        "layout": first(RoundDealt, lambda table: True),
        "race": first(SpitCalled, lambda table: all(rules.legal_plays(table, s) for s in (0, 1))),
        "short_handed": first(SpitCalled, lambda table: not all(table.centers)),
    }


def _picture(table: Table) -> Picture:
    legal = [play.card for seat in (1, 0) for play in rules.legal_plays(table, seat)]
    seats = [
        Seat(len(table.reserves[seat]), [_pile(pile, legal) for pile in table.rows[seat]])
        for seat in (1, 0)
    ]
    centers = [_pile(table.centers[seat][-1:], []) for seat in (1, 0)]
    return Picture(seats, centers, [Face.of(card).name for card in dict.fromkeys(legal)])


def _pile(cards: Sequence[Card], legal: Sequence[Card]) -> Pile:
    if not cards:
        return Pile(None, range(0))
    return Pile(Face.of(cards[-1]), range(len(cards) - 1), cards[-1] in legal)
