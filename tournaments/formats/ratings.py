"""A Bradley-Terry fit on the Elo scale. It sees only totals, so the order of play can't matter."""

from collections.abc import Iterable
from math import log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

CENTER = 1500
#: 400 points mean odds of ten to one in a single game.
SCALE = 400 / log(10)
#: The prior's standard deviation. Without a prior, an unbeaten bot's rating would be infinite.
PRIOR = 350 / SCALE
_Z = NormalDist().inv_cdf(0.975)

Vector = NDArray[np.float64]


class Meeting(NamedTuple):
    """Games between two bots, each known by any number."""

    first: int
    second: int
    first_wins: int
    second_wins: int
    draws: int


class Rating(NamedTuple):
    value: float
    #: The 95% interval is `value` ± `margin`, relative to the field's average.
    margin: float
    games: int


def fit(meetings: Iterable[Meeting]) -> dict[int, Rating]:
    """A rating for everyone who has played another."""
    counted = [each for each in meetings if each.first != each.second and any(each[2:])]
    ids = sorted({bot for each in counted for bot in each[:2]})
    if not ids:
        return {}
    wins = _win_matrix(counted, ids)
    strength, information = _maximize(wins)
    covariance = np.linalg.inv(information)
    variance = covariance.diagonal() - 2 * covariance.mean(axis=0) + covariance.mean()
    values, margins = CENTER + SCALE * strength, _Z * SCALE * np.sqrt(variance)
    games = (wins + wins.T).sum(axis=1)
    return {
        bot: Rating(round(float(values[i]), 1), round(float(margins[i]), 1), int(games[i]))
        for i, bot in enumerate(ids)
    }


def _win_matrix(meetings: Iterable[Meeting], ids: list[int]) -> Vector:
    index, wins = {bot: i for i, bot in enumerate(ids)}, np.zeros((len(ids), len(ids)))
    for first, second, first_wins, second_wins, draws in meetings:
        wins[index[first], index[second]] += first_wins + draws / 2
        wins[index[second], index[first]] += second_wins + draws / 2
    return wins


def _maximize(wins: Vector) -> tuple[Vector, Vector]:
    """Newton's method. Returns the strengths, and the information matrix there."""
    games, strength = wins + wins.T, np.zeros(len(wins))
    for _ in range(200):
        chance = 0.5 + 0.5 * np.tanh((strength[:, None] - strength) / 2)
        slope = (wins - games * chance).sum(axis=1) - strength / PRIOR**2
        weight = games * chance * chance.T
        information = np.diag(weight.sum(axis=1) + 1 / PRIOR**2) - weight
        step = np.linalg.solve(information, slope)
        size = np.abs(step).max()
        # A full step from far away can overshoot.
        strength += step / max(1.0, size)
        if size < 1e-6:
            break
    return strength, information
