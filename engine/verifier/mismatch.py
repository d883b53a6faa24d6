"""Says in players' words why a logged event isn't the one that the referee produced."""

from collections.abc import Sequence
from typing import Any

import msgspec

from engine import rules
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
    type_of,
)
from engine.table import Table, replay, steps
from engine.verifier.scripted import NEVER, play_of

Reach = CardPlayed | CardMissed

_WRONG = {
    "at": "wrong time",
    "card": "illegal play",
    "cards": "wrong cards",
    "center": "illegal play",
    "fault": "wrong fault",
    "pile": "illegal play",
    "reason": "wrong reason",
    "reserves": "wrong deal",
    "revealed": "wrong card turned up",
    "round": "wrong round number",
    "rows": "wrong deal",
    "seat": "wrong caller",
    "think": "wrong think time",
    "winner": "wrong winner",
}


def explain(before: Sequence[Event], logged: Event, due: Event | None) -> str:
    """`before` is the game up to the event, and `due` is None if the game is over."""
    if due is None:
        return f"the game is over, but the log goes on with {type_of(logged)}"
    if logged.seq != due.seq:
        return f"out of order: this is event {due.seq}, but its seq is {logged.seq}"
    if isinstance(logged, Reach):
        illegal = _impossible(replay(before), logged) or _not_offered(before, logged)
        return illegal or _wrong_reach(logged, due)
    if type(logged) is type(due):
        return difference(logged, due)
    if isinstance(logged, GameEnded) and logged.reason == "forfeit":
        return _wrong_forfeit(logged)
    return out_of_turn(logged, due)


def contrast(logged: Event, played: Event) -> str:
    """How a legal log's event differs from the one that its bots gave when run again."""
    said, seen = _tell_fully(logged), _tell_fully(played)
    return f"the log says that {said}, but when the game is played again {seen}"


def _tell_fully(event: Event) -> str:
    if isinstance(event, GameEnded) and event.fault and event.winner is not None:
        return f"seat {1 - event.winner} forfeits ({event.fault})"
    if isinstance(event, Reach) and event.think != NEVER:
        return f"{_tell(event)} on center {event.center} after thinking for {event.think} ms"
    return _tell(event)


def _impossible(table: Table, reach: Reach) -> str | None:
    pile, center = table.rows[reach.seat][reach.pile], table.centers[reach.center]
    if pile[-1:] != [reach.card]:
        shows = f"shows {pile[-1]}" if pile else "is empty"
        return f"illegal play: seat {reach.seat}'s pile {reach.pile} {shows}, not {reach.card}"
    if not center:
        return f"illegal play: center {reach.center} is empty, so it can't be played on"
    if isinstance(reach, CardPlayed) and not rules.is_legal(table, reach.seat, play_of(reach)):
        return f"illegal play: {reach.card} doesn't fit {center[-1]} on center {reach.center}"
    return None


def _not_offered(before: Sequence[Event], reach: Reach) -> str | None:
    """A seat reaches at its first chance after its last card came down, so look at that moment."""
    legal: list[rules.Play] = []
    for event, table in steps(before):
        if not legal or (isinstance(event, Reach) and event.seat == reach.seat):
            legal = rules.legal_plays(table, reach.seat)
        elif isinstance(event, RoundEnded):
            legal = []
    if play_of(reach) in legal:
        return None
    when = f"when seat {reach.seat} reached for it"
    return f"illegal play: {reach.card} didn't fit center {reach.center} {when}"


def _wrong_reach(logged: Reach, due: Event) -> str:
    if not isinstance(due, Reach) or due.seat != logged.seat:
        return out_of_turn(logged, due)
    if logged.think != due.think:
        return f"wrong think time: {logged.think} ms, but it is 0 when forced or at the even pace"
    if logged.at != due.at:
        return f"wrong landing time: {due.card} lands at {due.at} ms, not at {logged.at} ms"
    if type(logged) is not type(due):
        outcome = "it fits, so it is played" if isinstance(due, CardPlayed) else "it is missed"
        return f"wrong outcome for {due.card}: {outcome}"
    return difference(logged, due)


def _wrong_forfeit(logged: GameEnded) -> str:
    if logged.winner is None or logged.fault is None:
        return "wrong forfeit: it needs a winner and a fault"
    return (
        f"wrong forfeit: seat {1 - logged.winner} isn't loading or choosing a play here, "
        "or a card in the air is left out"
    )


def difference(logged: Event, due: Event) -> str:
    # `at` comes last, since any other difference says more.
    names = [*logged.__struct_fields__[2:], "at"]
    name = next(name for name in names if getattr(logged, name) != getattr(due, name))
    said, right = _show(getattr(logged, name)), _show(getattr(due, name))
    return f"{_WRONG[name]}: {type_of(due)} has {name} {said}, but the rules give {right}"


def _show(value: Any) -> str:
    text = msgspec.json.encode(value).decode().replace('"', "")
    return text if len(text) < 200 else text[:200] + "..."


def out_of_turn(logged: Event, due: Event) -> str:
    return (
        f"out of turn: the log says that {_tell(logged)}, but what comes next is that {_tell(due)}"
    )


def _tell(event: Event) -> str:
    match event:
        case CardPlayed() | CardMissed() if event.think == NEVER:
            return f"seat {event.seat} makes a play"
        case CardPlayed() | CardMissed():
            verb = "lands" if isinstance(event, CardPlayed) else "misses"
            return f"seat {event.seat}'s {event.card} {verb} at {event.at} ms"
        case SpitCalled():
            return "spit is called"
        case CentersRecycled():
            return "the center piles are recycled"
        case RoundDealt():
            return f"round {event.round} is dealt"
        case RoundEnded():
            return f"round {event.round} ends"
        case GameStarted():
            return "the game starts"
        case GameEnded():
            return "the game ends"
