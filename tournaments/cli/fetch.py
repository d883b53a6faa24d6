"""Gets a file or URL that a user named, within limits."""

import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from urllib.error import HTTPError, URLError

from tournaments.archive.unzip import is_zip

TIMEOUT_SECONDS = 30.0
MAX_ARCHIVE_BYTES = 16 << 30
#: An archive's download gets a second more for every this many bytes that have arrived.
_SLOWEST_BYTES_A_SECOND = 16 << 10


class Unreadable(Exception):
    pass


def fetch(source: str, max_bytes: int) -> bytes:
    with opened(source, max_bytes, archives=False) as file:
        return file.read()


@contextmanager
def opened(source: str, max_bytes: int, *, archives: bool = True) -> Iterator[IO[bytes]]:
    """A file on disk, at its start. With `archives`, a zip may be larger than `max_bytes`."""
    with TemporaryFile() as copy:
        try:
            file = _on_disk(source, copy, max_bytes, archives)
        except (OSError, HTTPException, ValueError) as error:
            raise Unreadable(f"it can't be read: {_cause(error)}") from error
        with file:
            yield file


def _on_disk(source: str, copy: IO[bytes], max_bytes: int, archives: bool) -> IO[bytes]:
    if source.lower().startswith(("http://", "https://")):
        request = urllib.request.Request(source, headers={"User-Agent": "spit-arena"})
        with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            return _copied(response, copy, max_bytes, archives)
    if archives and Path(source).is_dir():
        raise Unreadable("this is a folder: if it is an archive that was unpacked, zip it again")
    with Path(source).open("rb") as file:
        if archives and file.seekable() and is_zip(file.peek(4)):
            return Path(source).open("rb")
        return _copied(file, copy, max_bytes, archives)


def _cause(error: object) -> str:
    match error:
        case HTTPError():
            return f"the server answered {error.code} {error.reason}"
        case URLError():
            return _cause(error.reason)
        case TimeoutError():
            return f"the download took more than {TIMEOUT_SECONDS:g} seconds"
        case OSError() if error.strerror:
            return error.strerror
    return str(error)


def _copied(stream: BufferedIOBase, copy: IO[bytes], max_bytes: int, archives: bool) -> IO[bytes]:
    began, opening = time.monotonic(), b""
    while chunk := stream.read1(1 << 16):
        copy.write(chunk)
        opening = (opening + chunk[:4])[:4]
        is_archive = archives and is_zip(opening)
        if copy.tell() > (limit := MAX_ARCHIVE_BYTES if is_archive else max_bytes):
            raise Unreadable(f"the file is larger than {limit >> 20:,} MiB")
        # The socket's timeout starts again with each byte, so a trickle would never meet it.
        allowed = TIMEOUT_SECONDS + is_archive * copy.tell() / _SLOWEST_BYTES_A_SECOND
        if isinstance(stream, HTTPResponse) and time.monotonic() - began > allowed:
            raise TimeoutError
    if getattr(stream, "length", None):
        raise ConnectionError("the download was cut short")
    copy.seek(0)
    return copy
