import os
import shutil
import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

_SECRETS = ("signing-key", "secret-key", "demo-password")


class Command(BaseCommand):
    help = "Copy the SQLite database and the secrets into a new data folder, while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="Where the copy goes. It must not exist yet.")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        database = Path(connection.settings_dict["NAME"])
        if not database.is_file():
            raise CommandError(f"There is no database {database}. Check SPIT_DATA_DIR.")
        if os.path.lexists(folder):
            raise CommandError(f"{folder} exists already. Name a new folder.")
        try:
            _back_up(database, folder)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Can't back up to {folder}: {error}") from error
        self.stdout.write(f"Backed up to {folder}. It holds secrets, so keep it private.")


def _back_up(database: Path, folder: Path) -> None:
    """The folder appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
        draft = Path(scratch, "data")
        draft.mkdir(mode=0o700)
        _copy_database(database, draft / "spit.sqlite3")
        for name in _SECRETS:
            if (secret := settings.SPIT_DATA_DIR / name).exists():
                shutil.copy(secret, draft)
        draft.rename(folder)


def _copy_database(source: Path, target: Path) -> None:
    """In one step, which reads one moment's state and holds up no writer."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
