"""When cards move on screen.

*Playback time* is the log's clock plus a pause for each thing that takes the referee no time but
that a spectator has to see, such as a pick-up. Within a race the two clocks run together.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine import rules, seed
from engine.events import (
    CardMissed,
    CardPlayed,
    CentersRecycled,
    Event,
    GameEnded,
    RoundDealt,
    RoundEnded,
    SpitCalled,
)
from engine.live.game import PICK_UP_TIME, RECYCLE_TIME, LiveGame
from engine.referee import LAYOUT_TIME, SPIT_TIME
from engine.table import Table

_PAUSES: dict[type[Event], int] = {
    RoundEnded: PICK_UP_TIME,
    CentersRecycled: RECYCLE_TIME,
    GameEnded: 400,
}
_DURATIONS = {RoundDealt: LAYOUT_TIME, SpitCalled: SPIT_TIME, **_PAUSES}
#: The longest that a replay shows a still table while a person thinks.
_LULL = 1500


class Span(NamedTuple):
    """Cards leave at `start` and would arrive at `due`. The event takes effect at `end`."""

    start: int
    due: int
    end: int


class Timer:
    """Times a game's events, which it must be given in order."""

    def __init__(self, game_seed: str) -> None:
        self._seed = game_seed
        self._paused = 0
        self._reaches = [0, 0]
        self._reached_at: dict[int, int] = {}

    def span(self, event: Event, table: Table) -> Span:
        """`table` is the table after `event`."""
        self._paused += _PAUSES.get(type(event), 0)
        end = event.at + self._paused
        if isinstance(event, CardPlayed | CardMissed):
            span = self._flight(event, end)
        else:
            self._reached_at.clear()
            span = Span(end - _DURATIONS.get(type(event), 0), end, end)
        self._note_reaches(table, end)
        return span

    def _flight(self, event: CardPlayed | CardMissed, end: int) -> Span:
        hand = seed.hand_time(self._seed, event.seat, self._reaches[event.seat])
        self._reaches[event.seat] += 1
        start = self._reached_at.pop(event.seat) + event.think
        return Span(min(start, end), start + hand, end)

    def _note_reaches(self, table: Table, now: int) -> None:
        # A log says when a card landed, but not when one that never landed set off.
        for seat in (0, 1):
            if seat not in self._reached_at and rules.legal_plays(table, seat):
                self._reached_at[seat] = now


def live_spans(game: LiveGame) -> list[Span]:
    """For each event of a person's game, on the game's own clock, which has the pauses in it."""
    flights, spans, end = list(map(iter, game.flights)), [], 0
    for event in game.events:
        length = _DURATIONS.get(type(event), 0)
        if type(event) is CardPlayed or type(event) is CardMissed:
            span = Span(*next(flights[event.seat]), event.at)
        else:
            end = max(end, event.at) + length if type(event) in _PAUSES else event.at
            span = Span(end - length, end, end)
        spans.append(span)
    return spans


def without_lulls(spans: Sequence[Span]) -> list[Span]:
    shortened, still_from, skipped = list(spans), 0, 0
    for seq, span in sorted(enumerate(spans), key=lambda each: each[1].start):
        skipped += max(0, span.start - still_from - _LULL)
        still_from = max(still_from, span.end)
        shortened[seq] = Span(*(time - skipped for time in span))
    return shortened
