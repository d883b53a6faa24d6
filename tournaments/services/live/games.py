"""Starting visitors' games, ending them from outside, and keeping their number within bounds."""

from contextlib import suppress
from datetime import timedelta
from secrets import token_hex
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from engine.events import Leaving
from engine.live.game import Leave, LiveGame, Terms, start_game
from engine.live.script import LoggedBot, follow
from tournaments.errors import Refused
from tournaments.models import VisitorGame
from tournaments.models.player import Visitor
from tournaments.services.db import disk, locks
from tournaments.services.live import clock, opponents, stored
from tournaments.services.people import throttles
from tournaments.services.store import keys

#: With `clock.LONGEST`, it bounds a game's disk and what a request has to replay.
MAX_EVENTS = 3000
_DELETED_AT_ONCE = 500


def new_seed() -> str:
    return token_hex(32)


def in_play() -> QuerySet[VisitorGame]:
    return VisitorGame.objects.filter(expires__isnull=False)


def start(user: Visitor, visitor: str, address: str, opponent: str, speed: str) -> VisitorGame:
    """`visitor` and `address` are opaque names. The visitor gives up a game that is in play."""
    delays = {each.id: each.delay for each in opponents.SPEEDS}
    if speed not in delays:
        raise Refused("no_such_speed", f"The speeds are {', '.join(delays)}.")
    version = opponents.find(user, opponent)
    disk.require_room("new games")
    keys.signing_key()  # A game that couldn't be sealed mustn't begin.
    terms = Terms(delays[speed], opponents.GAME_FUEL)
    opening = start_game(new_seed(), version.identity, terms, **opponents.conditions())
    with transaction.atomic():
        locks.hold("visitors' games")
        throttles.spend(_rate(), address)
        for pk in in_play().filter(visitor=visitor).values_list("pk", flat=True):
            end(pk, "resigned")
        _require_a_table(address)
        now = clock.now()
        row = VisitorGame.objects.create(
            version=version, started=now, expires=now + clock.IDLE, visitor=visitor, address=address
        )
        stored.append(stored.Stored(row, []), LiveGame(opening, LoggedBot([opening])).events)
    return row


def _rate() -> throttles.Rate:
    limit, unit = settings.SPIT_PLAY_GAMES_PER_HOUR, "games an hour from one address"
    return throttles.Rate("too_many_games", limit, timedelta(hours=1), unit)


def _require_a_table(address: str) -> None:
    """One address gets half of them, so that it can't keep everyone else out."""
    tables = settings.SPIT_PLAY_TABLES
    if in_play().count() >= tables or 2 * in_play().filter(address=address).count() >= tables:
        raise opponents.Busy("no_free_table", "Every table is taken. Try again in a few minutes.")


def end(pk: UUID, reason: Leaving) -> None:
    """End a game at its last stored event, which needs no bot. One that is over stays as it is."""
    while not (game := stored.read(pk)).row.is_sealed:
        live, _ = follow(game.events)
        live.act(Leave(live.now, reason))
        with suppress(stored.Overtaken):
            stored.append(game, live.events)


def reason_to_end(row: VisitorGame, now: int) -> Leaving | None:
    if row.expires is None:
        return None
    is_set_back = now < max(row.started, row.expires - clock.IDLE) - clock.SET_BACK
    if is_set_back or row.event_count >= MAX_EVENTS:
        return "stopped"
    if now < row.expires:
        return None
    return "stopped" if row.expires >= row.started + clock.LONGEST else "abandoned"


def overdue() -> QuerySet[VisitorGame]:
    now = clock.now()
    return in_play().filter(Q(expires__lte=now) | Q(expires__gt=now + clock.IDLE + clock.SET_BACK))


def expire(row: VisitorGame) -> None:
    if reason := reason_to_end(row, clock.now()):
        end(row.pk, reason)


def forget_the_oldest() -> None:
    finished = VisitorGame.objects.filter(expires=None).order_by("-started")
    kept = settings.SPIT_PLAY_GAMES_KEPT
    while pks := list(finished.values_list("pk", flat=True)[kept : kept + _DELETED_AT_ONCE]):
        VisitorGame.objects.filter(pk__in=pks).delete()
