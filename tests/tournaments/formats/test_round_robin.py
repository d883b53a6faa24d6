from decimal import Decimal
from itertools import combinations

import pytest

from tests.tournaments.formats.table import Table


def league(entrants):
    return Table(entrants, "round-robin")


def play(table, results):
    """`results` gives a winner, or a winner and the game wins of the better seed and the other."""
    while table.pair():
        for record in list(table.state.in_play.values()):
            seeds = record.pairing.seeds
            result = results.get(tuple(sorted(seeds)), min(seeds))
            winner, *wins = result if isinstance(result, tuple) else (result,)
            table.result(record.pairing, winner, tuple(wins if seeds[0] < seeds[1] else wins[::-1]))
    return list(table.standings)


def test_the_berger_table_of_six():
    table = league(6).play_out()
    assert [table.round(number) for number in range(1, 6)] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("entrants", [2, 3, 7, 12])
def test_everyone_meets_everyone_once_and_resting_scores_nothing(entrants):
    table = league(entrants).play_out()
    met = sorted(tuple(sorted(pairing.seeds)) for pairing in table.pairings)
    assert met == list(combinations(range(1, entrants + 1), 2))
    assert [row.points for row in table.standings.values()] == list(range(entrants))[::-1]


def test_a_draw_is_half_a_point_and_a_full_tie_goes_by_seed():
    table = league(2)
    assert play(table, {(1, 2): None}) == [1, 2]
    assert [(row.place, row.points) for row in table.standings.values()] == [(1, 0.5), (2, 0.5)]


def test_head_to_head_comes_before_game_wins():
    results = {(1, 2): (2, 4, 6), (1, 3): (1, 10, 0), (1, 4): (1, 10, 0), (2, 4): 4}
    assert play(league(4), results) == [2, 1, 3, 4]


def test_game_wins_split_a_circle():
    results = {(1, 2): (1, 6, 4), (2, 3): (2, 7, 3), (1, 3): (3, 1, 9)}
    assert play(league(3), results) == [3, 2, 1]


def test_sonneborn_berger_comes_before_seed():
    # Seeds 1 and 2 draw, and each wins once, but seed 2 beats the stronger opponent.
    table = league(4)
    assert play(table, {(1, 2): None, (1, 3): 3, (2, 4): 4}) == [3, 2, 1, 4]
    assert table.standings[2].tiebreaks == {
        "head_to_head": Decimal("0.5"),
        "game_wins": 3,
        "sonneborn_berger": Decimal("2.75"),
    }


def test_those_yet_to_meet_a_leaver_get_walkovers():
    table = league(4)
    table.play_round()
    table.withdraw(1)
    table.play_out()
    assert {seed: row.points for seed, row in table.standings.items()} == {2: 3, 3: 2, 1: 1, 4: 0}


def test_the_disqualified_go_last_whatever_their_points():
    table = league(3).play_out()
    table.disqualify(1)
    assert table.places == [3, 1, 2]
