"""What a worker does with a job."""

import logging
import traceback
from time import monotonic

from django.db import close_old_connections, transaction

from engine.match import deal_of, games_of
from tournaments.models import Job, Match
from tournaments.services import games, matches, queue, trials

#: After this long a job stores what it has, so that slow bots can't hold a worker.
TIME_SLICE_SECONDS = 1.0

logger = logging.getLogger(__name__)


def run_next(worker: str) -> bool:
    """Claim one job and run it. Returns whether there was one."""
    job = queue.claim(worker)
    if job is None:
        return False
    started = monotonic()
    try:
        run(job)
    except Exception:
        error = traceback.format_exc()
        if not transaction.get_connection().in_atomic_block:
            close_old_connections()
        queue.fail(job, error)
        logger.error("%s failed on attempt %d:\n%s", queue.describe(job), job.attempts, error)
    queue.charge(job, monotonic() - started)
    return True


def run(job: Job) -> None:
    """Play a job's deals and store them. Running it twice stores them once."""
    if job.trial:
        trials.run(job, job.trial, TIME_SLICE_SECONDS)
    elif job.match:
        _run_match(job, job.match)


def _run_match(job: Job, planned: Match) -> None:
    sealed = _play_slice(job, planned)
    with transaction.atomic():
        match = matches.lock(planned.pk)
        if match is None or not queue.still_due(job).exists():
            logger.info("%s is no longer due.", queue.describe(job))
            return
        games.store(match, sealed)
        queue.complete(job, deal_of(sealed[-1].row.number))
    logger.info("%s stored %d games.", queue.describe(job), len(sealed))
    matches.settle(planned.pk)


def _play_slice(job: Job, match: Match) -> list[games.SealedGame]:
    numbers = range(games_of(job.first_deal)[0], games_of(job.last_deal)[1] + 1)
    played, sealed = games.play(match, numbers), []
    deadline = monotonic() + TIME_SLICE_SECONDS
    for game in played:
        sealed.append(games.seal(match, game))
        if game.number % 2 == 0 and monotonic() > deadline:
            break
    return sealed
