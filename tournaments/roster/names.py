"""Comparing people's names, and making usernames of them."""

import re
import unicodedata
from itertools import chain, count

from anyascii import anyascii

_MAX_USERNAME = 26


def identity(name: str) -> str:
    """The same for two spellings that differ only in case, spacing or the kind of apostrophe."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub("[‘’ʼ`]", "'", folded).split())


def words(text: str) -> list[str]:
    """In plain lower-case Latin letters and digits: Иван O'Neil is `ivan`, `oneil`."""
    plain = anyascii(unicodedata.normalize("NFC", text)).lower()
    return re.findall("[a-z0-9]+", re.sub("['`]", "", plain))


class Usernames:
    """Hands out usernames that any keyboard can type, and that resemble none in use."""

    def __init__(self, in_use: list[str]) -> None:
        self._taken = {"".join(words(username)) for username in in_use}

    def claim(self, name: str) -> str:
        base = ".".join(words(name))[:_MAX_USERNAME].strip(".") or "player"
        candidates = chain([base], (f"{base}{number}" for number in count(2)))
        username = next(one for one in candidates if one.replace(".", "") not in self._taken)
        self._taken.add(username.replace(".", ""))
        return username
