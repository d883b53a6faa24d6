from typing import Any

from django.http import HttpRequest
from django.utils.text import Truncator

from tournaments.models import Entry, Stint, Tournament
from tournaments.models.entry import labelled
from tournaments.pages import standings
from tournaments.pages.error_bars import Bar, Scale
from tournaments.pages.ladder.chart import chart_of
from tournaments.pages.matchup import version_labels
from tournaments.services.organizing import participation
from tournaments.web.ladder import ranking, record
from tournaments.web.ladder.ranking import Row
from tournaments.web.ladder.state import activity_of
from tournaments.web.paging import Choice, page_of, search_of
from tournaments.web.totals import total

ROWS_PER_PAGE = 50
RIVALS_PER_PAGE = 15
_FEATURED = 5


def span_of(request: HttpRequest, ladder: Tournament) -> Choice:
    labels = {minutes: name.capitalize() for minutes, name in ranking.SPANS.items()}
    return Choice.read(request, "minutes", "Movement over", labels, ranking.usual_span(ladder))


def ranking_context(
    request: HttpRequest, ladder: Tournament, entries: list[Entry]
) -> dict[str, Any]:
    span = span_of(request, ladder)
    rows = ranking.rows_of(entries, ranking.standings_before(ladder, span.value))
    found = set(standings.matching(entries, search_of(request)))
    page = page_of(request, [row for row in rows if row.entry in found], ROWS_PER_PAGE)
    return {
        **_overview(ladder, rows),
        "span": span,
        "span_name": ranking.SPANS[span.value],
        "page": page,
        "rows": _with_bars(list(page), rows),
        "own": [row for row in rows if _is_own(request, row.entry)],
        "followers": Tournament.objects.visible_to(request.user).filter(follows=ladder),
    }


def featured(request: HttpRequest) -> dict[str, Any] | None:
    """The top of the newest ladder that is running, for the home page."""
    running = Tournament.objects.visible_to(request.user).filter(status=Tournament.Status.RUNNING)
    if not (ladder := running.listed().filter(season__isnull=False, results_held=False).first()):
        return None
    earlier = ranking.standings_before(ladder, ranking.usual_span(ladder))
    rows = ranking.rows_of(standings.entries_of(ladder), earlier)
    top = [row for row in rows[:_FEATURED] if row.rung]
    labelled(row.entry for row in top)
    return {
        **_overview(ladder, rows),
        "tournament": ladder,
        "rows": _with_bars(top, top),
        "is_open": participation.is_open(ladder, request.user),
    }


def entry_context(request: HttpRequest, ladder: Tournament, entry: Entry) -> dict[str, Any]:
    rows = ranking.rows_of(labelled(standings.entries_of(ladder)))
    stints = record.stints_of(entry)
    labels = {
        number: f"{Truncator(each.version.bot.name).chars(16)} v{each.version.number}"
        for number, each in enumerate(stints, 1)
    }
    choice = Choice.read(request, "version", "Version", labels, len(stints))
    stint = stints[choice.value - 1]
    before = record.rated_before(stint, stints)
    now, then = (record.against_rivals(each) if each else {} for each in (stint, before))
    met = [row for row in rows if row.entry.pk in now or row.entry.pk in then]
    rivals = [(row, now.get(row.entry.pk), then.get(row.entry.pk)) for row in met]
    return {
        **_overview(ladder, rows),
        "row": next(row for row in rows if row.entry == entry),
        "is_own": _is_own(request, entry),
        "is_open": participation.is_open(ladder, request.user),
        "chart": chart_of(stints, stint),
        "choice": choice,
        "stint": stint,
        "rung": ranking.rung_of(stint),
        "before": before,
        "change": record.change_from(before, stint),
        "tally": total(list(now.values())),
        "rivals": page_of(request, rivals, RIVALS_PER_PAGE, "rivals"),
        "losses": _losses(stint),
    }


def _overview(ladder: Tournament, rows: list[Row]) -> dict[str, Any]:
    return {
        "activity": activity_of(ladder),
        "bosses": ranking.bosses_of(rows),
        "ranked": sum(row.rung is not None for row in rows),
        "present": sum(row.entry.status == Entry.Status.ENTERED for row in rows),
    }


def _is_own(request: HttpRequest, entry: Entry) -> bool:
    """`entry` is from `standings.entries_of`."""
    return vars(entry)["username"] == request.user.get_username() and not entry.is_baseline


def _with_bars(shown: list[Row], field: list[Row]) -> list[tuple[Row, Bar | None]]:
    scale = Scale((row.entry.rating, row.entry.rating_margin) for row in field if row.rung)
    return [
        (row, scale.bar(row.entry.rating, row.entry.rating_margin) if row.rung else None)
        for row in shown
    ]


def _losses(stint: Stint) -> list[dict[str, Any]]:
    losses = record.worst_losses(stint)
    rivals = [match.version_a_id if side else match.version_b_id for match, side, _ in losses]
    labels = version_labels(rivals)
    return [
        {"game": game, "rival": labels[rival], "wins": match.wins[:: -1 if side else 1]}
        for (match, side, game), rival in zip(losses, rivals, strict=True)
    ]
