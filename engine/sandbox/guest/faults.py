"""Tells a bot's author what went wrong."""

import reprlib
import traceback

#: Every bot's file has this name in the sandbox, so that its real name can't affect a game.
FILENAME = "bot.py"

_MAX_TEXT = 8000


class NoPlayFunction(Exception):
    def __str__(self) -> str:
        return "The bot has no function named `play`. Define `def play(view):` at the top level."


class IllegalAnswer(Exception):
    def __str__(self) -> str:
        return f"play() returned {reprlib.repr(self.args[0])}, which is not one of view.legal."


def explain(error: BaseException) -> str:
    if isinstance(error, NoPlayFunction | IllegalAnswer):
        return str(error)
    summary = traceback.TracebackException.from_exception(error, limit=-200)
    _keep_own_frames(summary)
    text = "".join(summary.format()).rstrip()
    if len(text) > _MAX_TEXT:
        return f"{text[: _MAX_TEXT // 2]}\n[...]\n{text[-_MAX_TEXT // 2 :]}"
    return text


def _keep_own_frames(summary: traceback.TracebackException) -> None:
    summary.stack[:] = [frame for frame in summary.stack if frame.filename == FILENAME]
    for linked in (summary.__cause__, summary.__context__, *(summary.exceptions or ())):
        if linked:
            _keep_own_frames(linked)
