"""What can happen in a game. These are the events of log format 1 (docs/game-log.md)."""

from typing import Annotated, Any, Literal, final

from msgspec import Meta, Struct

from engine.cards import Card
from engine.chain import Count, Digest

FORMAT = 1
RULES = "spit-4"

Seat = Annotated[int, Meta(ge=0, le=1)]
PileIndex = Annotated[int, Meta(ge=0, le=3)]
Pile = tuple[Card, ...]
Pace = Literal["even", "race"]
Fault = Literal["error", "illegal_play", "out_of_fuel", "out_of_memory"]
#: How a person's game ends before the cards decide it.
Leaving = Literal["resigned", "abandoned", "stopped"]


class BotId(Struct, frozen=True):
    """A bot as a log names it: `sha256` is the hash of its file."""

    name: str
    sha256: Digest


class _Event(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", gc=False):
    seq: Count
    at: Count


@final
class GameStarted(_Event, frozen=True, tag="game_started"):
    format: int
    rules: str
    pace: Literal[Pace, "live"]
    seed: Digest
    bots: tuple[BotId, BotId]
    #: Further fields, such as the runtime and the limits. In a log they stand beside the others.
    extra: dict[str, Any] = {}


@final
class RoundDealt(_Event, frozen=True, tag="round_dealt"):
    round: Count
    rows: tuple[tuple[Pile, ...], tuple[Pile, ...]]
    reserves: tuple[Pile, Pile]


@final
class SpitCalled(_Event, frozen=True, tag="spit_called"):
    seat: Seat
    cards: tuple[Card | None, Card | None]


class _Reach(_Event, frozen=True):
    seat: Seat
    pile: PileIndex
    center: Seat
    card: Card
    think: Count


@final
class CardPlayed(_Reach, frozen=True, tag="card_played"):
    revealed: Card | None


@final
class CardMissed(_Reach, frozen=True, tag="card_missed"):
    pass


@final
class CentersRecycled(_Event, frozen=True, tag="centers_recycled"):
    pass


@final
class RoundEnded(_Event, frozen=True, tag="round_ended"):
    round: Count
    winner: Seat | None
    reason: Literal["out", "blocked"]
    cards: tuple[Count, Count]


@final
class GameEnded(_Event, frozen=True, tag="game_ended"):
    winner: Seat | None
    reason: Literal["no_cards", "round_limit", "forfeit", Leaving]
    fault: Fault | None


Event = (
    GameStarted
    | RoundDealt
    | SpitCalled
    | CardPlayed
    | CardMissed
    | CentersRecycled
    | RoundEnded
    | GameEnded
)


def type_of(event: Event) -> str:
    """The event's `type` in a log."""
    return str(event.__struct_config__.tag)
