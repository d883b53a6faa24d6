"""Reading the environment, where an empty variable counts as not set."""

import math
import os
from pathlib import Path
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

Number = TypeVar("Number", int, float)

_SWITCH = dict.fromkeys(["1", "true", "yes", "on"], True) | dict.fromkeys(
    ["0", "false", "no", "off"], False
)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    value = text(name, "false")
    if value.lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return _SWITCH[value.lower()]


def positive(name: str, default: Number) -> Number:
    """A number above zero, of the default's type."""
    value = text(name, str(default))
    try:
        if 0 < (number := type(default)(value)) < math.inf:
            return number
    except ValueError:
        pass
    kind = "a whole number" if isinstance(default, int) else "a number"
    raise ImproperlyConfigured(f"{name} must be {kind} above zero, not {value!r}.")


def data_dir() -> Path:
    """The data folder, created if it is missing."""
    folder = Path(text("SPIT_DATA_DIR") or user_data_path("spit-arena")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't use {folder} as the data folder: {error.strerror}. Set SPIT_DATA_DIR."
        ) from error
    return folder
