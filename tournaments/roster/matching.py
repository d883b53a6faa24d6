"""Whose file is this? Learning platforms and people put a name somewhere in the path."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterator
from pathlib import PurePosixPath
from typing import Generic, TypeVar

from tournaments.roster import names

T = TypeVar("T", bound=Hashable)

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_FILLERS = {"bot", "spit", "final", "v"}
#: The most words in a row that can spell one name.
_LONGEST = 10


class Matcher(Generic[T]):
    def __init__(self) -> None:
        self._by_name: dict[str, set[T]] = defaultdict(set)
        self._by_email: dict[str, set[T]] = defaultdict(set)
        self._by_word: dict[str, set[T]] = defaultdict(set)

    def add(self, person: T, name: str, username: str, email: str = "") -> None:
        for spelling in (*_spellings(name), "".join(_words(username))):
            self._by_name[spelling].add(person)
        for word in _words(name):
            self._by_word[word].add(person)
        if (mailbox := "".join(_words(email.partition("@")[0]))) not in _words(name):
            self._by_email[mailbox].add(person)

    def match(self, path: str) -> set[T]:
        """Everyone whom the path may mean. One word of a name counts only if it stands alone."""
        file = PurePosixPath(path)
        words = _words(f"{file.parent}/{file.stem}")
        alone = [word for word in _words(file.stem) if word.isalpha() and word not in _FILLERS]
        return (
            _longest_matches(words, self._by_name)
            or _longest_matches(words, self._by_email)
            or (self._by_word.get(alone[0], set()) if len(alone) == 1 else set())
        )


def _words(text: str) -> list[str]:
    """Numbers are marked, so that "team_1_2" doesn't run together into Team 12."""
    words = re.findall(r"[a-z]+|\d+", " ".join(names.words(text)))
    return [word if word.isalpha() else f"#{word.lstrip('0')}" for word in words]


def _spellings(name: str) -> Iterator[str]:
    """Run together, with the last name first or last, and with or without middle names."""
    lower = unicodedata.normalize("NFC", name).lower()
    for words in (_words(lower), _words(lower.translate(_UMLAUTS))):
        yield "".join(words)
        # Turning "Team 1" round would take "1_team_2.py" from Team 2.
        if len(words) > 1 and all(map(str.isalpha, words)):
            yield from ("".join(words[cut:] + words[:cut]) for cut in range(1, len(words)))
            yield from (words[0] + words[-1], words[-1] + words[0])


def _longest_matches(words: list[str], people: dict[str, set[T]]) -> set[T]:
    """In "ann_lee_smith", Ann Lee Smith is meant, and not Ann Lee."""
    found = {
        (start, end): people[spelling]
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST, len(words)) + 1)
        if (spelling := "".join(words[start:end])) in people
    }
    return {
        person
        for span, meant in found.items()
        if not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in found)
        for person in meant
    }
