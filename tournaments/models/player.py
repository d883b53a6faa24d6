import uuid

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db import models

#: Whoever is making a request.
Visitor = User | AnonymousUser


class Player(models.Model):
    """A person, organizers included. It outlives its account, and is then anonymous."""

    #: What a ledger calls this person.
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="player"
    )
    joined_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.user.username if self.user else "Former player"
