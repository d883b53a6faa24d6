import random

import pytest

from engine.examples import EXAMPLES
from engine.limits import Limits
from engine.native import Side, play_natively
from tests.engine.sandbox.bots import FIRST, SEED, bot, doing, games
from tests.engine.wasm.modules import module

DICE = bot("""
    from __future__ import annotations
    import dataclasses, random

    @dataclasses.dataclass
    class Memory:
        seen: int

    memory = Memory(random.randrange(100))

    def play(view):
        memory.seen += len(view.events)
        random.shuffle(view.legal)
        return view.legal.pop((memory.seen + int(random.random() * 9)) % len(view.legal))
""")


def natively(a, b, numbers):
    return list(play_natively((Side(a, "a.py"), Side(b, "b.py")), SEED, numbers, Limits()))


@pytest.mark.parametrize("rival", [DICE, module(), *EXAMPLES.values()], ids=lambda file: file.name)
def test_the_games_equal_the_sandboxs(rival):
    before = random.getstate()
    ours, sandboxed = natively(DICE, rival, [1, 2, 3]), games(DICE, rival, [1, 2, 3])
    assert [game.events[1:] for game in ours] == [game.events[1:] for game in sandboxed]
    assert [game.ending.fault for game in ours] == [None] * 3
    assert ours[1].events[0].extra == {"native": True, "game": 2}
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("file", "fault", "error"),
    [
        (doing("1 / 0"), "error", 'Traceback (most recent call last):\n  File "a.py", line 2, in'),
        (doing("raise SystemExit"), "error", "Traceback"),
        (doing("raise MemoryError"), "out_of_memory", "Traceback"),
        (doing("return 0"), "illegal_play", "play() returned 0,"),
        (bot("def play(:"), "error", '  File "a.py", line 1'),
        (bot("x = 1"), "error", "The bot has no function named `play`."),
    ],
)
def test_a_fault_ends_the_game_as_in_the_sandbox(file, fault, error):
    [ours], [sandboxed] = natively(file, FIRST, [1]), games(file, FIRST, [1])
    assert (ours.ending, ours.ending.fault) == (sandboxed.ending, fault)
    assert ours.reports[0].error.startswith(error)
