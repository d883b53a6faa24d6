from django.db import models

from tournaments.models.outgoing import Outgoing, OutgoingQuerySet
from tournaments.models.player import Player
from tournaments.models.tournament import Tournament


class Webhook(models.Model):
    """An address that is told what happens on the site."""

    class Topic(models.TextChoices):
        VERDICTS = "verdicts", "Verdicts on uploads"
        ROUNDS = "rounds", "Finished rounds"
        RESULTS = "results", "Final results"

    url = models.CharField(max_length=500)
    secret = models.CharField(max_length=64)
    topics = models.JSONField(default=list)
    #: Only this one, private or not.
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="webhooks")
    #: Without `tournament`: also those whose results aren't public.
    includes_private = models.BooleanField(default=False)
    #: While it is off, nothing is queued for it or sent to it.
    is_on = models.BooleanField(default=True)
    #: Its receiver has asked for a rest, or seems to need one.
    resting_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Webhook {self.pk}"


class Delivery(Outgoing):
    """One event for one webhook."""

    HELD = models.Q(tournament__results_held=True)

    #: Unchecked, or deleting a webhook could undo the round that is queueing for it.
    webhook = models.ForeignKey(
        Webhook, models.CASCADE, related_name="deliveries", db_constraint=False
    )
    type = models.CharField(max_length=32)
    #: JSON, exactly as it is signed and sent.
    body = models.TextField()
    #: Whom the body names, so that an erasure finds it.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="deliveries")
    #: Whose results the body has.
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="deliveries")

    objects = OutgoingQuerySet["Delivery"].as_manager()

    class Meta(Outgoing.Meta):
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"{self.type} for {self.webhook}"
