"""The Celery task, and the heartbeat that tells the site that a worker is running."""

import logging
import os
import socket
import threading
from time import monotonic
from typing import Any

from celery import signals
from django.db import Error, connection
from django.utils import timezone

from engine.sandbox import Runtime
from tournaments.config.celery import app
from tournaments.errors import Refused
from tournaments.models import Worker
from tournaments.models.job import HEARTBEAT
from tournaments.services import keys, runner, runtimes, wake

#: A task hands over to a new message after this long, so that a worker can stop promptly.
TASK_SECONDS = 3.0

logger = logging.getLogger(__name__)
_stopping = threading.Event()


def _process_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


@app.task(name=wake.WORK_TASK)
def work() -> None:
    """Run jobs until there are none."""
    deadline = monotonic() + TASK_SECONDS
    while runner.run_next(_process_name()):
        if monotonic() > deadline:
            wake.send()
            return


@signals.worker_init.connect
def _require_the_key(**kwargs: Any) -> None:
    # Celery logs an ordinary exception from a signal's handler, and carries on.
    try:
        keys.signing_key()
    except (Refused, Error) as error:
        raise SystemExit(f"The worker can't start. {error}") from None


@signals.worker_init.connect
def _prepare_runtime(**kwargs: Any) -> None:
    """Build and compile before the pool forks, and before any lease is ticking."""
    runtimes.publish(Runtime.local())
    runtimes.load(runtimes.current().sha256)
    connection.close()


@signals.worker_ready.connect
def _start_heartbeat(sender: Any, **kwargs: Any) -> None:
    threading.Thread(target=_beat, args=[sender.controller.concurrency], daemon=True).start()


def _beat(processes: int) -> None:
    while not _stopping.is_set():
        try:
            beat = {"processes": processes, "seen_at": timezone.now()}
            if Worker.objects.update_or_create(name=_process_name(), defaults=beat)[1]:
                wake.idle_workers()
        except Error as error:
            logger.warning("Can't record the heartbeat (%s).", error)
            connection.close()
        _stopping.wait(HEARTBEAT.total_seconds())


@signals.worker_shutdown.connect
def _stop_heartbeat(**kwargs: Any) -> None:
    _stopping.set()
    Worker.objects.filter(name=_process_name()).delete()
