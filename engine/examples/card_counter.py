"""Remembers where the cards went, and looks ahead through the ones that it knows.

Nothing is shuffled after the deal, so a card seen in one round can be followed into the next
round's face-down piles. Globals last for one game, which is just as long as this memory should.
"""

from itertools import zip_longest

from engine.view import Card, Event, Play, RoundDealt, View, fits

#: The pile that each of a deck's first ten cards goes onto.
LAYOUT = (0, 1, 2, 3, 0, 1, 2, 0, 1, 0)
SPITS_AHEAD = 10
#: The further off an imagined play is, the less it counts.
TRUST_PER_PLAY = 0.93

#: None stands for a card that nobody has seen yet.
Cards = list[Card | None]

rows: list[list[Cards]] = [[], []]  # By seat, bottom card first.
centers: list[Cards] = [[], []]  # Bottom card first.
reserves: list[Cards] = [[None] * 26, [None] * 26]  # Top card first.


def play(view: View) -> Play:
    for event in view.events:
        remember(event)
    return max(view.legal, key=lambda play: value(view, play))


def value(view: View, play: Play) -> float:
    """What a play is worth, in cards."""
    mine, theirs = ([pile.copy() for pile in rows[seat]] for seat in (view.seat, 1 - view.seat))
    tops = list(view.centers)
    tops[play.center] = mine[play.pile].pop()
    return len(mine[play.pile]) + 2 * can_block(view, play.center) + 2 * lead(mine, theirs, tops)


def can_block(view: View, center: int) -> bool:
    """Whether the opponent wants this center, and has no head start in the race for it."""
    last = view.events[-1]
    if last.type == "card_played" and last.seat == view.seat and last.center != center:
        return False
    return any(fits(pile.card, view.centers[center]) for pile in view.opponent_row)


def lead(mine: list[Cards], theirs: list[Cards], tops: Cards) -> float:
    """Imagine the coming spits, taking turns. How many more cards do we shed than they do?"""
    total, trust = 0.0, 1.0
    spits = zip_longest(reserves[0][:SPITS_AHEAD], reserves[1][:SPITS_AHEAD])
    while True:
        stuck = True
        for row, sign in ((theirs, -1), (mine, 1)):
            if shed(row, tops):
                total, trust, stuck = total + sign * trust, trust * TRUST_PER_PLAY, False
            if not any(row):
                return total + 3 * sign * trust
        if stuck:
            tops = list(next(spits, ()))
            if not any(tops):
                return total


def shed(row: list[Cards], tops: Cards) -> bool:
    """Play a known card from the tallest pile that has one to play."""
    for pile in sorted(filter(None, row), key=len, reverse=True):
        for center in (0, 1):
            if fits(pile[-1], tops[center]):
                tops[center] = pile.pop()
                return True
    return False


def remember(event: Event) -> None:
    """Move the remembered cards just as the real ones moved."""
    if event.type == "card_played":
        pile = rows[event.seat][event.pile]
        centers[event.center].append(pile.pop())
        if pile:
            pile[-1] = event.revealed
    elif event.type == "spit_called":
        for seat, card in enumerate(event.cards):
            if card:
                del reserves[seat][0]
                centers[seat].append(card)
    elif event.type == "centers_recycled":
        reserves[:], centers[:] = centers, [[], []]
    elif event.type == "round_dealt":
        lay_out(event)
    elif event.type == "round_ended":
        pick_up(event.winner)


def lay_out(event: RoundDealt) -> None:
    for seat, deck in enumerate(reserves):
        rows[seat] = [[], [], [], []]
        for index, card in zip(LAYOUT, deck, strict=False):
            rows[seat][index].append(card)
        del deck[: len(LAYOUT)]
        for pile, seen in zip(rows[seat], event.rows[seat], strict=True):
            if pile:
                pile[-1] = seen.card


def pick_up(winner: int | None) -> None:
    for seat in (0, 1):
        if seat != winner:
            reserves[seat] += centers[seat]
            if winner is not None:
                reserves[seat] += centers[winner]
            for pile in rows[seat]:
                reserves[seat] += pile
    centers[:] = [[], []]
