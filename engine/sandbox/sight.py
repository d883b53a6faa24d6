"""Writes down what a player can see. Nothing else about the table ever enters the sandbox.

`engine.view` reads this text. Tournaments pin their runtime, so the format must stay as it is.
It is ASCII lines of space-separated words, with ``-`` for no card:

    00TH 21QS            the legal plays: pile, center, card
    4TH 35C 2QS 0-       the bot's row: height, face-up card
    4AD 3AH 27C 18S      the opponent's row
    9D KC                the center tops
    0 1 15 15            the bot's seat, the round, its reserve's size, the opponent's
    P 1730 0 309D -      any number of events, one a line (see `_event`)
"""

from collections.abc import Iterable, Sequence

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


def describe(table: Table, seat: int, legal: Iterable[Play], news: Iterable[Event]) -> str:
    left, right = table.centers
    lines = [
        " ".join([f"{pile}{center}{card}" for pile, center, card in legal]),
        _row(table.rows[seat]),
        _row(table.rows[1 - seat]),
        f"{left[-1] if left else '-'} {right[-1] if right else '-'}",
        f"{seat} {table.round} {len(table.reserves[seat])} {len(table.reserves[1 - seat])}",
        "".join(map(_event, news)),
    ]
    return "\n".join(lines)


def _row(piles: Iterable[Sequence[Card]]) -> str:
    return " ".join([f"{len(pile)}{pile[-1]}" if pile else "0-" for pile in piles])


def _event(e: Event) -> str:
    match e:
        case CardPlayed():
            return f"P {e.at} {e.seat} {e.pile}{e.center}{e.card} {e.revealed or '-'}\n"
        case SpitCalled():
            return f"S {e.at} {e.seat} {e.cards[0] or '-'} {e.cards[1] or '-'}\n"
        case CardMissed():
            return f"M {e.at} {e.seat} {e.pile}{e.center}{e.card}\n"
        case RoundDealt():
            reserves = f"{len(e.reserves[0])} {len(e.reserves[1])}"
            return f"D {e.at} {e.round} {reserves} {_row(e.rows[0])} {_row(e.rows[1])}\n"
        case RoundEnded():
            winner = "-" if e.winner is None else e.winner
            return f"E {e.at} {e.round} {winner} {e.cards[0]} {e.cards[1]}\n"
        case CentersRecycled():
            return f"R {e.at}\n"
    return ""  # game_started holds the seed.
