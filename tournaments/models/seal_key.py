from django.db import models


class SealKey(models.Model):
    """A public key that seals, or once sealed, this site's games and ledgers."""

    public = models.CharField(max_length=64, primary_key=True)
    added_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.public
