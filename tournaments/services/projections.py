"""Projections can be dropped, and rebuilt from the events."""

from tournaments.models import Entry, Match, Tournament
from tournaments.services import games, ledger, matches, ratings
from tournaments.services.projector import Projector


def rebuild(tournament: Tournament) -> None:
    """Restore a tournament's entries, matches, scores and standings. Play then carries on."""
    with ledger.locked(tournament):
        was_paused = tournament.status == Tournament.Status.PAUSED
        _drop(tournament)
        projector = Projector(tournament)
        for stamped in ledger.read(tournament):
            projector.apply(stamped)
        if was_paused and tournament.status == Tournament.Status.RUNNING:
            tournament.change(status=Tournament.Status.PAUSED)
        for match in tournament.matches.in_play():
            games.recount(match)
        matches.queue_new(tournament)
    ratings.refresh(tournament)


def _drop(tournament: Tournament) -> None:
    # Lock before deleting, so that no worker is halfway through storing games.
    list(tournament.matches.select_for_update().values_list("pk"))
    Match.objects.filter(tournament=tournament).delete()
    # Entries are reset, not deleted, to keep the seeds that an organizer asked for.
    tournament.entries.update(
        status=Entry.Status.ENTERED, seed=None, place=None, standing_data=None
    )
    tournament.round, tournament.beacon, tournament.runtime = 0, "", None
    tournament.started_at = tournament.ended_at = None
    if tournament.status not in Tournament.SETTING_UP:
        tournament.status = Tournament.Status.CLOSED
    tournament.save()
