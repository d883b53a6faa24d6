"""All that the template `replay/viewer.html` needs, as its one variable, `replay`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import msgspec

from engine.cards import DECK
from engine.events import Event, GameStarted
from tournaments.pages.replay import words
from tournaments.pages.replay.frames import PLACES, Frame, frames_of

#: Round marks closer than this share of the game go without a number.
_LABEL_GAP = 0.04


class Face(NamedTuple):
    card: str
    rank: str
    suit: str
    name: str


class RoundMark(NamedTuple):
    round: int
    seq: int
    x: str
    labelled: bool


@dataclass(frozen=True)
class Replay:
    names: tuple[str, str]
    frames: list[Frame]

    places = PLACES
    faces = tuple(Face(c, words.rank_name(c), c[1], words.card_name(c)) for c in DECK)

    @classmethod
    def of(cls, events: Sequence[Event]) -> Self:
        """The replay of a whole game whose log is trusted or has been verified."""
        start = events[0]
        if not isinstance(start, GameStarted):
            raise ValueError("a game's first event is game_started")
        return cls(_names(start), frames_of(events, start.seed))

    @property
    def duration(self) -> int:
        return self.frames[-1].end

    def document(self) -> dict[str, Any]:
        """What the viewer's script reads."""
        return {"names": self.names, "places": PLACES, "frames": msgspec.to_builtins(self.frames)}

    def lines(self) -> list[tuple[Frame, str]]:
        """Each frame, with the name that its text follows."""
        return [(f, "" if f.seat is None else self.names[f.seat]) for f in self.frames]

    def rounds(self) -> list[RoundMark]:
        marks, room_from = [], 0.0
        for frame in self.frames:
            if frame.type == "round_dealt":
                share = frame.end / self.duration
                labelled = share >= room_from
                room_from = share + _LABEL_GAP if labelled else room_from
                marks.append(RoundMark(frame.round, frame.seq, f"{share:.2%}", labelled))
        return marks

    def curves(self) -> list[str]:
        """For each seat, the SVG points of cards held: playback time across, 52 cards down."""
        return [
            " ".join(f"{frame.end},{len(DECK) - frame.held[seat]}" for frame in self.frames)
            for seat in (0, 1)
        ]


def _names(start: GameStarted) -> tuple[str, str]:
    first, second = (bot.name for bot in start.bots)
    return (f"{first} (seat 0)", f"{second} (seat 1)") if first == second else (first, second)
