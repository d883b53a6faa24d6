"""Sending a tournament's email, and seeing what failed."""

from collections.abc import Callable

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from tournaments.admin.access import organizer_of, render_page
from tournaments.admin.roster.players import gone
from tournaments.errors import Refused
from tournaments.models import Email, Tournament
from tournaments.models.outgoing import OutgoingQuerySet
from tournaments.models.roster import RosterPlayer
from tournaments.services.organizing import lifecycle, mailing
from tournaments.services.people import managers
from tournaments.services.telling import addresses, results
from tournaments.web.paging import page_of

_PER_PAGE = 100


@require_safe
def show(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return render_page(
        request,
        tournament,
        "admin/telling/emails.html",
        "Email",
        unreachable=tournament.roster.exclude(player__in=addresses.reachable().values("pk")),
        untold=0 if tournament.results_held else results.untold(tournament),
        **_outbox(request, mailing.emails_of(tournament)),
    )


@require_safe
def show_all(request: HttpRequest) -> HttpResponse:
    if not managers.is_manager(request.user):
        raise PermissionDenied
    context = {"title": "The site's email", **_outbox(request, Email.objects.all())}
    return render(
        request, "admin/telling/all_emails.html", admin.site.each_context(request) | context
    )


def _outbox(request: HttpRequest, emails: OutgoingQuerySet[Email]) -> dict[str, object]:
    listed = RosterPlayer.objects.filter(
        tournament=OuterRef("tournament"), player=OuterRef("player")
    )
    rows = emails.with_is_held().troubled_first().select_related("player__user", "tournament")
    counts = emails.aggregate(
        sent=Count("pk", filter=Q(status=Email.Status.SENT)),
        waiting=Count("pk", filter=Q(status=Email.Status.WAITING, error="")),
        troubled=Count("pk", filter=~Q(error="")),
    )
    named = rows.annotate(name=Subquery(listed.values("name")))
    return {"page": page_of(request, named, _PER_PAGE), "counts": counts}


@require_POST
def invite(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _queue(
        request, tournament, mailing.invite, "Everyone with an address is invited already."
    )


@require_POST
def invite_one(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    if (listed := tournament.roster.filter(pk=number).first()) is None:
        return gone(request, tournament)
    recent = f"{listed} was invited in the last five minutes."
    return _queue(request, tournament, mailing.invite, recent, listed)


@require_POST
def send_results(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _queue(request, tournament, mailing.send_results, "No result is left to send.")


@require_POST
def retry(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _queue(request, tournament, mailing.retry, "Nothing is left to try again.")


@require_POST
def choose(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    is_wanted = request.POST.get("emails_results") == "yes"
    try:
        lifecycle.update(tournament, actor=organizer_of(request), emails_results=is_wanted)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("admin:tournament_emails", tournament.pk)


def _queue(
    request: HttpRequest, tournament: Tournament, step: Callable[..., int], none: str, *more: object
) -> HttpResponse:
    try:
        if count := step(tournament, *more, actor=organizer_of(request)):
            messages.success(request, f"{count:,} email{pluralize(count, ' is,s are')} queued.")
        else:
            messages.warning(request, none)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("admin:tournament_emails", tournament.pk)
