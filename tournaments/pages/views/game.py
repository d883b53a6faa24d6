from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from engine.match import mirror_of
from tournaments.models import Game
from tournaments.pages import previews
from tournaments.pages.caching import read_only, unless_held
from tournaments.pages.matchup import RELATED, Matchup, names_of, title_of
from tournaments.pages.replay.notes import notes_of
from tournaments.pages.replay.viewer import Note, Replay
from tournaments.services.catalog import access
from tournaments.web import security
from tournaments.web.downloads import attachment

#: What a game's page and its preview read.
_OF_TOURNAMENT = ("slug", "name", "is_public", "own_results_only", "results_held")


@security.page
@read_only
def show(request: HttpRequest, pk: int) -> HttpResponse:
    game = _visible(request, pk)
    names = names_of(game.match)
    reports = list(access.reports(request.user).filter(game=game).order_by("seat"))
    nearby, tournament = _nearby(game), game.match.tournament

    def build() -> HttpResponse:
        notes = [note for row in reports for note in notes_of(row, game.event_count - 1)]
        matchup = Matchup(names, title_of(game.match))
        context = {
            **_viewer(request, game, names, notes),
            "match": game.match,
            "matchup": matchup,
            "link_preview": previews.of_game(game, matchup),
            "nearby": nearby,
            "embed_url": request.build_absolute_uri(reverse("pages:game-embed", args=[pk])),
            "filename": _filename(game),
        }
        return render(request, "pages/game.html", context)

    place = tournament and [getattr(tournament, name) for name in _OF_TOURNAMENT]
    facts = game.seal, names, nearby, place, [row.seat for row in reports]
    return unless_held(request, facts, build)


@security.embeddable
@read_only
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    game = _visible(request, pk)
    names = names_of(game.match)

    def build() -> HttpResponse:
        return render(request, "replay/standalone.html", _viewer(request, game, names))

    return unless_held(request, (game.seal, names), build)


@security.page
@read_only
def log(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.visible_to(request.user), pk=pk)

    def build() -> HttpResponse:
        return attachment(game.load_log().dumps(), "application/jsonl", _filename(game))

    return unless_held(request, game.seal, build)


def _visible(request: HttpRequest, pk: int) -> Game:
    games = Game.objects.visible_to(request.user)
    return get_object_or_404(games.select_related(*(f"match__{name}" for name in RELATED)), pk=pk)


def _viewer(
    request: HttpRequest, game: Game, names: tuple[str, str], notes: Sequence[Note] = ()
) -> dict[str, object]:
    """`names` are by side. The log's own have no owners."""
    by_seat = names[game.side_of(0)], names[game.side_of(1)]
    return {
        "game": game,
        "replay": replace(Replay.of(game.load_log().events, notes), names=by_seat),
        "swapped": game.side_of(0) == 1,
        "page_url": request.build_absolute_uri(reverse("pages:game", args=[game.pk])),
    }


def _nearby(game: Game) -> dict[str, int | None]:
    """The ids of the games that this one links to."""
    number = game.number
    numbers = {"previous": number - 1, "next": number + 1, "mirror": mirror_of(number)}
    ids = dict(game.match.games.filter(number__in=numbers.values()).values_list("number", "pk"))
    return {name: ids.get(number) for name, number in numbers.items()}


def _filename(game: Game) -> str:
    return f"game-{game.pk}.jsonl"
