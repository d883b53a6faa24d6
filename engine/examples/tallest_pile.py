"""Plays from the tallest pile.

An empty pile shows no card. Keeping all four piles alive keeps four chances to fit a center.
"""

from engine.view import Play, View


def play(view: View) -> Play:
    return max(view.legal, key=lambda play: view.row[play.pile].height)
