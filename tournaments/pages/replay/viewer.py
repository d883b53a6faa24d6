"""All that the template `replay/viewer.html` needs, as its one variable, `replay`."""

from collections import defaultdict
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

    @classmethod
    def of(cls, card: str) -> Self:
        return cls(card, words.rank_name(card), card[1], words.card_name(card))


class RoundMark(NamedTuple):
    round: int
    seq: int
    x: str
    labelled: bool


class Note(NamedTuple):
    """What a bot did on seeing the table after an event. It is private to the bot's owner."""

    seq: int
    seat: int
    text: str
    prints: str = ""


@dataclass(frozen=True)
class Replay:
    names: tuple[str, str]
    frames: list[Frame]
    notes: Sequence[Note] = ()

    places = PLACES
    faces = tuple(map(Face.of, DECK))

    @classmethod
    def of(cls, events: Sequence[Event], notes: Sequence[Note] = ()) -> Self:
        """The replay of a whole game whose log is trusted or has been verified."""
        start = events[0]
        if not isinstance(start, GameStarted):
            raise ValueError("a game's first event is game_started")
        return cls(_names(start), frames_of(events, start.seed), notes)

    @property
    def duration(self) -> int:
        return self.frames[-1].end

    def document(self) -> dict[str, Any]:
        """What the viewer's script reads."""
        return {"names": self.names, "places": PLACES, "frames": msgspec.to_builtins(self.frames)}

    def lines(self) -> list[tuple[Frame, str, list[tuple[str, Note]]]]:
        """Each frame, with the name that its text follows, and its notes with their bots' names."""
        notes = defaultdict(list)
        for note in self.notes:
            notes[note.seq].append((self.names[note.seat], note))
        return [
            (f, "" if f.seat is None else self.names[f.seat], notes[f.seq]) for f in self.frames
        ]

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
