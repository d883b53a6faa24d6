from django.db import models


class WithoutWasm(models.Manager["Runtime"]):
    def get_queryset(self) -> models.QuerySet["Runtime"]:
        return super().get_queryset().defer("wasm")


class Runtime(models.Model):
    """A build of the sandbox's Python. No two builds are alike, so each tournament pins one."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    #: The hash of what it was built from.
    recipe = models.CharField(max_length=64, unique=True)
    wasm = models.BinaryField()
    #: When a server or worker with this recipe last started.
    offered_at = models.DateTimeField()

    objects = WithoutWasm()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return self.sha256
