"""Before any result: the way in, the entries as they come, and the field."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.models.entry import labelled
from tournaments.pages.show.scene import Scene
from tournaments.services.organizing import participation
from tournaments.web import own_results

#: How many entries are named: beside the QR code, and in the opening.
NEWEST = 12
FIELD = 24


class WayIn(NamedTuple):
    #: Without its scheme, to be read out or typed.
    address: str
    qr: SafeString
    #: When a running ladder's entries close, if that is set.
    until: datetime | None


def way_in(request: HttpRequest, tournament: Tournament) -> WayIn | None:
    if not participation.is_open(tournament):
        return None
    # The presenter may have reached the site as localhost, which no phone can.
    site = settings.SPIT_SITE_URL or request.build_absolute_uri("/")
    url = site.rstrip("/") + reverse("pages:enter", args=[tournament.slug])
    until = tournament.ends_at if tournament.started_at else None
    return WayIn(url.partition("://")[2], _qr(url), until)


@lru_cache(maxsize=32)
def _qr(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def scene(request: HttpRequest, tournament: Tournament) -> Scene:
    join = way_in(request, tournament)
    title = "Entries are open" if join else "Entries are closed"
    if tournament.status == Tournament.Status.DRAFT:
        title = "Entries aren't open yet"
    beat = _field(request, tournament, "-number", NEWEST)
    return Scene("lobby", title, [beat | {"join": join, "countdown": _countdown(tournament)}])


def opening(request: HttpRequest, tournament: Tournament) -> Scene:
    is_exposing = tournament.own_results_only and tournament.shows_all_results_to(request.user)
    beat = _field(request, tournament, "seed", FIELD) | {"is_exposing": is_exposing}
    return Scene("opening", tournament.name, [beat])


def holding(request: HttpRequest, tournament: Tournament) -> Scene:
    """The same whatever has been played."""
    beat = {
        "headline": "The results are held back",
        "text": "They appear here when the organizers reveal them.",
        "join": way_in(request, tournament),
    }
    return Scene("notice", "Results", [beat])


def _field(request: HttpRequest, tournament: Tournament, order: str, most: int) -> dict[str, Any]:
    own = own_results.entries_for(request.user, tournament)
    entries = own if tournament.own_results_only else tournament.entries.all()
    shown = labelled(entries.filter(is_baseline=False).order_by(order)[:most])
    count = tournament.entries.filter(is_baseline=False).count()
    return {
        "format": FORMATS[tournament.settings.format].title,
        "entries": shown,
        "count": count,
        "more": count - len(shown) if shown else 0,
    }


def _countdown(tournament: Tournament) -> tuple[str, datetime] | None:
    """The next thing that is set for a time."""
    status, now = tournament.status, timezone.now()
    steps = [
        ("Entries open in", status == Tournament.Status.DRAFT and tournament.opens_at),
        ("Entries close in", status == Tournament.Status.OPEN and tournament.closes_at),
        ("Play starts in", tournament.starts_at),
    ]
    return next(((text, time) for text, time in steps if time and time > now), None)
