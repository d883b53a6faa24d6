"""Finding one match among thousands, to watch it or overrule it."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.admin.access import render_page
from tournaments.models import Match, Tournament

_PER_PAGE = 50
_MAX_WORDS = 12


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    round = forms.IntegerField(required=False, min_value=1, max_value=10**6)
    entry = forms.IntegerField(required=False, min_value=1, max_value=10**9)


@require_safe
def search(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SearchForm(request.GET)
    played = tournament.matches.exclude(games_planned=0).select_related("entry_a", "entry_b")
    found = _narrowed(tournament, played, **form.cleaned_data) if form.is_valid() else played.none()
    return render_page(
        request,
        tournament,
        "admin/tournaments/tournament/matches.html",
        "Matches",
        form=form,
        page=Paginator(found.order_by("-round", "position"), _PER_PAGE).get_page(
            request.GET.get("page")
        ),
    )


def _narrowed(
    tournament: Tournament, matches: QuerySet[Match], q: str, round: int | None, entry: int | None
) -> QuerySet[Match]:
    """Every word must be in the name of one of the two bots or their players."""
    if round:
        matches = matches.filter(round=round)
    if entry:
        matches = matches.filter(Q(entry_a__number=entry) | Q(entry_b__number=entry))
    # Compared here, because SQLite ignores case only in ASCII.
    names = list(
        tournament.entries.values_list("pk", "name", "version__bot__owner__user__username")
    )
    for word in q.casefold().split()[:_MAX_WORDS]:
        if word not in ("v", "vs"):
            named = [pk for pk, bot, player in names if word in f"{bot} {player or ''}".casefold()]
            matches = matches.filter(Q(entry_a__in=named) | Q(entry_b__in=named))
    return matches
