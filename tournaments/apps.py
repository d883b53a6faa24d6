from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from tournaments.config.secret_files import make_private


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = "Spit Arena"

    def ready(self) -> None:
        connection_created.connect(_keep_private)


def _keep_private(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """It holds the tournaments' secrets, and the data folder may be one that others can read."""
    if connection.vendor == "sqlite":
        for suffix in ("", "-wal", "-shm"):
            make_private(Path(f"{connection.settings_dict['NAME']}{suffix}"))
