"""Ratings and their 95% intervals, on a scale that the rows of one table share."""

from collections.abc import Iterable
from typing import NamedTuple


class Bar(NamedTuple):
    """The texts are ready to show. Positions are percentages of the scale."""

    value: str
    margin: str
    low: str
    middle: str
    high: str


class Scale:
    def __init__(self, ratings: Iterable[tuple[float | None, float | None]]) -> None:
        known = [(value, margin or 0) for value, margin in ratings if value is not None]
        ends = [value + sign * margin for value, margin in known for sign in (-1, 1)]
        self.is_empty = not ends
        self._start = min(ends, default=0)
        self._length = max(ends, default=0) - self._start or 1

    def bar(self, value: float | None, margin: float | None) -> Bar | None:
        if value is None or margin is None:
            return None
        points = (value - margin, value, value + margin)
        low, middle, high = (f"{(point - self._start) / self._length:.1%}" for point in points)
        return Bar(f"{value:.0f}", f"{margin:.0f}", low, middle, high)
