from django.core.paginator import Paginator
from django.db.models import Case, Count, Prefetch, QuerySet, Value, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.formats import FORMATS
from tournaments.models import Entry, Game, Tournament
from tournaments.pages import security
from tournaments.pages.caching import read_only

PER_PAGE = 24
_GROUPS = ("Running", "Upcoming", "Finished")


@security.page
@read_only
def show(request: HttpRequest) -> HttpResponse:
    tournaments = _listed(Tournament.objects.visible_to(request.user))
    page = Paginator(tournaments, PER_PAGE).get_page(request.GET.get("page"))
    games = Game.objects.visible_to(request.user).filter(match__tournament__isnull=False)
    context = {
        "page": page,
        "cards": [_card(tournament) for tournament in page],
        "latest_game": games.order_by("-pk").values_list("pk", flat=True).first(),
    }
    return render(request, "pages/home.html", context)


def _listed(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    group = Case(
        When(status__in=Tournament.UNDER_WAY, then=Value(0)),
        When(status__in=Tournament.OVER, then=Value(2)),
        default=Value(1),
    )
    winners = Entry.objects.filter(place=1, tournament__status=Tournament.Status.FINISHED)
    return (
        tournaments.annotate(group=group, entry_count=Count("entries"))
        .prefetch_related(Prefetch("entries", winners, to_attr="winners"))
        .order_by("group", "-pk")
    )


def _card(tournament: Tournament) -> dict[str, object]:
    return {
        "tournament": tournament,
        "group": _GROUPS[vars(tournament)["group"]],
        "format": FORMATS[tournament.settings.format].title,
    }
