from django.db import models

from tournaments.models.outgoing import Outgoing, OutgoingQuerySet
from tournaments.models.player import Player
from tournaments.models.tournament import Tournament


class Contact(models.Model):
    """What a player has chosen about email. Nobody else sees it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="contact")
    #: They have opened a link that was sent to it.
    address = models.EmailField(blank=True)
    #: The address that they have asked for, until then.
    unconfirmed = models.EmailField(blank=True)
    wants_results = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Contact of {self.player}"


class Email(Outgoing):
    """Its text and its links are made as it is sent, so the queue holds no secret."""

    class Kind(models.TextChoices):
        INVITATION = "invitation"
        RESULT = "result"
        RESET = "reset", "Password reset"
        CONFIRMATION = "confirmation", "New address"

    HELD = models.Q(kind=Kind.RESULT, tournament__results_held=True)

    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="emails")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="emails")
    #: A keyed digest of what it tells, or of where it goes. The same one isn't queued again.
    digest = models.CharField(max_length=64)

    objects = OutgoingQuerySet["Email"].as_manager()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} for {self.player}"
