"""Picks up whatever a crash or a lost message left lying."""

import logging

from tournaments.services import matches, wake

logger = logging.getLogger(__name__)


def sweep() -> None:
    for match_id in matches.without_jobs().values_list("pk", flat=True):
        try:
            matches.settle(match_id)
        except Exception:
            # One broken tournament mustn't stop the others.
            logger.exception("Can't settle match %s.", match_id)
    wake.idle_workers()
