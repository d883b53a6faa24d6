"""Cards are two-letter strings, rank then suit: ``"TH"``, ``"AS"``."""

from typing import Annotated

from msgspec import Meta

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)

Card = Annotated[str, Meta(pattern=rf"^[{RANKS}][{SUITS}]\Z")]


def _ranks_apart(card: Card, other: Card) -> int:
    return (RANKS.index(card[0]) - RANKS.index(other[0])) % len(RANKS)


#: For each card, the eight cards one rank above or below it. An ace fits a king and a two.
NEIGHBORS = {
    card: frozenset(other for other in DECK if _ranks_apart(card, other) in (1, len(RANKS) - 1))
    for card in DECK
}


def fits(card: Card, top: Card) -> bool:
    """Whether `card` may be played on `top` (G4)."""
    return card in NEIGHBORS[top]
