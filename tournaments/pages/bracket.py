"""A format's slots, filled in with the matches so far and arranged in columns for drawing."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from tournaments.formats.slots import Slot, Source
from tournaments.models import Entry, Match

_STAGES = {
    "winners": "Winners' bracket",
    "losers": "Losers' bracket",
    "final": "Final",
    "third-place": "Third place",
}


class Side(NamedTuple):
    entry: Entry | None
    #: What stands in for an entry that isn't known.
    placeholder: str = ""
    wins: int | None = None
    #: "won", "lost", or empty while that is open.
    result: str = ""


class Box(NamedTuple):
    key: str
    #: Its number in the order of play. A bye has none.
    number: int | None
    sides: list[Side]
    #: None for a bye, and until it is paired.
    match: Match | None
    #: How many lines come in from the column before.
    feeders: int


class Column(NamedTuple):
    title: str
    boxes: list[Box]


class Section(NamedTuple):
    stage: str
    title: str
    columns: list[Column]


class Drawing:
    def __init__(
        self, slots: Sequence[Slot], entries: Iterable[Entry], matches: Iterable[Match]
    ) -> None:
        self._slots = {slot.key: slot for slot in slots}
        self._entries = {entry.pk: entry for entry in entries}
        self._by_seed = {entry.seed: entry for entry in self._entries.values()}
        self._matches = {match.key: match for match in matches}
        played = (slot.key for slot in slots if not self._is_bye(slot))
        self._numbers = {key: number for number, key in enumerate(played, 1)}

    def sections(self) -> list[Section]:
        stages = {slot.stage for slot in self._slots.values()}
        return [
            Section(stage, title, self._columns(stage))
            for stage, title in _STAGES.items()
            if stage in stages
        ]

    def _columns(self, stage: str) -> list[Column]:
        slots = (slot for slot in self._slots.values() if slot.stage == stage)
        return [
            Column(title, [self._box(slot) for slot in column])
            for (_, title), column in groupby(slots, lambda slot: (slot.round, slot.title))
        ]

    def _box(self, slot: Slot) -> Box:
        match = self._matches.get(slot.key)
        if match:
            sides = [self._paired(match, side) for side in (0, 1)]
        else:
            sides = [self._expected(source) for source in slot.sources]
        feeders = sum(
            source.kind == "winner" and self._slots[source.key].stage == slot.stage
            for source in slot.sources
        )
        played = match if match and not match.is_bye else None
        return Box(slot.key, self._numbers.get(slot.key), sides, played, feeders)

    def _is_bye(self, slot: Slot) -> bool:
        return any(source.kind == "bye" for source in slot.sources)

    def _paired(self, match: Match, side: int) -> Side:
        entry = self._entry(match, side)
        if match.is_bye:
            return Side(entry, "Bye")
        result = "" if match.winner is None else "won" if match.winner == side else "lost"
        return Side(entry, wins=match.wins[side], result=result)

    def _expected(self, source: Source) -> Side:
        """A side of a match that hasn't been paired yet."""
        if source.kind == "bye":
            return Side(None, "Bye")
        if source.label:
            return Side(None, source.label)
        if source.kind == "seed":
            return Side(self._by_seed.get(source.seed), f"Seed {source.seed}")
        return self._coming_from(source)

    def _coming_from(self, source: Source) -> Side:
        match, number = self._matches.get(source.key), self._numbers.get(source.key)
        if match is None or match.winner is None:
            return Side(None, f"{source.kind.title()} of match {number}" if number else "Undecided")
        side = match.winner if source.kind == "winner" else 1 - match.winner
        return Side(self._entry(match, side), "Bye")

    def _entry(self, match: Match, side: int) -> Entry | None:
        pk = (match.entry_a_id, match.entry_b_id)[side]
        return self._entries[pk] if pk else None
