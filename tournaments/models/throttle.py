from django.db import models


class Throttle(models.Model):
    """How often one player or address has done one thing, in a window that its first use opened."""

    #: A hash, so that no address is stored in the clear.
    key = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
