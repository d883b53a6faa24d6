"""Plays the leftmost card that fits. The left piles start tallest, so this beats random play."""

from engine.view import Play, View


def play(view: View) -> Play:
    return view.legal[0]
