"""What a bot sees (docs/bots.md). A bot may import this module, in the sandbox and outside it.

It is built into the runtime, so it needs only the standard library. It reads the text that
`engine.sandbox.sight` writes, and only the parts that a bot asks for: parsing burns the bot's fuel.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

#: Rank (``A23456789TJQK``), then suit (``CDHS``): ``"TH"`` is the ten of hearts.
Card = str

_RANKS = {letter: number for number, letter in enumerate("A23456789TJQK", 1)}
_NONE = "-"


def rank(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return _RANKS[card[0]]


def fits(card: Card | None, top: Card | None) -> bool:
    """Whether `card` may be played on `top`. Nothing fits None, and None fits nothing."""
    if card is None or top is None:
        return False
    return (_RANKS[card[0]] - _RANKS[top[0]]) % 13 in (1, 12)


class Play(NamedTuple):
    """Moving `card` from the top of your pile `pile` (0-3) onto center pile `center` (0-1)."""

    pile: int
    center: int
    card: Card


class Pile(NamedTuple):
    """A row pile: its face-up card (None if it is empty), and how many cards it holds in all."""

    card: Card | None
    height: int


Row = tuple[Pile, ...]


@dataclass(slots=True)
class RoundDealt:
    """Both players laid out. `rows` and the sizes in `reserves` are by seat."""

    type: ClassVar[Literal["round_dealt"]] = "round_dealt"
    at: int
    round: int
    rows: tuple[Row, Row]
    reserves: tuple[int, int]


@dataclass(slots=True)
class SpitCalled:
    """`seat` called. Each seat turned its card onto its own center, or None without a reserve."""

    type: ClassVar[Literal["spit_called"]] = "spit_called"
    at: int
    seat: int
    cards: tuple[Card | None, Card | None]


@dataclass(slots=True)
class CardPlayed:
    """A card landed. `revealed` turned face up beneath it, or is None if the pile is now empty."""

    type: ClassVar[Literal["card_played"]] = "card_played"
    at: int
    seat: int
    pile: int
    center: int
    card: Card
    revealed: Card | None


@dataclass(slots=True)
class CardMissed:
    """A card came too late, and stayed on its row pile."""

    type: ClassVar[Literal["card_missed"]] = "card_missed"
    at: int
    seat: int
    pile: int
    center: int
    card: Card


@dataclass(slots=True)
class CentersRecycled:
    """Each player turned their own center pile over as a new reserve."""

    type: ClassVar[Literal["centers_recycled"]] = "centers_recycled"
    at: int


@dataclass(slots=True)
class RoundEnded:
    """`winner` went out, or is None if the round was blocked. `cards` has each seat's deck size."""

    type: ClassVar[Literal["round_ended"]] = "round_ended"
    at: int
    round: int
    winner: int | None
    cards: tuple[int, int]


Event = RoundDealt | SpitCalled | CardPlayed | CardMissed | CentersRecycled | RoundEnded


class View:
    """The table as you see it, at the moment you are asked to choose."""

    __slots__ = ("_events", "_lines", "_rows", "legal")

    def __init__(self, text: str) -> None:
        self._lines = lines = text.split("\n", 5)
        self._rows: list[Row | None] = [None, None]
        self._events: list[Event] | None = None
        #: Two or more plays, by pile and then by center. Return one of them.
        self.legal: list[Play] = [_PLAYS[word] for word in lines[0].split()]

    @property
    def row(self) -> Row:
        """Your four piles. `row[play.pile]` is the one that a play takes its card from."""
        return self._row(0)

    @property
    def opponent_row(self) -> Row:
        """Their four piles. A card that they are reaching with still shows on its pile."""
        return self._row(1)

    @property
    def centers(self) -> tuple[Card | None, Card | None]:
        """The top of each center pile, or None for an empty one."""
        first, second = self._lines[3].split()
        return _card(first), _card(second)

    @property
    def seat(self) -> int:
        """Your seat, 0 or 1, as events name it. You spit onto the center of the same number."""
        return self._number(0)

    @property
    def round(self) -> int:
        """The round of this game, from 1."""
        return self._number(1)

    @property
    def reserve(self) -> int:
        """How many cards your reserve holds."""
        return self._number(2)

    @property
    def opponent_reserve(self) -> int:
        """How many cards their reserve holds."""
        return self._number(3)

    @property
    def events(self) -> list[Event]:
        """What happened since you were last asked, oldest first, with your own plays."""
        if self._events is None:
            self._events = [_event(line.split()) for line in self._lines[5].splitlines()]
        return self._events

    def _row(self, index: int) -> Row:
        row = self._rows[index]
        if row is None:
            row = self._rows[index] = _piles(self._lines[1 + index].split())
        return row

    def _number(self, index: int) -> int:
        return int(self._lines[4].split()[index])

    def __repr__(self) -> str:
        names = "seat round legal row opponent_row centers reserve opponent_reserve events"
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in names.split())})"


_CARDS = [letter + suit for letter in _RANKS for suit in "CDHS"]
_PLAYS = {f"{p}{c}{card}": Play(p, c, card) for p in range(4) for c in range(2) for card in _CARDS}
_PILES = {f"{n}{card}": Pile(card, n) for n in range(1, 5) for card in _CARDS}
_PILES[f"0{_NONE}"] = Pile(None, 0)


def _card(word: str) -> Card | None:
    return None if word == _NONE else word


def _piles(words: list[str]) -> Row:
    return tuple([_PILES[word] for word in words])


def _event(words: list[str]) -> Event:
    match words:
        case ["P", at, seat, play, revealed]:
            return CardPlayed(int(at), int(seat), *_PLAYS[play], _card(revealed))
        case ["S", at, seat, first, second]:
            return SpitCalled(int(at), int(seat), (_card(first), _card(second)))
        case ["M", at, seat, play]:
            return CardMissed(int(at), int(seat), *_PLAYS[play])
        case ["D", at, number, first, second, *piles]:
            rows = _piles(piles[:4]), _piles(piles[4:])
            return RoundDealt(int(at), int(number), rows, (int(first), int(second)))
        case ["E", at, number, seat, first, second]:
            winner = None if seat == _NONE else int(seat)
            return RoundEnded(int(at), int(number), winner, (int(first), int(second)))
        case ["R", at]:
            return CentersRecycled(int(at))
    raise ValueError(f"unknown event: {' '.join(words)}")
