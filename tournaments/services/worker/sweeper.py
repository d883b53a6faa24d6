"""Does what is due by the clock, and picks up whatever a crash or a lost message left lying."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from tournaments.models import Match, Player, Tournament, WaitingUpload
from tournaments.services.db import disk
from tournaments.services.jobs import heartbeats, queue, stalls, wake
from tournaments.services.live import games as live_games
from tournaments.services.organizing import erasure, schedule, waiting_uploads
from tournaments.services.people import usernames
from tournaments.services.play import matches, seasons
from tournaments.services.store import ratings
from tournaments.services.worker import clearing

T = TypeVar("T")

logger = logging.getLogger(__name__)


def sweep() -> None:
    keep_time()
    fit_ratings()
    tidy()


def keep_time() -> None:
    """All but the ratings and the tidying, which may take long."""
    heartbeats.of_sweeper()
    heartbeats.forget_the_dead()
    wake.workers()
    _each(schedule.due(), schedule.carry_out, _tournament)
    _each(matches.without_jobs().filter(tournament__season=None), _settle, queue.describe_match)
    _each(seasons.restless(), matches.tend, _tournament)
    _each(waiting_uploads.due(), waiting_uploads.carry_out, _upload)
    _each(erasure.unfinished(), erasure.finish, _player)
    _each(live_games.overdue(), live_games.expire, str)


def fit_ratings() -> None:
    _each(Tournament.objects.filter(ratings_stale=True), ratings.refresh, _tournament)


def tidy() -> None:
    _warn()
    clearing.clear_sessions()
    clearing.clear_outboxes()
    live_games.forget_the_oldest()
    clearing.shorten_lock_outs()
    usernames.index_the_rest()


def _warn() -> None:
    if disk.is_full():
        logger.error("The database's disk is full. No games are played until it has room.")
    elif disk.is_low():
        logger.warning("The database's disk is nearly full. Uploads and practice are refused.")
    elif count := stalls.stalled().count():
        logger.error("Jobs are waiting (%d), and nothing is being stored.", count)


def _each(items: Iterable[T], step: Callable[[T], None], name: Callable[[T], str]) -> None:
    for item in items:
        try:
            step(item)
        except Exception:
            # One broken tournament mustn't stop the others.
            logger.exception("%s: %s.%s failed.", name(item), step.__module__, step.__name__)


def _settle(match: Match) -> None:
    matches.settle(match.pk)


def _tournament(tournament: Tournament) -> str:
    return f"tournament {tournament.slug}"


def _player(player: Player) -> str:
    return f"former player {player.pk}"


def _upload(waiting: WaitingUpload) -> str:
    return f"version {waiting.pk}"
