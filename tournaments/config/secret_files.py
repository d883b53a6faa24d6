"""Secrets that are generated once and kept in files that only their owner can read."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def read_or_create(path: Path, candidate: str) -> str:
    """The secret in `path`, which becomes `candidate` if there is none yet."""
    try:
        if not path.exists():
            _create(path, candidate)
        make_private(path)
        secret = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Can't keep a secret in {path}: {error.strerror}.") from error
    if not secret:
        raise ImproperlyConfigured(f"{path} is empty. Restore it from a backup, or delete it.")
    return secret


def make_private(path: Path) -> None:
    """A file that was copied or restored may have come back readable by all."""
    with suppress(OSError):  # It is another user's, or on a read-only disk.
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def _create(path: Path, secret: str) -> None:
    # The lock picks one writer, and the rename hides the file from readers until it is whole.
    with FileLock(path.with_name("secrets.lock")):
        if path.exists():
            return
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secret + "\n")
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).rename(path)
