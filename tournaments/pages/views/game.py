from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from engine.match import mirror_of
from tournaments.models import Game
from tournaments.pages import security
from tournaments.pages.caching import read_only
from tournaments.pages.matchup import RELATED, Matchup
from tournaments.pages.replay.viewer import Replay


@security.page
@read_only
def show(request: HttpRequest, pk: int) -> HttpResponse:
    games = Game.objects.visible_to(request.user)
    game = get_object_or_404(games.select_related(*(f"match__{name}" for name in RELATED)), pk=pk)
    context = {
        **_viewer(request, game),
        "match": game.match,
        "matchup": Matchup.of(game.match),
        "nearby": _nearby(game),
        "embed_url": request.build_absolute_uri(reverse("pages:game-embed", args=[pk])),
        "filename": _filename(game),
    }
    return render(request, "pages/game.html", context)


@security.embeddable
@read_only
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.visible_to(request.user), pk=pk)
    return render(request, "replay/standalone.html", _viewer(request, game))


@security.page
@read_only
def log(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.visible_to(request.user), pk=pk)
    headers = {"Content-Disposition": content_disposition_header(True, _filename(game))}
    return HttpResponse(game.load_log().dumps(), content_type="application/jsonl", headers=headers)


def _viewer(request: HttpRequest, game: Game) -> dict[str, object]:
    return {
        "game": game,
        "replay": Replay.of(game.load_log().events),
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
