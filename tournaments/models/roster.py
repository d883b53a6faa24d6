from django.db import models

from tournaments.models.player import Player


class Invitation(models.Model):
    """A one-time link that sets a player's password."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation for {self.player}"
