"""The home page, and the list of all tournaments."""

from collections.abc import Iterable

from django.db.models import Case, Count, Prefetch, QuerySet, Value, When, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.formats import FORMATS
from tournaments.models import Entry, Game, Rating, Tournament
from tournaments.models.entry import labelled
from tournaments.pages.caching import read_only
from tournaments.pages.ladder.views import featured
from tournaments.pages.views import leaderboard
from tournaments.services.db.search import containing
from tournaments.services.organizing import participation
from tournaments.web import security
from tournaments.web.paging import page_of, search_of
from tournaments.web.rounds import round_names

PER_PAGE = 24
_ON_HOME = 6
_LEADERS = 10
_GROUPS = ("Running", "Upcoming", "Finished")
_GROUP = Case(
    When(status__in=Tournament.UNDER_WAY, then=Value(0)),
    When(status__in=Tournament.OVER, then=Value(2)),
    default=Value(1),
)


@security.page
@read_only
def show(request: HttpRequest) -> HttpResponse:
    visible = Tournament.objects.visible_to(request.user).listed()
    in_group = Window(RowNumber(), partition_by=_GROUP, order_by="-pk")
    newest = visible.annotate(row=in_group).filter(row__lte=_ON_HOME)
    games = Game.objects.visible_to(request.user).filter(match__tournament__is_hidden=False)
    played_out = games.filter(reason="no_cards")
    context = {
        "cards": _cards(_listed(visible.filter(pk__in=list(newest.values_list("pk", flat=True))))),
        "latest_game": played_out.order_by("-pk").values_list("pk", flat=True).first(),
        "ladder": featured(request),
        "leaders": leaderboard.with_bars(Rating.objects.leaderboard()[:_LEADERS]),
    }
    return render(request, "pages/home.html", context)


@security.page
@read_only
def tournaments(request: HttpRequest) -> HttpResponse:
    search = search_of(request)
    found = Tournament.objects.visible_to(request.user).listed().filter(containing(search, "name"))
    page = page_of(request, _listed(found), PER_PAGE)
    context = {"page": page, "search": search, "cards": _cards(page)}
    return render(request, "pages/tournaments.html", context)


def _listed(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    winners = Entry.objects.winners().filter(tournament__results_held=False)
    return (
        tournaments.annotate(group=_GROUP, entry_count=Count("entries"))
        .prefetch_related(Prefetch("entries", winners, to_attr="winners"))
        .order_by("group", "-pk")
    )


def _cards(tournaments: Iterable[Tournament]) -> list[dict[str, object]]:
    tournaments = list(tournaments)
    labelled(winner for tournament in tournaments for winner in vars(tournament)["winners"])
    return [
        {
            "tournament": tournament,
            "group": _GROUPS[vars(tournament)["group"]],
            "format": FORMATS[tournament.settings.format].title,
            "round": _round(tournament),
        }
        for tournament in tournaments
    ]


def _round(tournament: Tournament) -> str:
    if tournament.status not in Tournament.UNDER_WAY or tournament.results_held:
        return ""
    if tournament.settings.is_ladder:
        return "Enter at any time" if participation.is_open(tournament) else "Final placing"
    names = round_names(tournament.settings, vars(tournament)["entry_count"])
    return names.of_round(tournament.round)
