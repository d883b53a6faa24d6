"""A bot as its author hands it in."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from engine.events import BotId


@dataclass(frozen=True)
class BotFile:
    name: str
    content: bytes

    @cached_property
    def id(self) -> BotId:
        return BotId(self.name, sha256(self.content).hexdigest())
