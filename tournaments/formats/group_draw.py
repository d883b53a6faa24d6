"""Who is in which group, and where each group's qualifiers go in the knockout."""

from functools import lru_cache, partial
from string import ascii_uppercase

from tournaments.formats.slots import seed_order

#: A group's index from 0, and a place in it from 1.
Qualifier = tuple[int, int]


def group_name(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, letter = divmod(index, 26)
    return (group_name(before - 1) if before else "") + ascii_uppercase[letter]


def snake(entrants: int, groups: int) -> list[list[int]]:
    """Seeds dealt into groups back and forth: A B C C B A A B C."""
    members: list[list[int]] = [[] for _ in range(groups)]
    for seed in range(1, entrants + 1):
        lap, step = divmod(seed - 1, groups)
        members[groups - 1 - step if lap % 2 else step].append(seed)
    return members


@lru_cache(maxsize=32)
def knockout_draw(groups: int, qualifiers: int) -> tuple[Qualifier | None, ...]:
    """The bracket's first column, from the top, with None for a bye.

    Group winners take the best knockout seeds, runners-up the next, and so on. Group mates all
    land in different sections: halves for two qualifiers, quarters for three or four.
    """
    order = seed_order(groups * qualifiers)
    line_of = {seed: line for line, seed in enumerate(order)}
    section = len(order) >> (qualifiers - 1).bit_length()
    lines: list[list[int]] = [[] for _ in range(groups)]
    for seed in range(1, groups * qualifiers + 1):
        line, placed = line_of[seed], (seed - 1) // groups
        waiting = (own for own in lines if len(own) == placed)
        chosen = max(waiting, key=partial(_meetings, line))
        _make_room(chosen, line // section, section, lines)
        chosen.append(line)
    at = {line: (g, place) for g, own in enumerate(lines) for place, line in enumerate(own, 1)}
    return tuple(map(at.get, range(len(order))))


def _meetings(line: int, others: list[int]) -> list[int]:
    """The knockout rounds in which a line would meet these others, earliest first."""
    return sorted((line ^ other).bit_length() for other in others)


def _make_room(own: list[int], section: int, size: int, lines: list[list[int]]) -> None:
    """Move a group out of a section, by trading lines with the first group that isn't in it.

    A trade may cause a clash elsewhere, which the next one mends. As in König's proof that a
    bipartite graph's edges can be colored, the chain always ends.
    """
    other = next(each for each in lines if all(line // size != section for line in each))
    untraded = set(range(len(own)))
    while clashes := [place for place in untraded if own[place] // size == section]:
        (place,) = clashes
        own[place], other[place] = other[place], own[place]
        untraded.remove(place)
        section = own[place] // size
