"""Cards, times and events in plain words."""

from typing import NamedTuple, assert_never

from engine.cards import Card
from engine.events import (
    CardMissed,
    CardPlayed,
    CentersRecycled,
    Event,
    GameEnded,
    GameStarted,
    RoundDealt,
    RoundEnded,
    SpitCalled,
)
from engine.table import Table

# The selector after each suit keeps phones from drawing it as an emoji.
_SUITS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}
FAULTS = {
    "error": "crashed",
    "illegal_play": "made an illegal play",
    "out_of_fuel": "ran out of fuel",
    "out_of_memory": "ran out of memory",
}


class Line(NamedTuple):
    """`text` follows the name of the bot in `seat`, if any. `call` is shown across the table."""

    seat: int | None
    text: str
    call: str = ""


def rank_name(card: Card) -> str:
    return card[0].replace("T", "10")


def card_name(card: Card) -> str:
    return rank_name(card) + _SUITS[card[1]]


def clock(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes}:{rest // 1000:02}.{rest % 1000 // 10:02}"


def describe(event: Event, table: Table, *, cut_short: bool = False) -> Line:
    """`table` is the table after `event`. A reach is `cut_short` if play stopped in mid-flight."""
    match event:
        case GameStarted():
            return Line(None, "Each bot gets 26 cards")
        case RoundDealt():
            return Line(None, f"Round {event.round} is laid out{_short_handed(event)}")
        case SpitCalled():
            turned = " and ".join(card_name(card) for card in event.cards if card)
            return Line(event.seat, f"calls spit: {turned}", "Spit!")
        case CardPlayed():
            under = table.centers[event.center][-2]
            return Line(event.seat, f"plays {card_name(event.card)} on {card_name(under)}")
        case CardMissed():
            return _miss(event, table, cut_short)
        case CentersRecycled():
            return Line(None, "The center piles are turned over as new reserves", "Recycle")
        case RoundEnded():
            return _round_ending(event)
        case GameEnded():
            return ending(event)
        case _:
            assert_never(event)


def _short_handed(event: RoundDealt) -> str:
    return "" if all(event.reserves) else ", with one center pile"


def _miss(event: CardMissed, table: Table, cut_short: bool) -> Line:
    card = card_name(event.card)
    if cut_short:
        return Line(event.seat, f"still has {card} in the air")
    top = card_name(table.centers[event.center][-1])
    return Line(event.seat, f"misses with {card}: {top} got there first")


def _round_ending(event: RoundEnded) -> Line:
    if event.winner is None:
        return Line(None, f"Round {event.round} is blocked: no card can ever fit", "Blocked")
    kept, picked_up = event.cards[event.winner], event.cards[1 - event.winner]
    return Line(event.winner, f"is out: {kept} left to its opponent's {picked_up}", "Out!")


def ending(event: GameEnded) -> Line:
    if event.reason == "stopped":
        return Line(None, "The game is stopped, with no winner", "Stopped")
    if event.reason in ("resigned", "abandoned"):
        left = "resigned" if event.reason == "resigned" else "left the table"
        return Line(event.winner, f"wins: its opponent {left}", "Game over")
    if event.winner is None:
        return Line(None, "The game is drawn at the round limit", "Draw")
    if event.fault:
        return Line(event.winner, f"wins by forfeit: its opponent {FAULTS[event.fault]}", "Forfeit")
    if event.reason == "round_limit":
        return Line(event.winner, "wins with fewer cards at the round limit", "Game over")
    return Line(event.winner, "wins with no cards left", "Game over")
