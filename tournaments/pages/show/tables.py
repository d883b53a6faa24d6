"""The top of a table, before and after it moves."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.http import HttpRequest

from tournaments.formats import Format
from tournaments.formats.standing import Standing
from tournaments.models import Entry, Tournament
from tournaments.models.entry import labelled
from tournaments.pages.show import lobby
from tournaments.pages.show.history import History
from tournaments.pages.show.scene import Scene
from tournaments.web.ladder import ranking
from tournaments.web.ladder.state import activity_of

#: As many as can be read from the back of a room: in a column, and of groups in a scene.
COLUMN = 10
GROUPS = 4
MOST_GROUPS = 2 * GROUPS


class Line(NamedTuple):
    entry: Entry
    #: None before the first result.
    place: int | None
    figure: str
    #: Places gained.
    moved: int | None = None
    #: "through" or "out", at a cut.
    fate: str = ""
    aside: str = ""
    #: "withdrawn" or "disqualified", without which its place may look like a mistake.
    gone: str = ""


class Column(NamedTuple):
    title: str
    lines: Sequence[Line]


def scenes(
    history: History,
    title: str,
    before: list[Standing],
    after: list[Standing],
    had_places: bool,
    gone: Mapping[int, str],
) -> list[Scene]:
    format, earlier = history.format, {row.seed: row for row in before}
    has_cut = any(row.alive for row in after)

    def line(row: Standing, is_after: bool) -> Line:
        entry, figure = history.by_seed[row.seed], _figure(format, row)
        status = gone.get(row.seed, "")
        if not is_after:
            return Line(entry, _place(row) if had_places else None, figure, gone=status)
        moved = _place(earlier[row.seed]) - _place(row) if had_places else None
        fate = ("through" if row.alive else "out") if has_cut else ""
        return Line(entry, _place(row), figure, moved, fate, gone=status)

    pages = [_pages([line(row, rows is after) for row in rows], rows) for rows in (before, after)]
    shown = sum(len(column.lines) for page in pages[1] for column in page)
    facts = {"unit": _unit(format, after[0]), "more": len(after) - shown}
    through = sum(row.alive for row in after)
    return [
        Scene(
            "table", title, [{"columns": a, **facts}, {"columns": b, **facts, "through": through}]
        )
        for a, b in zip(*pages, strict=True)
    ]


def _pages(lines: list[Line], rows: list[Standing]) -> list[list[Column]]:
    groups: dict[str, list[Line]] = defaultdict(list)
    for line, row in sorted(zip(lines, rows, strict=True), key=lambda pair: _place(pair[1])):
        groups[row.group or ""].append(line)
    if len(groups) == 1:
        return [_halves(groups.popitem()[1], 2 * COLUMN)]
    names = sorted(groups, key=lambda name: (len(name), name))[:MOST_GROUPS]
    is_tall = len(names) == 2 or max(map(len, groups.values())) > COLUMN // 2
    across = 2 if is_tall else GROUPS
    columns = [Column(f"Group {name}", groups[name][:COLUMN]) for name in names]
    return [columns[start : start + across] for start in range(0, len(columns), across)]


def _halves(lines: list[Line], most: int) -> list[Column]:
    lines = lines[:most]
    half = len(lines) if len(lines) <= COLUMN else -(-len(lines) // 2)
    return [Column("", part) for part in (lines[:half], lines[half:]) if part]


def _place(row: Standing) -> int:
    return row.group_place or row.place


def _figure(format: Format, row: Standing) -> str:
    if format.ranks_by_games:
        return f"{row.net_wins:+,}".replace("-", "\N{MINUS SIGN}") if row.net_wins else "0"
    return f"{Decimal(row.game_wins) if row.points is None else row.points:,}"


def _unit(format: Format, row: Standing) -> str:
    if format.ranks_by_games:
        return "Games won less games not won"
    return "Games won" if row.points is None else "Points"


def ladder(request: HttpRequest, tournament: Tournament) -> Scene:
    span, join = ranking.usual_span(tournament), lobby.way_in(request, tournament)
    rows = ranking.rows_of(tournament.entries.all(), ranking.standings_before(tournament, span))
    lines = [
        Line(entry, entry.place, f"{rung.rating / 10:.0f}", moved, aside=f"±{rung.margin / 10:.0f}")
        for entry, rung, moved, *_ in rows
        if rung
    ]
    columns = _halves(lines, COLUMN if join else 2 * COLUMN)
    shown = labelled(line.entry for column in columns for line in column.lines)
    beat = {
        "columns": columns,
        "more": len(lines) - len(shown),
        "join": join,
        "activity": activity_of(tournament),
        "span": ranking.SPANS[span],
    }
    return Scene("ladder", "The final table" if tournament.ended_at else "Live ranking", [beat])
