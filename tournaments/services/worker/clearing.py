"""Clears away what would otherwise only grow."""

from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from engine.sandbox import bot_cache
from tournaments.models import BotSource, BotVersion, Delivery, Email
from tournaments.models.job import SKEW

#: Few enough rows that no other writer waits long for SQLite's lock.
_BATCH = 500
EVERY_SECONDS = 60
OUTBOX_LIFE = timedelta(days=30)


def clear_sessions() -> None:
    _delete(Session.objects.filter(expire_date__lt=timezone.now()))


def clear_outboxes() -> None:
    """A tournament's emails stay, since they say who has been told what."""
    long_ago = timezone.now() - OUTBOX_LIFE
    _delete(Delivery.objects.unheld().filter(created_at__lt=long_ago))
    _delete(Email.objects.filter(created_at__lt=long_ago, tournament=None))


def _delete(expired: QuerySet[Any]) -> None:
    while keys := list(expired.values_list("pk", flat=True)[:_BATCH]):
        expired.filter(pk__in=keys).delete()


def shorten_lock_outs() -> None:
    """Setting the clock back would lengthen them by as much."""
    now = timezone.now()
    AccessAttempt.objects.filter(attempt_time__gt=now + SKEW).update(attempt_time=now)


def clear_compiled_bots() -> None:
    """On this machine, so every worker calls it. Bots whose files were erased go first."""
    cached = bot_cache.hashes()
    # The cache is shared with other sites and with `spit play`, so an unknown bot isn't erased.
    erased = BotVersion.objects.exclude(Exists(BotSource.objects.filter(pk=OuterRef("sha256"))))
    batches = (cached[start : start + _BATCH] for start in range(0, len(cached), _BATCH))
    hashes = erased.values_list("sha256", flat=True)
    bot_cache.remove({each for batch in batches for each in hashes.filter(sha256__in=batch)})
    bot_cache.trim()
