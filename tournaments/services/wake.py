"""Waking workers. A message carries nothing, so one that is lost or doubled does no harm."""

import logging

from django.db import transaction
from kombu.exceptions import OperationalError

from tournaments.config.celery import app
from tournaments.models import Job, Worker

WORK_TASK = "tournaments.work"

logger = logging.getLogger(__name__)


def send(count: int = 1) -> None:
    try:
        for _ in range(count):
            app.send_task(WORK_TASK, retry=False)
    except (OperationalError, OSError) as error:
        logger.warning("Can't reach the broker (%s). The sweeper will try again.", error)


def idle_workers() -> int:
    """Wake as many idle worker processes as there are jobs for, and return how many."""
    idle = Worker.objects.alive().capacity() - Job.objects.leased().count()
    count = Job.objects.claimable()[: max(idle, 0)].count()
    send(count)
    return count


def on_commit() -> None:
    transaction.on_commit(idle_workers, robust=True)
