"""Holding a tournament's results back from all but its organizers, until they are revealed.

`seen` is `tournament.releases` as the form's page had it, so that an old page undoes nothing.
"""

from django.contrib.auth.models import User

from tournaments.errors import Refused
from tournaments.models import Tournament
from tournaments.services.organizing import staff
from tournaments.services.store import ratings
from tournaments.services.telling import news


def hold(tournament: Tournament, *, seen: int | None = None, actor: User | None = None) -> None:
    """At any stage. What was public before can't be unseen. A second click does nothing."""
    with staff.acting(tournament, actor):
        if tournament.results_held:
            return
        _require_as_seen(tournament, seen, "revealed")
        tournament.change(results_held=True)
        if tournament.ended_at:
            ratings.refresh_site()


def release(tournament: Tournament, *, seen: int | None = None, actor: User | None = None) -> None:
    """All at once, with the emails and webhooks that waited. A second click does nothing."""
    with staff.acting(tournament, actor):
        if not tournament.results_held:
            return
        _require_as_seen(tournament, seen, "revealed and held back again")
        tournament.change(
            results_held=False,
            releases=tournament.releases + 1,
            ratings_stale=tournament.ratings_stale or bool(tournament.ended_at),
        )
        news.of_release(tournament)


def require_released(tournament: Tournament, because: str) -> None:
    """For a step that would give them away."""
    if tournament.results_held:
        raise Refused(
            "reveal_first", f"The results are held back, and {because}. Reveal them first."
        )


def _require_as_seen(tournament: Tournament, seen: int | None, since: str) -> None:
    if seen not in (None, tournament.releases):
        raise Refused(
            "hold_changed",
            f"The results have been {since} since you last looked, so nothing was done. "
            "If you still mean it, ask again.",
        )
