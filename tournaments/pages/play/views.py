import re
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from itertools import pairwise
from secrets import token_urlsafe
from time import monotonic
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.live.game import BOT
from engine.live.script import follow
from tournaments.config.gateway import ARRIVED
from tournaments.errors import Refused
from tournaments.models import VisitorGame
from tournaments.pages import previews
from tournaments.pages.caching import read_only, unless_held
from tournaments.pages.play.state import choices_of, state_of
from tournaments.pages.replay.viewer import Replay
from tournaments.services.live import games, moves, opponents, stored
from tournaments.services.people import throttles
from tournaments.web import security
from tournaments.web.downloads import attachment

#: Says whose a game is. It isn't the session, so a game is tied to no account.
COOKIE = "visitor"
_COOKIE_SECONDS = 24 * 60 * 60
_MAX_BODY_BYTES = 1000


class _Choice(msgspec.Struct, forbid_unknown_fields=True):
    opponent: str
    speed: str


_read_choice: Callable[[bytes], _Choice] = msgspec.json.Decoder(_Choice).decode
_read_move: Callable[[bytes], moves.Move] = msgspec.json.Decoder(moves.Move).decode


def _while_open(view: security.View) -> security.View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if settings.SPIT_PLAY_CLOSED:
            raise Http404
        return view(request, **arguments)

    return security.page(never_cache(require_safe(guarded)))


def _for_scripts(view: security.View) -> security.View:
    """Every refusal is JSON."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if settings.SPIT_PLAY_CLOSED:
            return _error(404, Refused("play_closed", "Playing is switched off on this site."))
        if len(request.body) > _MAX_BODY_BYTES:
            return _error(413, Refused("too_large", f"Send at most {_MAX_BODY_BYTES} bytes."))
        try:
            return view(request, **arguments)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            return _error(400, Refused("bad_request", f"That can't be read: {error}"))
        except VisitorGame.DoesNotExist:
            return _error(404, Refused("no_such_game", "This browser has no such game."))
        except throttles.Throttled as refusal:
            return _error(429, refusal, retry_after=refusal.retry_after)
        except opponents.Busy as refusal:
            return _error(503, refusal, retry_after=1)
        except Refused as refusal:
            return _error(409, refusal)

    return security.page(never_cache(require_POST(guarded)))


@_while_open
def lobby(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("opponent", "")
    offered = opponents.offered_to(request.user, wanted)
    choices = {"opponent": [o.id for o in offered], "speed": [s.id for s in opponents.SPEEDS]}
    context = {
        "opponents": offered,
        "is_unavailable": wanted and wanted not in choices["opponent"],
        "too_heavy": opponents.too_heavy_of(request.user),
        "most_fuel": opponents.QUICK_DECISION_FUEL,
        "most_load_fuel": opponents.QUICK_LOAD_FUEL,
        "most_bytes": opponents.LIMITS.bundle_bytes,
        "speeds": opponents.SPEEDS,
        "chosen": {
            name: request.GET[name] if request.GET.get(name) in ids else ids[0]
            for name, ids in choices.items()
        },
        "current": games.in_play().filter(visitor=_visitor(request)).first(),
    }
    return render(request, "play/lobby.html", context)


@_for_scripts
def start(request: HttpRequest) -> HttpResponse:
    choice = _read_choice(request.body)
    token = request.COOKIES.get(COOKIE, "")
    if not re.fullmatch(r"[\w-]{43}", token, re.ASCII):
        token = token_urlsafe(32)
    address = throttles.address_key(request)
    game = games.start(request.user, _hash(token), address, choice.opponent, choice.speed)
    response = _json(201, {"id": str(game.pk)})
    response.set_cookie(
        COOKIE,
        token,
        max_age=_COOKIE_SECONDS,
        path=reverse("pages:play"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@security.page
@never_cache
@require_safe
def table(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(VisitorGame, pk=pk)
    if settings.SPIT_PLAY_CLOSED or game.visitor != _visitor(request):
        if game.is_sealed:
            return redirect("pages:play-replay", pk)
        raise Http404
    context = {
        "act_url": reverse("pages:play-act", args=[pk]),
        "places": Replay.places,
        "faces": Replay.faces,
        "steps_up": list(pairwise(opponents.SPEEDS)),
    }
    return render(request, "play/game.html", context)


@_for_scripts
def act(request: HttpRequest, pk: UUID) -> HttpResponse:
    move = _read_move(request.body)
    game = stored.read(pk, visitor=_visitor(request))
    waited = monotonic() - request.META[ARRIVED] if ARRIVED in request.META else 0
    outlook = moves.make(game, move, int(1000 * waited))
    state = state_of(outlook)
    return _error(409, outlook.refusal, state=state) if outlook.refusal else _json(200, state)


@security.page
@read_only
def replay(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = _finished(pk)

    def build() -> HttpResponse:
        events = game.load_log().events
        live, _ = follow(events)
        choices = choices_of(game, live)
        speed = next(each for each in opponents.SPEEDS if each.id == choices["speed"])
        bot = live.start.bots[BOT].name
        context = {
            "game": game,
            "link_preview": previews.of_persons_game(bot, speed.name, live.table.round),
            "replay": Replay.of(events),
            "speed": speed,
            "again": urlencode(choices),
            "page_url": request.build_absolute_uri(request.path),
            "filename": _filename(game),
        }
        return render(request, "play/replay.html", context)

    return unless_held(request, (game.head, settings.SPIT_PLAY_CLOSED), build)


@security.page
@read_only
def log(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = _finished(pk)
    return attachment(game.load_log().dumps(), "application/jsonl", _filename(game))


def _finished(pk: UUID) -> VisitorGame:
    return get_object_or_404(VisitorGame, pk=pk, expires=None)


def _filename(game: VisitorGame) -> str:
    return f"play-{game.pk.hex[:8]}.jsonl"


def _visitor(request: HttpRequest) -> str:
    return _hash(request.COOKIES.get(COOKIE, ""))


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _json(status: int, body: dict[str, Any]) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), "application/json", status)


def _error(status: int, refusal: Refused, retry_after: int = 0, **more: Any) -> HttpResponse:
    response = _json(status, {"error": {"code": refusal.code, "message": refusal.message}, **more})
    if retry_after:
        response.headers["Retry-After"] = str(retry_after)
    return response
