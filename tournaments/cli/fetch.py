"""Gets the bytes of a file or URL that a user named, within limits."""

import time
import urllib.request
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError, URLError

TIMEOUT_SECONDS = 30.0


class Unreadable(Exception):
    pass


def fetch(source: str, max_bytes: int) -> bytes:
    is_url = source.lower().startswith(("http://", "https://"))
    try:
        data = _download(source, max_bytes) if is_url else _read(Path(source), max_bytes)
    except (OSError, HTTPException, ValueError) as error:
        raise Unreadable(f"it can't be read: {_cause(error)}") from error
    if len(data) > max_bytes:
        raise Unreadable(f"the file is larger than {max_bytes >> 20} MiB")
    return data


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


def _read(path: Path, max_bytes: int) -> bytes:
    with path.open("rb") as file:
        return file.read(max_bytes + 1)


def _download(url: str, max_bytes: int) -> bytes:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    request = urllib.request.Request(url, headers={"User-Agent": "spit-arena"})
    with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
        return _receive(response, max_bytes, deadline)


def _receive(response: HTTPResponse, max_bytes: int, deadline: float) -> bytes:
    data = bytearray()
    while chunk := response.read1(1 << 16):
        data += chunk
        if len(data) > max_bytes:
            return bytes(data)
        # The socket's timeout starts again with each byte, so a trickle would never meet it.
        if time.monotonic() > deadline:
            raise TimeoutError
    if getattr(response, "length", None):
        raise ConnectionError("the download was cut short")
    return bytes(data)
