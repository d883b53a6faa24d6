"""The part of a bracket around a tournament round, before and after its winners move on."""

from collections.abc import Sequence
from copy import copy

from tournaments.formats.slots import Slot
from tournaments.models import Match
from tournaments.pages.bracket import Column, Drawing
from tournaments.pages.show.history import History
from tournaments.pages.show.scene import Scene

#: As many columns, and matches in one, as can be read from the back of a room.
COLUMNS = 4
BOXES = 8
#: The most scenes for one side of a bracket that is taller than that.
PARTS = 2
_STAGES = {"winners": "Winners' bracket", "losers": "Losers' bracket"}


def scenes(history: History, round: int, featured: Sequence[str]) -> list[Scene]:
    """For each side that played. No reset is drawn, since that would tell who won the final."""
    slots = {slot.key: slot for slot in history.format.layout() if not slot.is_reset}
    after = history.knockout(round)
    before = [_undecided(match) if match.round == round else match for match in after]
    drawings = [
        Drawing(list(slots.values()), history.entries.values(), each) for each in (before, after)
    ]
    sides = [{s.stage: s.columns for s in drawing.sections()} for drawing in drawings]
    found = []
    for stage, title in _STAGES.items():
        rounds = [_round_of(column, slots) for column in sides[0].get(stage, [])]
        if round not in rounds:
            continue
        now = rounds.index(round)
        for part in _parts_to_show(sides[0][stage][now], featured):
            beats = [_window(side[stage] + side.get("final", []), now, part) for side in sides]
            found.append(Scene("bracket", title if "final" in sides[0] else "The bracket", beats))
    return found


def _undecided(match: Match) -> Match:
    """Never saved. A bye is no news."""
    if not match.is_bye:
        match = copy(match)
        match.status, match.winner = Match.Status.PLAYING, None
    return match


def _round_of(column: Column, slots: dict[str, Slot]) -> int:
    return next(slots[box.key].round for box in column.boxes if box)


def _parts_to_show(column: Column, featured: Sequence[str]) -> list[int]:
    """Of a tall bracket, those with a featured match come first."""
    drawn = sorted((box.key not in featured, n) for n, box in enumerate(column.boxes) if box)
    parts = dict.fromkeys(n // BOXES for _, n in drawn)
    return sorted(list(parts)[:PARTS])


def _window(columns: list[Column], now: int, part: int) -> dict[str, object]:
    """Up to the end, if that is in reach."""
    fits = next(index for index, column in enumerate(columns) if len(column.boxes) <= BOXES)
    first = min(now, max(fits, len(columns) - COLUMNS))
    parts = max(1, len(columns[now].boxes) // BOXES)
    shown = []
    for column in columns[first : first + COLUMNS]:
        size = len(column.boxes) // parts
        shown.append(column._replace(boxes=column.boxes[part * size : (part + 1) * size]))
    return {"columns": shown, "now": now - first, "part": part + 1, "parts": parts}
