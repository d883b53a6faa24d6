"""Remembers where the cards went, and looks ahead through the ones that it knows.

Nothing is shuffled after the deal, so a card seen in one round can be followed into the next
round's face-down piles. Globals last for one game, which is just as long as this memory should.
"""

from engine.view import Card, Event, Play, RoundDealt, View, fits

#: The pile that each of a deck's first ten cards goes onto.
LAYOUT = (0, 1, 2, 3, 0, 1, 2, 0, 1, 0)
DEPTH = 4
#: How much a later play is worth, given that the opponent may spoil it first.
PATIENCE = 0.7
HEIGHT = 0.3
BLOCK = 0.5

#: None stands for a card that nobody has seen yet.
Cards = list[Card | None]

rows: list[list[Cards]] = [[], []]  # By seat, bottom card first.
centers: list[Cards] = [[], []]  # Bottom card first.
reserves: list[Cards] = [[None] * 26, [None] * 26]  # Top card first.


def play(view: View) -> Play:
    for event in view.events:
        remember(event)
    mine = rows[view.seat]
    theirs = [pile.card for pile in view.opponent_row]
    tops = list(view.centers)
    return max(view.legal, key=lambda p: value(mine, theirs, tops, p.pile, p.center, DEPTH))


def value(
    row: list[Cards], theirs: Cards, tops: Cards, pile: int, center: int, depth: int
) -> float:
    """What a play is worth, with the best run of known cards that could follow it."""
    covered = tops[center]
    card = tops[center] = row[pile].pop()
    blocked = sum(fits(other, covered) - fits(other, card) for other in theirs)
    worth = 1 + HEIGHT * len(row[pile]) + BLOCK * blocked
    if depth > 1:
        follow_ups = [
            value(row, theirs, tops, p, c, depth - 1)
            for p in range(4)
            for c in range(2)
            if row[p] and fits(row[p][-1], tops[c])
        ]
        worth += PATIENCE * max(follow_ups, default=0)
    row[pile].append(card)
    tops[center] = covered
    return worth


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
