"""An organizer reaches only the tournaments that they manage."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from tournaments.models import Tournament

View = Callable[..., HttpResponse]


def managed_view(view: View) -> View:
    """Turn `view(request, tournament, ...)` into an admin view for a route with `<int:pk>`.

    It runs in the tournament's time zone.
    """

    @wraps(view)
    def for_organizers(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament.objects.managed_by(request.user), pk=pk)
        with timezone.override(tournament.time_zone):
            return view(request, tournament, **kwargs)

    return admin.site.admin_view(for_organizers)


def organizer_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "The admin lets no anonymous request through."
    return request.user


def render_page(
    request: HttpRequest, tournament: Tournament, template: str, title: str, **context: Any
) -> HttpResponse:
    """Render a template that extends `admin/tournaments/tournament/page.html`."""
    shared = admin.site.each_context(request) | {"tournament": tournament, "title": title}
    return render(request, template, shared | context)
