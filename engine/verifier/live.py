"""Checks the events of a person's game against the game that its logged actions make."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import CardMissed, CardPlayed, Event, type_of
from engine.live.script import follow
from engine.verifier import mismatch


def first_illegal(logged: Sequence[Event]) -> tuple[int, str] | None:
    """The number of the first event that the rules don't give, and why."""
    game, refusal = follow([replace(logged[0], seq=0, at=0), *logged[1:]])
    for seq, event in enumerate(logged):
        if seq < len(game.events):
            if event != game.events[seq]:
                return seq, _explain(event, game.events[seq])
        elif game.over:
            return seq, mismatch.explain(game.events, event, None)
        elif refusal:
            return seq, f"not allowed: {refusal}"
        else:
            return seq, f"out of turn: the rules give no {type_of(event)} by {event.at} ms"
    return None


def _explain(logged: Event, due: Event) -> str:
    is_same = type(logged) is type(due)
    if isinstance(logged, CardPlayed | CardMissed) and is_same:
        is_same = logged.seat == getattr(due, "seat", None)
    if logged.seq != due.seq:
        return mismatch.explain((), logged, due)
    return mismatch.difference(logged, due) if is_same else mismatch.out_of_turn(logged, due)
