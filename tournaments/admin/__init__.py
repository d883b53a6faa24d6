"""Where organizers run tournaments (docs/organizers.md). Every change goes through a service.

Events, games, matches and entries have no model admin, so nobody can edit or delete them here.
"""

from django.contrib import admin
from django.views.generic import RedirectView

from tournaments.admin.forms.accounts import LoginForm
from tournaments.admin.tournament import TournamentAdmin
from tournaments.admin.user import UserAdmin

__all__ = ["TournamentAdmin", "UserAdmin"]

admin.site.site_header = admin.site.site_title = "Spit Arena"
admin.site.enable_nav_sidebar = False
admin.site.index_title = "Organize"
admin.site.login_form = LoginForm
# The admin's own page has no throttle, and would leave the account's API tokens working.
admin.site.password_change = RedirectView.as_view(pattern_name="pages:password")  # type: ignore[method-assign,assignment]
