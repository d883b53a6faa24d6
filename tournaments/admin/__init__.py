"""Where organizers run tournaments (docs/organizers.md). Every change goes through a service."""

from tournaments.admin.tournament import TournamentAdmin

__all__ = ["TournamentAdmin"]
