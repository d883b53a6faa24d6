"""A tournament round's scenes: the pairings, the scores climbing, a game, and what has moved."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from tournaments.formats.gauntlet import runner_in
from tournaments.ledger import events as e
from tournaments.models import Match
from tournaments.pages.show import brackets, highlight, tables
from tournaments.pages.show.bouts import Bout
from tournaments.pages.show.history import History
from tournaments.pages.show.scene import Scene
from tournaments.web.rounds import round_names

#: The most matches on the board of pairings, and the most rulings on theirs.
BOARD = 12
RULINGS = 5
#: A round of so few matches shows them all. Of more, it shows half so many.
FEATURED_IN_BRACKET = 4
FEATURED_IN_LEAGUE = 2


class Round:
    """Told as it was known at its end. What is picked to show depends only on earlier rounds."""

    def __init__(self, history: History, span: range, previous: int) -> None:
        """Only the last round of `span` has its matches shown. `previous` is the one before it."""
        self._history, self._span, self._previous = history, span, previous
        self._names = round_names(history.tournament.settings, history.format.entrants)
        self._start, self._end = history.end_of(previous), history.end_of(span[-1])
        self._matches = history.played_in(span[-1], self._end)
        self._is_knockout = any(match.decisive for match in self._matches)
        has_table = history.shows_all and not self._is_knockout
        self._before = history.standings(self._start) if has_table else []
        self._places = {row.seed: row.place for row in self._before} if previous else {}

    def scenes(self) -> list[Scene]:
        played = [match for match in self._matches if not match.is_bye]
        by_interest = sorted(played, key=self._interest)
        most = FEATURED_IN_BRACKET if self._is_knockout else FEATURED_IN_LEAGUE
        featured = self._bouts(by_interest[: most if len(played) <= most else most // 2])
        board = self._bouts(by_interest[:BOARD])
        scenes = []
        if len(self._matches) != len(featured) or len(featured) > 1:
            scenes.append(Scene("pairings", self._title, [self._board(board, len(played))]))
        for bout in featured:
            scenes += bout.scenes()
        scenes += highlight.scenes(featured)
        if len(played) > len(featured):
            beats = [self._board(board, len(played)) | {"told": told} for told in (False, True)]
            scenes.append(Scene("results", self._title, beats))
        if self._history.shows_all:
            scenes += self._rulings()
            scenes += self._movement(featured)
        return scenes

    @property
    def _title(self) -> str:
        named = [m for m in self._matches if m.decisive and m.stage != "third-place"]
        stages = {m.stage: m for m in [m for m in named if not m.is_bye] or named}
        titles = (self._names.of_match(m.key, m.stage, m.round) for m in stages.values())
        return " and ".join(titles) or self._names.of_round(self._span[-1])

    def _interest(self, match: Match) -> list[int]:
        """Lowest where even the worse side stands high."""
        sides = (self._history.entries[pk] for pk in (match.entry_a_id, match.entry_b_id) if pk)
        seeds = [entry.seed or 0 for entry in sides if not entry.is_baseline]
        return sorted((self._places.get(seed, seed) for seed in seeds), reverse=True)

    def _bouts(self, matches: Sequence[Match]) -> list[Bout]:
        """In the order paired, but that the final comes after the match for third place."""
        ordered = sorted(matches, key=lambda m: (m.stage != "third-place", m.position))
        # Places in different groups say little side by side.
        places = {} if any(row.group for row in self._before) else self._places
        return [
            Bout(m, self._names.of_match(m.key, m.stage, m.round), self._history.entries, places)
            for m in ordered
        ]

    def _board(self, bouts: list[Bout], played: int) -> dict[str, Any]:
        sides = (m.entry_a_id or m.entry_b_id for m in self._matches if m.is_bye)
        return {
            "bouts": bouts,
            "more": played - len(bouts),
            "byes": [self._history.entries[pk] for pk in sides if pk],
            "has_titles": len({bout.title for bout in bouts}) > 1,
        }

    def _rulings(self) -> Iterator[Scene]:
        told = [self._told(event) for event in self._history.rulings(self._start, self._end)]
        if told:
            beat = {"rulings": told[:RULINGS], "more": len(told[RULINGS:])}
            yield Scene("rulings", "From the organizers", [beat])

    def _told(self, event: e.Event) -> dict[str, Any]:
        """Without the reason, which may speak of a match that has since been voided."""
        entries = self._history.by_seed
        match event:
            case e.EntrantWithdrawn():
                return {"entry": entries[event.seed], "text": "has withdrawn"}
            case e.EntrantDisqualified():
                return {"entry": entries[event.seed], "text": "is disqualified"}
            case e.MatchOverruled() if self._history.tournament.settings.is_gauntlet:
                seed = runner_in(event.match)
                verdict = "passed" if event.winner == seed else "failed"
                return {"entry": entries[seed], "text": f"is {verdict} against a baseline"}
            case e.MatchOverruled() if event.winner:
                return {"entry": entries[event.winner], "text": "is awarded a match"}
        return {"text": "A match is ruled a draw"}

    def _movement(self, featured: list[Bout]) -> list[Scene]:
        first, last = self._span[0], self._span[-1]
        if self._is_knockout:
            return brackets.scenes(self._history, last, [bout.match.slot for bout in featured])
        title = f"After {self._names.of_round(last).lower()}"
        title = f"After rounds {first} to {last}" if first < last else title
        title = "The final table" if last == self._history.format.planned_rounds else title
        after = self._history.standings(self._end)
        if self._end and any(row.alive for row in after):
            # If a ruling had part of a knockout played again, these count the rest of it already.
            through = self._history.going_on(last)
            after = [replace(row, alive=row.seed in through) for row in after]
        gone = self._history.gone(self._end)
        return tables.scenes(self._history, title, self._before, after, bool(self._previous), gone)
