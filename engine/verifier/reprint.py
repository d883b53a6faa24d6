"""The quick way to verify a log: skim its choices, play the game, and write it out again.

If the bytes come out the same, nothing needs parsing. A wrong guess costs only time.
"""

import re
from collections.abc import Iterator
from typing import get_args

from engine.events import Event, Fault, GameStarted
from engine.game import GameState
from engine.rules import Play

_REACH = (
    rb'"center":([01]),"pile":([0-3]),(?:"revealed":[^,]{4},)?'
    rb'"seat":%d,"seq":(\d{1,9}),"think":(\d{1,9}),'
)
_REACHES = [re.compile(_REACH % seat) for seat in (0, 1)]


def guess_events(start: Event, text: bytes) -> list[Event] | None:
    """The legal game after `start` that `text` seems to hold."""
    if not isinstance(start, GameStarted) or start.seq or start.at or start.pace == "live":
        return None
    game = GameState(start)
    reaches = [iter(pattern.findall(text)) for pattern in _REACHES]
    game.advance()
    while game.seat is not None:
        if choice := _next_choice(game, reaches[game.seat]):
            game.choose(*choice)
        else:
            game.forfeit(game.seat, _fault(text))
    return game.events[1:]


def _next_choice(game: GameState, reaches: Iterator[tuple[bytes, ...]]) -> tuple[Play, int] | None:
    for center, pile, seq, think in reaches:
        # Earlier ones were forced.
        if int(seq) >= game.table.seq:
            place = int(pile), int(center)
            for play in game.legal:
                if play[:2] == place:
                    return play, int(think) if game.start.pace == "race" else 0
    return None


def _fault(text: bytes) -> Fault:
    faults = (each for each in get_args(Fault) if f'"fault":"{each}"'.encode() in text)
    return next(faults, "error")
