"""Example bots, seeding by hand, and one entry's code and forfeits."""

from functools import partial
from typing import NamedTuple

import msgspec
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from engine.botfile import BadBotFile, read_source
from engine.limits import Limits
from engine.sandbox import BotReport
from tournaments.admin.access import render_page
from tournaments.admin.forms.line_up import MAX_SEED, ExamplesForm, SeedsForm
from tournaments.admin.views.outcome import attempt, to_overview
from tournaments.models import BotSource, Entry, Game, Tournament
from tournaments.services import line_up

_FORFEITS_SHOWN = 10


class Forfeit(NamedTuple):
    game: Game
    error: str


@require_POST
def enter_examples(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = ExamplesForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Tick at least one of the example bots.")
        return to_overview(tournament)
    step = partial(line_up.enter_examples, tournament, form.cleaned_data["examples"])
    return attempt(request, tournament, step, "The example bots are entered.")


@require_POST
def save_seeds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SeedsForm(request.POST, tournament.entries.all())
    if not form.is_valid():
        messages.error(request, f"A seed is a whole number from 1 to {MAX_SEED:,}. None was saved.")
        return to_overview(tournament)
    step = partial(line_up.request_seeds, tournament, form.seeds())
    return attempt(request, tournament, step, "The seeding is saved.")


@require_safe
def show(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)
    forfeited = _forfeited_games(entry)
    return render_page(
        request,
        tournament,
        "admin/tournaments/tournament/entry.html",
        entry.name,
        entry=entry,
        forfeit_count=forfeited.count(),
        forfeits=[Forfeit(game, _losers_error(game)) for game in forfeited[:_FORFEITS_SHOWN]],
        **_code(entry),
    )


def _code(entry: Entry) -> dict[str, object]:
    try:
        return {"source": read_source(entry.version.load_file().content, Limits())}
    except BotSource.DoesNotExist:
        return {"is_erased": True}
    except BadBotFile:
        return {}


def _forfeited_games(entry: Entry) -> QuerySet[Game]:
    lost = Q(match__entry_a=entry, winner=1) | Q(match__entry_b=entry, winner=0)
    games = Game.objects.filter(lost, match__tournament=entry.tournament_id).exclude(fault="")
    return games.select_related("match").order_by("match__position", "number")


def _losers_error(game: Game) -> str:
    report = game.reports.filter(seat=int(game.side_of(0) == game.winner)).first()
    return msgspec.json.decode(report.body, type=BotReport).error if report else ""
