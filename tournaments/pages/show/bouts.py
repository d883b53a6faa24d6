"""One match: who meets, and the score deal by deal."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.lead import LOOK
from engine.match import deal_of
from tournaments.formats import gauntlet
from tournaments.models import Entry, Match
from tournaments.pages.show.scene import Scene

#: A match of a fixed length is counted up in at most so many steps, and in about this time.
STEPS = 100
MILLISECONDS = 9000
_SLOWEST_STEP = 900
#: A match to a lead may be short or very long. Its steps start slowly and get quicker, and each
#: takes one deal more for every so many that have gone.
_QUICKENING = 30
_FIRST_STEP, _QUICKEST_STEP = 550, 70
_CAUSES: dict[str, str] = {
    Match.How.SEED: "on seeding, after a tie",
    Match.How.WALKOVER: "by a walkover",
    Match.How.RULING: "by the organizers' ruling",
}


class Corner(NamedTuple):
    entry: Entry
    #: For a sentence. It has the player's too if both bots have the same.
    name: str
    #: In the table before this tournament round, if there is one.
    place: int | None
    wins: int
    #: "won", "lost" or empty.
    result: str


class Bout:
    look = LOOK

    def __init__(
        self, match: Match, title: str, entries: Mapping[int, Entry], places: Mapping[int, int]
    ) -> None:
        self.match, self.title = match, title
        self.entries = [entries[pk] for pk in (match.entry_a_id, match.entry_b_id) if pk]
        self.pass_mark = self.entries[1].pass_mark
        self.cause = _CAUSES.get(match.how, "")
        self.passed = self._passed()
        winner = match.winner if self.passed is None else int(not self.passed)
        results = ["" if winner is None else "won" if winner == n else "lost" for n in (0, 1)]
        labels = [entry.label for entry in self.entries]
        names = [str(each) if labels[0].name == labels[1].name else each.name for each in labels]
        sides = zip(self.entries, names, match.wins, results, strict=True)
        self.corners = [
            Corner(entry, name, places.get(entry.seed or 0), wins, result)
            for entry, name, wins, result in sides
        ]
        self.winner = None if winner is None else self.corners[winner]

    def _passed(self) -> bool | None:
        match = self.match
        if match.is_in_gauntlet and match.how == Match.How.RULING:
            return match.winner == 0
        if self.pass_mark is None or match.how != Match.How.GAMES:
            return None
        return gauntlet.reaches(self.pass_mark, match.wins_a, match.draws, match.games_played)

    def scenes(self) -> list[Scene]:
        games = list(self.match.games.order_by("number").values_list("number", "winner", "reason"))
        forfeits = [sum(g[1:] == (1 - side, "forfeit") for g in games) for side in (0, 1)]
        told = {"told": True, "forfeits": list(zip(self.corners, forfeits, strict=True))}
        beats: list[dict[str, Any]] = [{"bout": self}, {"bout": self, **told}]
        race = {
            "steps": steps_of(self.match, [game[:2] for game in games]),
            "deals": deal_of(self.match.games_planned),
            "lead": self.match.lead,
        }
        return [Scene("versus", self.title, beats[:1]), Scene("race", self.title, beats, race)]


class Step(NamedTuple):
    deal: int
    wins_a: int
    wins_b: int
    #: How long the screen waits before it shows this, in milliseconds.
    wait: int


def steps_of(match: Match, results: list[tuple[int, int | None]]) -> list[Step]:
    """The pace follows from the match's plan alone, or it would tell how long the match lasts."""
    steps: list[Step] = []
    wins, due, wait = [0, 0], 0, 0
    for number, side in results:
        if side is not None:
            wins[side] += 1
        deal = deal_of(number)
        if deal <= due:
            steps.pop()
        while deal > due:
            due, wait = _step_after(match, due)
        steps.append(Step(deal, wins[0], wins[1], wait))
    return steps


def _step_after(match: Match, deal: int) -> tuple[int, int]:
    planned = deal_of(match.games_planned)
    if deal >= planned:
        return deal + 1, _SLOWEST_STEP
    if match.lead:
        wait = max(_QUICKEST_STEP, round(_FIRST_STEP * 0.94**deal))
        return min(planned, deal + 1 + deal // _QUICKENING), wait
    stride = -(-planned // STEPS)
    return min(planned, deal + stride), min(_SLOWEST_STEP, MILLISECONDS * stride // planned)
