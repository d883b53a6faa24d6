"""The running order: which chapter a number means, for this visitor and at this moment."""

from django.db.models import Max, Min
from django.http import HttpRequest

from tournaments.formats import Format
from tournaments.formats.groups import Groups
from tournaments.models import Tournament
from tournaments.pages.show import ending, lobby, tables
from tournaments.pages.show.history import History
from tournaments.pages.show.rounds import Round
from tournaments.pages.show.scene import Chapter, Scene, notice

#: A league with more tournament rounds than this takes several of them to a chapter.
MOST_CHAPTERS = 16


def chapter(request: HttpRequest, tournament: Tournament, number: int) -> Chapter:
    if not tournament.started_at:
        if tournament.ended_at:
            return Chapter(0, [ending.cancelled()])
        return Chapter(0, [lobby.scene(request, tournament)], is_live=True)
    if tournament.holds_results_from(request.user):
        return Chapter(number, [lobby.holding(request, tournament)], is_live=True)
    if tournament.has_season:
        return _of_ladder(request, tournament, number)
    history = History(tournament, request.user)
    if not history.shows_all and not history.matches.exists():
        text = "Here each player sees only their own. Sign in to watch yours."
        return Chapter(number, [notice("Results", "The results are private", text)], is_live=True)
    if number == 0:
        return Chapter(0, [lobby.opening(request, tournament)], next=1)
    return _of_rounds(history, number)


def _of_ladder(request: HttpRequest, ladder: Tournament, number: int) -> Chapter:
    if not ladder.ended_at:
        return Chapter(0, [tables.ladder(request, ladder)], is_live=True)
    if number == 0:
        return Chapter(0, [lobby.opening(request, ladder)], next=1)
    scenes = [tables.ladder(request, ladder), ending.scene(History(ladder, request.user))]
    return Chapter(1, scenes, previous=0)


def _of_rounds(history: History, number: int) -> Chapter:
    format, rounds = history.format, history.rounds
    number = span_of(format, number)[0]
    previous = rounds.filter(round__lt=number).aggregate(round=Max("round"))["round"] or 0
    first = rounds.filter(round__gte=number).aggregate(round=Min("round"))["round"]
    if first is None and history.tournament.ended_at:
        number = span_of(format, previous)[-1] + 1 if previous else 1
        return Chapter(number, [ending.scene(history)], previous)
    span = span_of(format, first or number)
    last = rounds.filter(round__lte=span[-1]).aggregate(round=Max("round"))["round"]
    is_whole = history.tournament.ended_at or history.tournament.round >= span[-1]
    if first is None or not is_whole or not history.is_over(last):
        return Chapter(number, [_waiting(history.tournament)], previous, is_live=True)
    scenes = Round(history, range(first, last + 1), previous).scenes()
    return Chapter(span[0], scenes, previous, span[-1] + 1)


def span_of(format: Format, round: int) -> range:
    """The tournament rounds of this one's chapter. A league's last one is always alone."""
    league = 0 if format.layout() else format.planned_rounds
    if isinstance(format, Groups):
        league = format.group_rounds
    if round >= league:
        return range(round, round + 1)
    stride = -(-(league - 1) // (MOST_CHAPTERS - 1))
    first = round - (round - 1) % stride
    return range(first, min(first + stride, league))


def _waiting(tournament: Tournament) -> Scene:
    if tournament.status == Tournament.Status.PAUSED:
        return notice("Interval", "The games are paused", "The show goes on when they do.")
    return notice("Interval", "Waiting for the next round", "It appears here once it is played.")
