"""Nobody picks the cards: every deal follows from the secret, the entries and the beacon."""

from collections.abc import Sequence
from hashlib import sha256

from engine import chain
from engine.seed import derive, draw
from tournaments.ledger.events import FrozenEntry


def commitment(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def tournament_seed(secret: str, entries: Sequence[FrozenEntry], beacon: str) -> str:
    files = [entry.bot.sha256 for entry in entries]
    inputs = {"secret": secret, "files": files, "beacon": beacon}
    return sha256(chain.canonical(inputs)).hexdigest()


def match_seed(root: str, key: str) -> str:
    """`engine.match.game_seed` takes it on to each deal."""
    return derive(root, f"match:{key}")


def drawn_seeding(root: str, entries: Sequence[FrozenEntry]) -> tuple[int, ...]:
    positions = sorted(range(len(entries)), key=lambda index: draw(root, f"seeding:{index}"))
    return tuple(entries[index].entry for index in positions)
