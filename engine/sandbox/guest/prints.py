"""The bot's standard output and error."""

import io
from collections.abc import Callable

#: A trap loses whatever is still buffered, so a call's first lines go out at once. Calling the
#: host is slow, so the rest go in blocks.
_PROMPT_LINES = 20
_BLOCK = 2048


class Prints(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, send: Callable[[str], bool]) -> None:
        self._send = send
        self._has_room = True
        self._lines = 0
        self._pending = ""
        self.used = False

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self._has_room:
            self.used = True
            self._pending += text
            if len(self._pending) >= _BLOCK or (self._lines < _PROMPT_LINES and "\n" in text):
                self._lines += 1
                self._drain()
        return len(text)

    def end_call(self) -> None:
        self._drain()
        self._lines, self.used = 0, False

    def _drain(self) -> None:
        text, self._pending = self._pending, ""
        for start in range(0, len(text), _BLOCK):
            if not self._has_room:
                return
            self._has_room = self._send(sendable(text[start : start + _BLOCK]))


def sendable(text: str) -> str:
    """Lone surrogates can't cross to the host."""
    return text.encode(errors="backslashreplace").decode()
