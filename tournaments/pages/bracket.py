"""A format's slots, filled in with the matches so far and arranged in columns for drawing."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Self

from tournaments.formats.slots import Slot, Source
from tournaments.models import Entry, Match

_STAGES = {
    "winners": "Winners' bracket",
    "losers": "Losers' bracket",
    "final": "Final",
    "third-place": "Third place",
}

#: A bracket with more first matches than this is drawn in parts that have this many.
PART_SIZE = 16
#: The part that holds the last rounds. The others are numbered from 1.
FINALS = 0
#: The columns of a match that a box reads, for `only`.
MATCH_FIELDS = (
    *("tournament", "key", "round", "position", "entry_a", "entry_b", "version_a", "version_b"),
    *("status", "how", "winner", "wins_a", "wins_b", "rematch"),
)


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

    @classmethod
    def of(cls, match: Match, number: int | None, entries: Mapping[int, Entry]) -> Self:
        """A paired match by itself. `entries` is by id."""
        sides = [_paired(match, side, entries) for side in (0, 1)]
        return cls(match.key, number, sides, None if match.is_bye else match, 0)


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
        self._numbers: dict[str, int] = {}
        for slot in slots:
            if not any(map(self._is_empty, slot.sources)):
                self._numbers[slot.key] = len(self._numbers) + 1

    @cached_property
    def _columns(self) -> list[list[Slot]]:
        """Stage by stage, from left to right."""
        by_stage = (
            slot for stage in _STAGES for slot in self._slots.values() if slot.stage == stage
        )
        return [
            list(slots) for _, slots in groupby(by_stage, lambda slot: (slot.stage, slot.round))
        ]

    @cached_property
    def _part_count(self) -> int:
        return len(self._columns[0]) // PART_SIZE if self._columns else 0

    def parts(self) -> dict[int, str]:
        """Each part's title. A small bracket has no parts."""
        if self._part_count < 2:
            return {}
        return {part: f"Part {part}" for part in range(1, self._part_count + 1)} | {
            FINALS: "Finals"
        }

    def part_to_watch(self, entry: Entry | None = None) -> int:
        """The part with the latest match, of this entry or of all."""
        pk = entry.pk if entry else None
        matches = (
            match
            for match in self._matches.values()
            if match.key in self._slots and (not pk or pk in (match.entry_a_id, match.entry_b_id))
        )
        latest = min(matches, key=lambda match: (-match.round, match.position), default=None)
        if latest is None:
            return 1
        slot = self._slots[latest.key]
        holding = (
            part
            for part in sorted(self.parts())
            if any(slot in self._cut(column, part) for column in self._columns)
        )
        return next(holding, FINALS)

    def _cut(self, column: list[Slot], part: int | None) -> list[Slot]:
        if part is None or self._part_count < 2:
            return column
        if part == FINALS:
            return column if len(column) <= max(PART_SIZE, self._part_count) // 2 else []
        size = len(column) // self._part_count
        return column[(part - 1) * size : part * size]

    def sections(self, part: int | None = None) -> list[Section]:
        """The whole bracket, or one of its `parts`."""
        cut = filter(None, (self._cut(column, part) for column in self._columns))
        return [
            Section(stage, _STAGES[stage], self._draw(list(columns)))
            for stage, columns in groupby(cut, lambda column: column[0].stage)
        ]

    def _draw(self, columns: list[list[Slot]]) -> list[Column]:
        shown = {slot.key for column in columns for slot in column}
        return [
            Column(column[0].title, [self._box(slot, shown) for slot in column])
            for column in columns
            if not self._was_not_needed(column[0])
        ]

    def _was_not_needed(self, slot: Slot) -> bool:
        final = self._matches.get(slot.sources[0].key) if slot.is_reset else None
        return final is not None and final.winner == 0 and slot.key not in self._matches

    def _box(self, slot: Slot, shown: set[str]) -> Box:
        number = self._numbers.get(slot.key)
        feeders = sum(source.kind == "winner" and source.key in shown for source in slot.sources)
        if match := self._matches.get(slot.key):
            return Box.of(match, number, self._entries)._replace(feeders=feeders)
        sides = [self._expected(source) for source in slot.sources]
        return Box(slot.key, number, sides, None, feeders)

    def _is_empty(self, source: Source) -> bool:
        """Whether nobody can come this way: a bye has no loser, and two byes have no winner."""
        if source.kind in ("bye", "seed"):
            return source.kind == "bye"
        if source.key in self._numbers:
            return False
        return source.kind == "loser" or all(map(self._is_empty, self._slots[source.key].sources))

    def _expected(self, source: Source) -> Side:
        """A side of a match that hasn't been paired yet."""
        if self._is_empty(source):
            return Side(None, "Bye")
        if source.label:
            return Side(None, source.label)
        if source.kind == "seed":
            return Side(self._by_seed.get(source.seed), f"Seed {source.seed}")
        return self._coming_from(source)

    def _coming_from(self, source: Source) -> Side:
        match, number = self._matches.get(source.key), self._numbers.get(source.key)
        if match is None and number is None:
            sources = self._slots[source.key].sources
            return self._expected(next(each for each in sources if not self._is_empty(each)))
        if match is None or match.winner is None:
            return Side(None, f"{source.kind.title()} of match {number}" if number else "Undecided")
        side = match.winner if source.kind == "winner" else 1 - match.winner
        return Side(_entry(match, side, self._entries), "Bye")


def _paired(match: Match, side: int, entries: Mapping[int, Entry]) -> Side:
    entry = _entry(match, side, entries)
    if match.is_bye:
        return Side(entry, "Bye")
    result = "" if match.winner is None else "won" if match.winner == side else "lost"
    return Side(entry, wins=match.wins[side], result=result)


def _entry(match: Match, side: int, entries: Mapping[int, Entry]) -> Entry | None:
    pk = (match.entry_a_id, match.entry_b_id)[side]
    return entries[pk] if pk else None
