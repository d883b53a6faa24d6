"""The list of tournaments and their settings form. `urls` has the rest of their pages."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html

from tournaments.admin import urls
from tournaments.admin.access import organizer_of
from tournaments.admin.forms.settings import LIMITS, OPTIONS
from tournaments.admin.forms.sureness import NUMBERS
from tournaments.admin.forms.tournament import TournamentForm
from tournaments.admin.views.outcome import to_overview
from tournaments.errors import Refused
from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.services.db.search import containing
from tournaments.services.organizing import editable, lifecycle
from tournaments.web.paging import search_of

_FOLDED = ["collapse"]


class HiddenFilter(admin.SimpleListFilter):
    title, parameter_name = "listing", "hidden"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("1", "Hidden")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(is_hidden=self.value() == "1")

    def choices(self, changelist: Any) -> Iterator[Any]:
        usual, hidden = super().choices(changelist)
        yield from (usual | {"display": "Listed"}, hidden)


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = TournamentForm
    fieldsets = [
        (None, {"fields": ["name", "description", "form_id", "seen"]}),
        (
            "How it is played",
            {
                "fields": [
                    *("format", "sureness", *NUMBERS),
                    *(name for name in OPTIONS if name not in NUMBERS),
                    *("daily_games", "max_disk_mb", "pace", "seeding", "auto_advance"),
                ]
            },
        ),
        (
            "Who takes part",
            {
                "fields": [
                    *("is_public", "own_results_only", "results_held", "by_invitation"),
                    *("python_only", "max_entries", "entries_per_player"),
                ]
            },
        ),
        (
            "Schedule",
            {
                "description": "Leave a time empty to take that step with a button.",
                "fields": ["time_zone", *editable.ALL_TIMES],
            },
        ),
        ("Fair play", {"classes": _FOLDED, "fields": ["beacon_source", "publish_bots"]}),
        ("Limits for each bot", {"classes": _FOLDED, "fields": list(LIMITS)}),
        ("Co-organizers", {"classes": _FOLDED, "fields": ["co_organizers"]}),
    ]
    list_display = ["title", "stage", "format", "entry_count", "start", "owner"]
    list_display_links = None
    list_filter = ["status", HiddenFilter]
    list_select_related = ["owner"]
    search_fields = ["name"]
    show_facets = admin.ShowFacets.NEVER
    actions = None

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        return queryset.filter(containing(search_of(request), "name")), False

    def get_urls(self) -> list[URLPattern]:
        return [*urls.urlpatterns, *super().get_urls()]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": "Tournaments"})

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The form catches an organizer's mistakes. This is for the site's, such as a wrong key."""
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refused as refusal:
            messages.error(request, f"Nothing was saved. {refusal}")
            return redirect(request.path)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        managed = Tournament.objects.managed_by(request.user)
        return managed.annotate(entry_count=Count("entries")).order_by("-id")

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Tournament:
        """A save holds the tournament's lock, so no start comes between checking and writing."""
        managed = Tournament.objects.managed_by(request.user)
        if request.method == "POST" and request.path.endswith("/change/"):
            managed = managed.select_for_update(no_key=True)
        return get_object_or_404(managed, pk=int(object_id) if object_id.isdecimal() else 0)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django's default would answer `?secret__startswith=`, a digit at a time."""
        is_status = lookup == "status__exact" and value in Tournament.Status.values
        return is_status or (lookup, value) == (HiddenFilter.parameter_name, "1")

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return False

    @admin.display(description="Name", ordering="name")
    def title(self, tournament: Tournament) -> str:
        url = reverse("admin:tournament_overview", args=[tournament.pk])
        return format_html('<a href="{}"><b><bdi>{}</bdi></b></a>', url, tournament)

    @admin.display(description="Status", ordering="status")
    def stage(self, tournament: Tournament) -> str:
        label = tournament.get_status_display()
        return format_html('<span class="pill {}">{}</span>', tournament.status, label)

    @admin.display(description="Format")
    def format(self, tournament: Tournament) -> str:
        return FORMATS[tournament.settings.format].title

    @admin.display(description="Entries", ordering="entry_count")
    def entry_count(self, tournament: Any) -> int:
        return int(tournament.entry_count)

    @admin.display(description="Start")
    def start(self, tournament: Tournament) -> str | None:
        time = tournament.started_at or tournament.starts_at
        with timezone.override(tournament.time_zone):
            return dateformat.format(timezone.localtime(time), "j M Y, H:i e") if time else None

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Django makes a class for each request, so it can carry the organizer."""
        form: Any = super().get_form(request, *args, **kwargs)
        form.actor = organizer_of(request)
        return form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        tournament = context["original"]
        title = "Settings" if tournament else "New tournament"
        context.update(tournament=tournament, title=title, subtitle=None)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(
        self, request: HttpRequest, obj: Tournament, form: TournamentForm, change: bool
    ) -> None:
        actor, fields = organizer_of(request), form.chosen_fields()
        if change:
            lifecycle.update(obj, form.settings, actor=actor, **fields)
        else:
            name, request_id = fields.pop("name"), form.cleaned_data["form_id"]
            obj.pk = lifecycle.create_as(actor, name, form.settings, request_id, **fields).pk
            obj.refresh_from_db()

    def response_add(
        self, request: HttpRequest, obj: Tournament, post_url_continue: str | None = None
    ) -> HttpResponse:
        messages.success(request, "Your tournament is saved as a draft.")
        return to_overview(obj)

    def response_change(self, request: HttpRequest, obj: Tournament) -> HttpResponse:
        messages.success(request, "The settings are saved.")
        return to_overview(obj)
