"""The derivation, written out again from docs/ledger.md."""

from hashlib import sha256

from engine.events import BotId
from engine.match import game_seed
from tournaments.ledger import seeds
from tournaments.ledger.events import FrozenEntry

SECRET, A, B, C = "1" * 64, "a" * 64, "b" * 64, "c" * 64
ENTRIES = [
    FrozenEntry(4, BotId("x", A)),
    FrozenEntry(2, BotId("y", B)),
    FrozenEntry(9, BotId("z", C)),
]


def h(text):
    return sha256(text.encode()).hexdigest()


def test_commitment():
    assert seeds.commitment(SECRET) == h(SECRET)


def test_a_deals_seed():
    root = h(f'{{"beacon":"3 6 é","files":["{A}","{B}","{C}"],"secret":"{SECRET}"}}')
    assert seeds.tournament_seed(SECRET, ENTRIES, "3 6 é") == root
    expected = h(h(f"{root}:match:W2-1") + ":deal:3")
    assert {game_seed(seeds.match_seed(root, "W2-1"), game) for game in (5, 6)} == {expected}


def test_drawn_seeding():
    lots = {h(f"{A}:seeding:{index}"): number for index, number in enumerate([4, 2, 9])}
    assert seeds.drawn_seeding(A, ENTRIES) == tuple(lots[lot] for lot in sorted(lots))
