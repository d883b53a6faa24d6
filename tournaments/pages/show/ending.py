"""The last scene: the podium, or what stands in for it."""

from typing import NamedTuple

from tournaments.models import Entry, Tournament
from tournaments.models.entry import labelled
from tournaments.pages.show.history import History
from tournaments.pages.show.scene import Scene, notice
from tournaments.web.ladder.ranking import rung_of
from tournaments.web.sureness import verdict_of

#: The most who are named on one step of the podium.
NAMED = 3


class Step(NamedTuple):
    place: int
    entries: list[Entry]
    more: int


def cancelled() -> Scene:
    return notice("The end", "The tournament was cancelled")


def scene(history: History) -> Scene:
    if history.tournament.status == Tournament.Status.CANCELLED:
        return cancelled()
    if not history.shows_all:
        return notice("The end", "Those were your matches", "Here each player sees only their own.")
    top = history.tournament.entries.filter(place__lte=3).exclude(status=Entry.Status.DISQUALIFIED)
    is_ladder = history.tournament.has_season
    placed = labelled(entry for entry in top if not is_ladder or rung_of(entry))
    sharing = {place: [e for e in placed if e.place == place] for place in (2, 1, 3)}
    steps = [Step(place, es[:NAMED], len(es[NAMED:])) for place, es in sharing.items() if es]
    if not steps:
        return notice("The end", "Nobody is placed")
    # One beat with every step empty, and then one for each, from the lowest up.
    places = [4, *sorted((step.place for step in steps), reverse=True)]
    verdict = verdict_of(history.entries.values())
    beats = [
        {"steps": steps, "down_to": place, "is_whole": place == places[-1], "verdict": verdict}
        for place in places
    ]
    return Scene("podium", "The podium", beats)
