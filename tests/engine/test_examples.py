import runpy

import pytest

from engine.examples import EXAMPLES
from engine.sandbox.sight import describe
from engine.view import View
from tests.engine.sandbox.bots import games, questions


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_plays_well_within_the_limits(name):
    for played in games(EXAMPLES[name], EXAMPLES[name], range(1, 10, 2)):
        assert played.ending.fault is None
        assert max(report.max_fuel for report in played.reports) < 10**8 // 4


def test_what_the_card_counter_remembers_is_true():
    face_down_known = 0
    for number in range(10):
        memories = [runpy.run_module("engine.examples.card_counter") for _ in range(2)]
        for table, seat, legal, news in questions(number):
            memory = memories[seat]
            assert memory["play"](View(describe(table, seat, legal, news))) in legal
            assert memory["centers"] == table.centers
            real = [*table.rows[0], *table.rows[1], *table.reserves]
            remembered = [*memory["rows"][0], *memory["rows"][1], *memory["reserves"]]
            for cards, guesses in zip(real, remembered, strict=True):
                assert all(g in (None, card) for card, g in zip(cards, guesses, strict=True))
                face_down_known += sum(map(bool, guesses[:-1]))
    assert face_down_known > 1000
