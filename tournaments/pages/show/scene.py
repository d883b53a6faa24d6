from collections.abc import Sequence
from typing import Any, NamedTuple


class Scene(NamedTuple):
    """What one click of the presenter's brings."""

    #: Its template in `show/scenes/`.
    kind: str
    title: str
    #: The template is drawn with each of these, and the screen moves from one to the next.
    beats: Sequence[dict[str, Any]]
    #: For the script.
    data: object = None

    @property
    def template(self) -> str:
        return f"show/scenes/{self.kind}.html"


class Chapter(NamedTuple):
    """All that the browser fetches at once. It tells nothing of a later one."""

    #: 0 for the opening, then its first tournament round, and past the last of those the ending.
    number: int
    scenes: Sequence[Scene]
    #: Numbers to ask for.
    previous: int | None = None
    next: int | None = None
    #: It can change, so the browser keeps asking for it.
    is_live: bool = False


def notice(title: str, headline: str, text: str = "") -> Scene:
    return Scene("notice", title, [{"headline": headline, "text": text}])
