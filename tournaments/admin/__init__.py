"""Where organizers run tournaments (docs/organizers.md). Every change goes through a service.

Events, games, matches and entries have no model admin, so nobody can edit or delete them here.
"""

from django.contrib import admin

from tournaments.admin.tournament import TournamentAdmin
from tournaments.admin.user import UserAdmin

__all__ = ["TournamentAdmin", "UserAdmin"]

admin.site.enable_nav_sidebar = False
admin.site.index_title = "Organize"
