"""Prepares the heap that every game starts from.

A game gets its own copy of each page that it writes to, and copying is most of what loading costs.
"""

import gc

_SIZES = (4096, 1024, 256, 128, 64, 32, 16, 2)
_ballast: list[object] = [None] * 40_000


def settle() -> None:
    gc.collect()
    _fill_holes()
    # Otherwise a collection would write to every object of the runtime's own.
    gc.freeze()


def _fill_holes() -> None:
    """Use up the gaps that importing left, so that a game's objects share a few new pages."""
    end = id(bytes(2 << 20))  # Too large for any gap.
    slots = iter(range(len(_ballast)))
    for size in (*_SIZES, 0):
        for slot in slots:
            _ballast[slot] = bytes(size) if size else object()
            if id(_ballast[slot]) >= end:
                break
