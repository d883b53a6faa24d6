"""What stands in for a tournament's pages while its results are held back.

They are pages of their own, so that a part added to the usual ones can't give a result away.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.models import Entry, Tournament
from tournaments.models.entry import labelled
from tournaments.pages import previews, standings
from tournaments.services.organizing import extensions, participation
from tournaments.web import own_results
from tournaments.web.paging import page_of, search_of

ENTRIES_PER_PAGE = 32


def tournament_page(
    request: HttpRequest, tournament: Tournament, announcements: object
) -> HttpResponse:
    field = tournament.entries.filter(is_baseline=False)
    count = (field if tournament.settings.is_gauntlet else tournament.entries).count()
    seen = own_results.entries_for(request.user, tournament)
    entries, search = labelled(standings.entries_of(tournament) & seen), search_of(request)
    until = extensions.held_by(request.user).get(tournament.pk) if tournament.takes_bots else None
    context: dict[str, Any] = {
        "tournament": tournament,
        "format": tournament.load_format(),
        "entry_count": count,
        "places_taken": field.filter(status=Entry.Status.ENTERED).count(),
        "announcements": announcements,
        "search": search,
        "page": page_of(request, standings.matching(entries, search), ENTRIES_PER_PAGE),
        "head": own_results.head_for(request.user, tournament),
        "extended_until": until,
        "is_open": bool(until) or participation.is_open(tournament),
        "live": True,
        "link_preview": previews.of_tournament(tournament, count),
    }
    return render(request, "pages/held/tournament.html", context)


def entry_page(request: HttpRequest, tournament: Tournament, entry: Entry) -> HttpResponse:
    context = {"tournament": tournament, "entry": entry, "live": True}
    return render(request, "pages/held/entry.html", context)
