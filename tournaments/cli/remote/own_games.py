"""Finds a player's games on a site, and keeps their logs in a folder."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from engine.verifier import MAX_LOG_BYTES, verify_log
from tournaments.cli.remote.client import Client, SiteError
from tournaments.cli.remote.documents import Game, Match, Page, Side, Tournament

T = TypeVar("T")

PAGE_SIZE = 500


class OwnGame(NamedTuple):
    path: Path
    #: None if the file is there already.
    wanted: Game | None


@dataclass(frozen=True)
class OwnGames:
    client: Client
    username: str
    folder: Path
    tournament: str | None = None
    bot: str | None = None
    only_lost: bool = False

    def find(self) -> Iterator[OwnGame]:
        """The newest match first, and its games in order."""
        filters = {"mine": "true"} | ({"tournament": self.tournament} if self.tournament else {})
        # A match that begins meanwhile pushes others on to the next page.
        seen = set()
        for match in self._pages("matches/", Page[Match], filters):
            sides = {side for side, who in enumerate(match.sides) if self._is_own(who)}
            if sides and match.games_played and match.id not in seen:
                seen.add(match.id)
                yield from self._games(match, sides)

    def held_back(self) -> list[Tournament]:
        """The player's tournaments whose games can't be had for now."""
        filters = {"mine": "true", "results_held": "true"}
        found = self._pages("tournaments/", Page[Tournament], filters)
        return [each for each in found if each.results_held]  # An older site has no such filter.

    def save(self, path: Path, game: Game) -> None:
        """A file has its name only once it is whole and checked, so one that is there is done."""
        log = self.client.request("GET", f"games/{game.id}/log/", max_bytes=MAX_LOG_BYTES)
        verdict = verify_log(log)
        if verdict.failure or verdict.head != game.seal.head:
            why = verdict.failure or "It isn't the game that the site lists."
            raise SiteError(f"The log of game {game.id} on {self.client.origin} is refused. {why}")
        path.parent.mkdir(parents=True, exist_ok=True)
        part = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            part.write_bytes(log)
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)

    def _is_own(self, side: Side | None) -> bool:
        return side is not None and side.player == self.username and self.bot in (None, side.name)

    def _games(self, match: Match, sides: set[int]) -> Iterator[OwnGame]:
        folder = self.folder / _place(match)
        held = {path for path in folder.glob("game-*.jsonl") if path.stat().st_size}
        if len(held) == match.games_played and not self.only_lost:
            yield from (OwnGame(path, None) for path in sorted(held))
            return
        for game in self._pages(f"matches/{match.id}/games/", Page[Game], {}):
            is_lost = game.winner is not None and 1 - game.winner in sides
            if game.seal.head and (is_lost or not self.only_lost):
                path = folder / f"game-{game.number:04}.jsonl"
                yield OwnGame(path, None if path in held else game)

    def _pages(self, path: str, kind: type[Page[T]], filters: dict[str, str]) -> Iterator[T]:
        """By number: `next` is an address of the site's choosing, and the token stays here."""
        for number in count(1):
            query = urlencode({**filters, "page": number, "page_size": PAGE_SIZE})
            page = self.client.get(f"{path}?{query}", kind)
            yield from page.results
            if not (page.next and page.results):
                return


def _place(match: Match) -> Path:
    """The names are strangers' words, so only their letters and digits go into a path."""
    slug = match.tournament.rstrip("/").rpartition("/")[2] if match.tournament else match.kind
    names = "-vs-".join(_word(side.name, 24) for side in match.sides if side)
    return Path(_word(slug, 60), f"{names}-{match.id.hex[-12:]}")


def _word(text: str, length: int) -> str:
    return "-".join(re.findall(r"\w+", text))[:length] or "_"
