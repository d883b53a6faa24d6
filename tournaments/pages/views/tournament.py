from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tournaments.models import Tournament
from tournaments.pages import security
from tournaments.pages.bracket import Drawing
from tournaments.pages.caching import read_only
from tournaments.pages.rulings import rulings_of


@security.page
@read_only
def show(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.visible_to(request.user), slug=slug)
    entries = list(tournament.entries.select_related("version__bot__owner__user"))
    matches = tournament.matches.defer("seed", "limits_data")
    format = tournament.settings.format_for(len(entries))
    slots = format.layout() if tournament.started_at else []
    finished = tournament.status == Tournament.Status.FINISHED
    context = {
        "tournament": tournament,
        "format": format,
        "entries": entries,
        "winners": [entry for entry in entries if finished and entry.place == 1],
        "sections": Drawing(slots, entries, matches).sections(),
        "games_played": sum(match.games_played for match in matches),
        "rulings": rulings_of(tournament, entries),
    }
    return render(request, "pages/tournament.html", context)
