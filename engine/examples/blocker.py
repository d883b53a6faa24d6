"""Reads the opponent's row, and leaves them as few plays as it can."""

from engine.view import Play, View, fits


def play(view: View) -> Play:
    def value(play: Play) -> int:
        covered = view.centers[play.center]
        taken = sum(fits(pile.card, covered) for pile in view.opponent_row)
        given = sum(fits(pile.card, play.card) for pile in view.opponent_row)
        return taken - given + view.row[play.pile].height

    return max(view.legal, key=value)
