"""A match is mirrored deals: each seed is played twice, with the seats swapped.

The two bots of a match are its *sides*, 0 and 1. Games and deals are numbered from 1.
"""

from typing import TypeVar

from engine import seed

T = TypeVar("T")


def deal_of(game: int) -> int:
    return (game + 1) // 2


def games_of(deal: int) -> tuple[int, int]:
    return 2 * deal - 1, 2 * deal


def mirror_of(game: int) -> int:
    """The other game of the same deal."""
    return game + 1 if game % 2 else game - 1


def game_seed(match_seed: str, game: int) -> str:
    return seed.derive(match_seed, f"deal:{deal_of(game)}")


def seated(sides: tuple[T, T], game: int) -> tuple[T, T]:
    """Turn a pair by side into a pair by seat, or back. Side 0 takes seat 0 in odd games."""
    return sides if game % 2 else (sides[1], sides[0])


def side_of(seat: int, game: int) -> int:
    return seated((0, 1), game)[seat]
