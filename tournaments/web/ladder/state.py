"""What a ladder is doing, in words."""

from typing import NamedTuple

from tournaments.models import Season, Tournament

_RESTS: dict[str, str] = {
    Season.Wait.SETTLED: "Every rating has settled. Play goes on when a new version enters.",
    Season.Wait.PLAYERS: "It is waiting for a second player.",
    Season.Wait.DAILY_GAMES: "Today's budget of games has run low, so the rest wait for midnight.",
    Season.Wait.DISK: "It has no room on disk for more games, until its organizer makes some.",
}


class Activity(NamedTuple):
    #: "playing", "resting", "placing" or "paused".
    state: str
    #: Empty in full play.
    why: str = ""


def activity_of(ladder: Tournament, *, is_held: bool = False) -> Activity | None:
    """None unless it is under way. Whether it rests depends on results, which may be held back."""
    if ladder.status not in Tournament.UNDER_WAY:
        return None
    season = ladder.season
    if ladder.status == Tournament.Status.PAUSED:
        return Activity("paused", "Its organizer has paused the games.")
    if season.waiting and not is_held:
        return Activity("resting", _RESTS[season.waiting])
    if season.closed_at:
        why = "Entries have closed, and the final versions are being placed on fresh deals."
        return Activity("placing", why)
    return Activity("playing")
