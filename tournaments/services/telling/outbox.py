"""Taking, retrying and giving up on what waits to be sent. No lock is held during an attempt."""

from datetime import datetime, timedelta
from random import uniform
from typing import Any

from django.db.models import Q
from django.utils import timezone

from tournaments.models.outgoing import Outgoing, OutgoingQuerySet, Row

Status = Outgoing.Status

#: After each failure. They add up to four and a half days, about as long as mail servers try.
WAITS = (
    timedelta(seconds=10),
    *(timedelta(minutes=minutes) for minutes in (5, 30)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 18, 24, 24, 24)),
)
#: A time that is further ahead than this dates from before the clock was set back.
HORIZON = timedelta(hours=30)


def due(rows: OutgoingQuerySet[Row]) -> OutgoingQuerySet[Row]:
    now = timezone.now()
    is_time = Q(due_at__lte=now) | Q(due_at__gt=now + HORIZON)
    return rows.waiting().unheld().filter(is_time).order_by("pk")


def take(row: Outgoing, seconds: float) -> bool:
    """Whether this attempt is ours. If we die, another may begin after `seconds`."""
    lease = timezone.now() + min(timedelta(seconds=seconds), HORIZON)
    return _change(row, attempts=row.attempts + 1, due_at=lease, is_in_hand=True)


def record_sent(row: Outgoing) -> None:
    _change(row, status=Status.SENT, sent_at=timezone.now(), error="", is_in_hand=False)


def record_failure(
    row: Outgoing, error: str, *, is_final: bool = False, not_before: datetime | None = None
) -> None:
    """The error may be another server's words."""
    error = one_line(error)[:300]
    if is_final or row.attempts > len(WAITS):
        _change(row, status=Status.FAILED, error=error, is_in_hand=False)
        return
    # Spread out, so that those that failed together don't all come back together.
    due_at = timezone.now() + WAITS[row.attempts - 1] * uniform(0.9, 1.1)
    _change(row, due_at=max(due_at, not_before or due_at), error=error, is_in_hand=False)


def retry(rows: OutgoingQuerySet[Row]) -> int:
    """Start afresh with those that failed, unless an attempt is under way."""
    idle = rows.troubled().filter(is_in_hand=False)
    return idle.update(status=Status.WAITING, attempts=0, due_at=timezone.now(), error="")


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _change(row: Outgoing, **fields: Any) -> bool:
    """Unless it was erased, or another sender has taken it since it was read."""
    same = type(row)._default_manager.filter(pk=row.pk, status=Status.WAITING, due_at=row.due_at)
    vars(row).update(fields)
    return bool(same.update(**fields))
