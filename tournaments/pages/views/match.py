from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from engine.match import deal_of
from engine.score import Score
from tournaments.models import Game, Match
from tournaments.models.match import CALLED_OFF
from tournaments.pages import previews
from tournaments.pages.caching import read_only
from tournaments.pages.lead_chart import chart_of
from tournaments.pages.matchup import RELATED, Matchup
from tournaments.web import security
from tournaments.web.paging import page_of
from tournaments.web.rulings import Ruling, rulings_of

#: Even, and games are stored a deal at a time, so no page splits a pair.
GAMES_PER_PAGE = 120


class Result(NamedTuple):
    game: Game
    #: The winner's name. Empty for a draw.
    winner: str


class Deal(NamedTuple):
    number: int
    results: list[Result]
    #: The side that won it from both seats, if one did.
    swept_by: int | None


class Luck(NamedTuple):
    """The leader's share of the games and its 95% interval, in percent."""

    name: str
    rate: float
    low: float
    high: float
    beyond_luck: bool


@security.page
@read_only
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    matches = Match.objects.visible_to(request.user)
    match = get_object_or_404(matches.select_related(*RELATED, "version_a", "version_b"), pk=pk)
    matchup, games = Matchup.of(match), match.games.order_by("number")
    page = page_of(request, games, GAMES_PER_PAGE)
    results = list(games.values_list("number", "winner"))
    called_off = match.how == Match.How.RULING and matches.filter(CALLED_OFF, pk=pk).exists()
    context = {
        "match": match,
        "matchup": matchup,
        "sides": list(zip(matchup.names, match.entries, match.versions, match.wins, strict=True)),
        "luck": _luck(match.score_of(results), matchup),
        "chart": None if match.kind == Match.Kind.TRIAL else chart_of(results, match.lead),
        "page": page,
        "deals": _deals(_result(game, matchup) for game in page),
        "highlights": {title: _result(game, matchup) for title, game in _highlights(match).items()},
        "called_off": called_off,
        "rulings": _rulings(match, called_off),
        "link_preview": previews.of_match(match, matchup, called_off),
        "live": match.status == Match.Status.PLAYING,
    }
    return render(request, "pages/match.html", context)


def _luck(score: Score, matchup: Matchup) -> Luck | None:
    if not score.deals:
        return None
    leader, (low, high) = score.leader or 0, score.interval
    shares = (1 - score.rate, 1 - high, 1 - low) if leader else (score.rate, low, high)
    rate, low, high = (100 * share for share in shares)
    return Luck(matchup.names[leader], rate, low, high, score.stronger is not None)


def _result(game: Game, matchup: Matchup) -> Result:
    return Result(game, "" if game.winner is None else matchup.names[game.winner])


def _deals(results: Iterable[Result]) -> list[Deal]:
    pairs = groupby(results, lambda result: deal_of(result.game.number))
    return [_deal(number, list(pair)) for number, pair in pairs]


def _deal(number: int, pair: list[Result]) -> Deal:
    winners = {result.game.winner for result in pair}
    return Deal(number, pair, winners.pop() if len(winners) == 1 else None)


def _highlights(match: Match) -> dict[str, Game]:
    games = match.games.filter(reason="no_cards")
    picks = {
        "comeback": games.filter(comeback__gt=0).order_by("-comeback", "number").first(),
        "closest": games.order_by("margin", "number").first(),
        "longest": games.order_by("-duration", "number").first(),
    }
    return {title: game for title, game in picks.items() if game}


def _rulings(match: Match, called_off: bool) -> list[Ruling]:
    if match.tournament is None or match.how not in (Match.How.RULING, Match.How.VOID):
        return []
    rulings = rulings_of(match.tournament, match.tournament.entries.all())
    if called_off:
        return rulings[-1:]  # No ruling can follow a cancellation.
    return [each for each in rulings if each.match_id == match.pk or match.key in each.voids]
