"""Does what is due by the clock, and picks up whatever a crash or a lost message left lying."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from tournaments.models import Tournament
from tournaments.services import matches, ratings, schedule, wake

T = TypeVar("T")

logger = logging.getLogger(__name__)


def sweep() -> None:
    _each(schedule.due(), schedule.carry_out)
    _each(matches.without_jobs().values_list("pk", flat=True), matches.settle)
    wake.idle_workers()
    _each(Tournament.objects.filter(ratings_stale=True), ratings.refresh)


def _each(items: Iterable[T], step: Callable[[T], None]) -> None:
    for item in items:
        try:
            step(item)
        except Exception:
            # One broken tournament mustn't stop the others.
            logger.exception("%s.%s failed for %s.", step.__module__, step.__name__, item)
