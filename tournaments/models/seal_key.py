from django.db import models


class SealKey(models.Model):
    """A public key that seals, or once sealed, this site's games and ledgers."""

    public = models.CharField(max_length=64, primary_key=True)
    added_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                models.Value(True), condition=models.Q(retired_at=None), name="one_current_key"
            ),
        ]

    def __str__(self) -> str:
        return self.public
