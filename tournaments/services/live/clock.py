"""The times of a live game, in milliseconds."""

from time import time_ns

#: How long after an action it may arrive. What is older than this is final.
GRACE = 1000
#: How far a browser's or another machine's clock may be ahead.
SKEW = 250
#: How far ahead a browser is told what happens if the person does nothing.
FORESIGHT = 1500
#: No game is stored this far ahead of the clock, unless that has been set back.
SET_BACK = 5000
#: A game ends when the person has done nothing for this long.
IDLE = 10 * 60_000
LONGEST = 60 * 60_000


def now() -> int:
    """By the wall clock, the only one that every web process shares."""
    return time_ns() // 1_000_000
