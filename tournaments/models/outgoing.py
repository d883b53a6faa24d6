from typing import ClassVar, Self, TypeVar
from uuid import uuid4

from django.db import models
from django.utils import timezone

Row = TypeVar("Row", bound="Outgoing")


class OutgoingQuerySet(models.QuerySet[Row]):
    def waiting(self) -> Self:
        return self.filter(status=Outgoing.Status.WAITING)

    def unheld(self) -> Self:
        return self.exclude(self.model.HELD)

    def with_is_held(self) -> Self:
        return self.annotate(is_held=self.model.HELD)

    def troubled(self) -> Self:
        """Those that failed, whether or not they will be tried again."""
        return self.exclude(error="")

    def troubled_first(self) -> Self:
        return self.order_by(models.Case(models.When(error="", then=1), default=0), "-pk")


class Outgoing(models.Model):
    """Something for another server. It is queued with its cause, and the sweeper sends it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    #: Which rows tell of results that are held back. They wait until those are revealed.
    HELD: ClassVar[models.Q]

    #: The same in every attempt, so that the receiver can tell a repeat.
    uid = models.UUIDField(default=uuid4, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    sent_at = models.DateTimeField(null=True)
    #: When to try next. During an attempt, when to count its sender as dead.
    due_at = models.DateTimeField(default=timezone.now)
    is_in_hand = models.BooleanField(default=False)
    attempts = models.PositiveIntegerField(default=0)
    #: Why the last attempt failed.
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        abstract = True
        ordering = ["-id"]
