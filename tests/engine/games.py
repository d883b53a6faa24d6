"""Bots, positions and logs for the engine's tests."""

import json
import random
from hashlib import sha256
from pathlib import Path
from typing import get_args

from engine import seed
from engine.chain.seal import GAME_DOMAIN, SigningKey
from engine.events import BotId, Leaving
from engine.live import game as live
from engine.referee import Decision, Forfeit, play_game, start_game
from engine.rules import legal_plays
from engine.table import Table

VECTORS = Path(__file__).parent / "vectors"
VECTOR_NAMES = sorted(path.stem for path in VECTORS.glob("*.jsonl"))
KEY = SigningKey(bytes(range(32)))
IDS = BotId("a", "a" * 64), BotId("b", "b" * 64)


class Picker:
    """Always picks the legal play at `index`, and raises at its decision number `fails_at`."""

    def __init__(self, index=0, fuel=0, fails_at=None):
        self.index, self.fuel, self.fails_at = index, fuel, fails_at
        self.asked = 0

    def load(self, seat, randomness):
        self.randomness = randomness
        if self.fails_at == 0:
            raise Forfeit("error")

    def decide(self, table, legal, events):
        self.asked += 1
        if self.asked == self.fails_at:
            raise Forfeit("error")
        return Decision(legal[self.index], self.fuel)


class Erratic:
    """Picks at random, thinks for up to 400 ms, and now and then forfeits."""

    def load(self, seat, randomness):
        self.random = random.Random(randomness)

    def decide(self, table, legal, events):
        if self.random.random() < 0.01:
            raise Forfeit("out_of_fuel")
        return Decision(self.random.choice(legal), self.random.randrange(40_000_000))


def start(text="test", pace="even", **extra):
    return start_game(seed.from_text(str(text)), IDS, pace, **extra)


def random_game(text, pace="even"):
    return play_game(start(text, pace), [Erratic(), Erratic()])


def position(drawing, **fields):
    """A table from three lines: seat 0, the centers, seat 1.

    A seat is `pile | pile | pile | pile / reserve`. Piles go bottom first, reserves top first.
    """
    first, centers, second = drawing.strip().splitlines()
    rows, reserves = zip(first.split("/"), second.split("/"), strict=True)
    return Table(
        [_piles(row) for row in rows], [r.split() for r in reserves], _piles(centers), **fields
    )


def _piles(text):
    return [[card for card in pile.split() if card != "-"] for pile in text.split("|")]


def vector(name):
    return (VECTORS / f"{name}.jsonl").read_bytes()


def records(data):
    return [json.loads(line) for line in data.splitlines()]


def compact(record):
    return json.dumps(record, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def dump(lines):
    return b"".join(json.dumps(record).encode() + b"\n" for record in lines)


def chained(bodies, key=None):
    """A file of these exact bodies with right hashes, made without the engine's chain code."""
    head, lines = bytes(32), []
    for body in bodies:
        head = sha256(head + body).digest()
        lines.append(body[:-1] + b',"hash":"' + head.hex().encode() + b'"}\n')
    return b"".join(lines) + (key.seal(GAME_DOMAIN, head.hex()).line() if key else b"")


def bodies(lines):
    events = (record for record in lines if record.get("type") != "seal")
    return [compact({k: v for k, v in record.items() if k != "hash"}) for record in events]


def forged(name, seq, /, **changes):
    """A vector with one event changed, then chained and sealed again."""
    lines = records(vector(name))
    lines[seq].update(changes)
    return chained(bodies(lines), KEY)


def live_game(text, delay=400, bot=None):
    """A person of uneven speed plays at random, and now and then leaves."""
    luck = random.Random(text)
    opening = live.start_game(seed.from_text(str(text)), IDS[1], live.Terms(delay, 10**9))
    game = live.LiveGame(opening, bot or Erratic())
    while not game.over:
        if luck.random() < 0.004:
            game.act(live.Leave(game.now, luck.choice(get_args(Leaving))))
        elif legal := legal_plays(game.table, live.PERSON):
            game.act(live.Reach(game.now, luck.choice(legal)))
        elif game.due is None:
            game.act(live.Call(game.now))
        game.run(game.now + luck.choice([0, 1, 100, 250, 2 * delay]))
    return game
