import random
from itertools import combinations
from math import log10

import pytest

from tournaments.formats.ratings import Meeting, fit


def test_a_win_rate_becomes_its_elo_gap():
    ratings = fit([Meeting(1, 2, 75_000, 25_000, 0)])
    assert ratings[1].value - ratings[2].value == pytest.approx(400 * log10(3), abs=0.2)
    assert (ratings[1].value + ratings[2].value, ratings[1].games) == (3000, 100_000)


def test_the_margin_of_an_even_match_is_the_binomial_one():
    # The gap's standard error is 173.7 / sqrt(n / 4), and each side is half the gap from the mean.
    assert fit([Meeting(1, 2, 150, 150, 100)])[1] == (1500, 17.0, 400)


def test_an_unbeaten_bot_has_a_finite_rating():
    rating = fit([Meeting(1, 2, 10_000, 0, 0), Meeting(2, 3, 10_000, 0, 0)])[1]
    assert 2500 < rating.value < 3000
    assert rating.margin > 100


def test_bots_that_played_nobody_else_are_unrated():
    assert fit([Meeting(1, 1, 5, 5, 0), Meeting(2, 3, 0, 0, 0)]) == {}


def simulated(luck, strengths):
    for a, b in combinations(strengths, 2):
        chance = 1 / (1 + 10 ** ((strengths[b] - strengths[a]) / 400))
        wins = sum(luck.random() < chance for _ in range(40))
        yield Meeting(a, b, wins, 40 - wins, 0)


def test_the_order_of_matches_doesnt_matter():
    luck = random.Random(1)
    meetings = list(simulated(luck, {bot: 10 * bot for bot in range(12)}))
    assert fit(luck.sample(meetings, len(meetings))) == fit(meetings)


def test_the_intervals_hold_the_true_rating_about_95_times_in_100():
    luck, truth = random.Random(2), dict(enumerate(range(1400, 1601, 50)))
    fits = [fit(simulated(luck, truth)) for _ in range(200)]
    hits = [abs(each[bot].value - truth[bot]) <= each[bot].margin for each in fits for bot in truth]
    assert 0.93 < sum(hits) / len(hits) < 0.97
