from copy import deepcopy
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import DECK
from engine.log import GameLog
from engine.referee import Referee
from engine.table import Table, replay, steps
from tests.engine.games import Erratic, random_game, start

numbers, paces = st.integers(0, 10**6), st.sampled_from(["even", "race"])


@settings(max_examples=50)
@given(numbers, paces)
def test_52_distinct_cards_exist_after_every_event(number, pace):
    for _, table in steps(random_game(number, pace)):
        cards = chain(*table.rows[0], *table.rows[1], *table.reserves, *table.centers)
        assert sorted(cards) == sorted(DECK)


class Watcher(Erratic):
    def __init__(self, seen):
        self.seen = seen

    def decide(self, table, legal, events):
        self.seen.append(deepcopy(table))
        return super().decide(table, legal, events)


@settings(max_examples=25)
@given(numbers, paces)
def test_replaying_the_stored_log_gives_the_live_state(number, pace):
    opening, seen = start(number, pace), []
    live = replay([opening])
    events = Referee(opening, [Watcher(seen), Watcher(seen)], live).run()
    stored = GameLog(GameLog.of(events).bodies).events
    for table in [*seen, live]:
        assert replay(stored, through=table.seq - 1) == table


def test_replay_refuses_an_event_that_the_game_lacks():
    with pytest.raises(IndexError, match="no event 1; its last is 0"):
        replay([start()], through=1)
    assert replay([]) == Table()
