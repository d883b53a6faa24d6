"""The view as a WebAssembly bot gets it. Built bots depend on every byte, so it can't change."""

from collections.abc import Iterable, Sequence
from struct import Struct

from engine.cards import Card
from engine.events import (
    CardMissed,
    CardPlayed,
    CentersRecycled,
    Event,
    RoundDealt,
    RoundEnded,
    SpitCalled,
)
from engine.rules import Play
from engine.table import Table

_CODES: dict[Card | None, int] = {None: 0} | {
    rank + suit: 4 * number + index
    for number, rank in enumerate("A23456789TJQK", 1)
    for index, suit in enumerate("CDHS")
}
_BLOCKED = 255

_view = Struct("<7Bx16s24s32sI4x").pack
# Every event is 40 bytes, and each field has one place in all of them.
_dealt = Struct("<QB5xB3x2B16s4x").pack
_called = Struct("<Q2B6x2B22x").pack
_reached = Struct("<Q6B26x").pack
_recycled = Struct("<QB31x").pack
_ended = Struct("<QB5x2B2x2B20x").pack


def pack_view(
    table: Table, seat: int, legal: Sequence[Play], news: Iterable[Event], randomness: bytes
) -> bytes:
    left, right = table.centers
    events = [packed for event in news if (packed := _event(event))]
    view = _view(
        seat,
        table.round,
        len(table.reserves[seat]),
        len(table.reserves[1 - seat]),
        _CODES[left[-1]] if left else 0,
        _CODES[right[-1]] if right else 0,
        len(legal),
        _piles(table.rows[seat] + table.rows[1 - seat]),
        bytes([byte for pile, center, card in legal for byte in (pile, center, _CODES[card])]),
        randomness,
        len(events),
    )
    return view + b"".join(events)


def _piles(piles: Iterable[Sequence[Card]]) -> bytes:
    codes: list[int] = []
    for pile in piles:
        codes += (_CODES[pile[-1]], len(pile)) if pile else (0, 0)
    return bytes(codes)


def _event(e: Event) -> bytes:
    if isinstance(e, CardPlayed):
        return _reached(e.at, 3, e.seat, e.pile, e.center, _CODES[e.card], _CODES[e.revealed])
    if isinstance(e, SpitCalled):
        return _called(e.at, 2, e.seat, _CODES[e.cards[0]], _CODES[e.cards[1]])
    if isinstance(e, CardMissed):
        return _reached(e.at, 4, e.seat, e.pile, e.center, _CODES[e.card], 0)
    if isinstance(e, RoundDealt):
        return _dealt(e.at, 1, e.round, *map(len, e.reserves), _piles(e.rows[0] + e.rows[1]))
    if isinstance(e, RoundEnded):
        return _ended(e.at, 6, e.round, _BLOCKED if e.winner is None else e.winner, *e.cards)
    if isinstance(e, CentersRecycled):
        return _recycled(e.at, 5)
    return b""  # game_started holds the seed.
