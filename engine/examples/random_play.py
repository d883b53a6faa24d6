"""Plays any legal card. `random` is seeded for you, so a game can always be played again."""

import random

from engine.view import Play, View


def play(view: View) -> Play:
    return random.choice(view.legal)
