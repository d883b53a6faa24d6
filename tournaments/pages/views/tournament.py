from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from tournaments.models import Entry, LedgerEvent, Player, Tournament
from tournaments.models.entry import labelled
from tournaments.pages import gauntlet, held, previews, standings
from tournaments.pages.caching import read_only, unless_held
from tournaments.pages.finding import visible_tournament
from tournaments.pages.ladder import views as ladder
from tournaments.pages.match_list import match_page, played_by
from tournaments.pages.stages import Stages
from tournaments.services.organizing import extensions, participation
from tournaments.services.store import keys, ledger, receipts
from tournaments.web import own_results, security
from tournaments.web.downloads import receipt_file
from tournaments.web.ladder import ranking
from tournaments.web.paging import page_of, search_of
from tournaments.web.rounds import round_names
from tournaments.web.rulings import rulings_of
from tournaments.web.sureness import verdict_of

ENTRIES_PER_PAGE = 32
RULINGS_PER_PAGE = 10
ANNOUNCEMENTS_PER_PAGE = 3
#: The ratings are fitted just after the end.
_AFTERMATH = timedelta(seconds=30)


@security.page
@read_only
def show(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = visible_tournament(request, slug)
    if tournament.holds_results_from(request.user):
        return held.tournament_page(request, tournament, _announcements(request, tournament))
    head = ledger.head(tournament)
    assert head, "a tournament is created with its first event"
    until = extensions.held_by(request.user).get(tournament.pk) if tournament.takes_bots else None
    state = {
        "extended_until": until,
        "live": _is_live(tournament),
        "is_open": bool(until) or participation.is_open(tournament),
        "keys": [key.public for key in keys.public_keys()],
        "shows_all": tournament.shows_all_results_to(request.user),
    }

    def build() -> HttpResponse:
        shown = head if state["shows_all"] else own_results.head_for(request.user, tournament)
        context = {"head": shown, **state, **_context(request, tournament)}
        count, champion = context["entry_count"], context["champion"]
        context["link_preview"] = previews.of_tournament(tournament, count, champion)
        template = "ladder/ranking" if tournament.has_season else "tournament"
        return render(request, f"pages/{template}.html", context)

    return unless_held(request, (state, _progress(tournament, head)), build)


@security.page
@read_only
def entry(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    tournament = visible_tournament(request, slug)
    seen = own_results.entries_for(request.user, tournament)
    entry = get_object_or_404(standings.entries_of(tournament) & seen, number=number)
    if tournament.holds_results_from(request.user):
        return held.entry_page(request, tournament, entry)

    def build() -> HttpResponse:
        context: dict[str, Any] = {
            "tournament": tournament,
            "entry": entry,
            "matches": match_page(request, played_by(entry).visible_to(request.user)),
            "live": tournament.status in Tournament.UNDER_WAY,
        }
        if tournament.settings.is_gauntlet:
            context |= gauntlet.entry_context(request, tournament, entry)
        if not tournament.has_season:
            return render(request, "pages/entry.html", context)
        context |= ladder.entry_context(request, tournament, entry)
        return render(request, "pages/ladder/entry.html", context)

    if tournament.has_season and (head := ledger.head(tournament)):
        return unless_held(request, _progress(tournament, head), build)
    return build()


@security.page
@read_only
def receipt(request: HttpRequest, slug: str) -> HttpResponse:
    head = own_results.head_for(request.user, visible_tournament(request, slug))
    return receipt_file(receipts.for_event(head), f"{slug}-receipt.json")


def _announcements(request: HttpRequest, tournament: Tournament) -> object:
    news = tournament.announcements.all()
    return page_of(request, news, ANNOUNCEMENTS_PER_PAGE, "announcements")


def _is_live(tournament: Tournament) -> bool:
    return not tournament.ended_at or timezone.now() < tournament.ended_at + _AFTERMATH


def _progress(tournament: Tournament, head: LedgerEvent) -> object:
    """The ledger's head, and all that can change on the page without a new event."""
    columns = [getattr(tournament, field.attname) for field in Tournament._meta.concrete_fields]
    entries = tournament.entries.values_list(*Entry.FITTED, "version__bot__owner__user__username")
    # A ruling's author may have left the site.
    erased = Player.objects.filter(user=None).count()
    news = tournament.announcements.values_list("pk", "edited_at")
    facts = head.hash, columns, list(entries), erased, list(news)
    if not tournament.has_season:
        return facts, tournament.matches.in_play().games_played()
    moment = None if tournament.ended_at else ranking.moment_before(0)
    return (
        facts,
        tournament.season.waiting,
        moment,
        tournament.followers.filter(announced=True).count(),
    )


def _context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    entries, search = labelled(standings.entries_of(tournament)), search_of(request)
    format = tournament.settings.format_for(len(entries))
    rulings = rulings_of(tournament, entries)[::-1]
    if tournament.settings.is_gauntlet:
        rulings = gauntlet.rulings_for(request, tournament, rulings)
    winner = tournament.entries.winners().first() if tournament.ended_at else None
    champion = entries[entries.index(winner)] if winner else None
    context: dict[str, Any] = {
        "tournament": tournament,
        "format": format,
        "entry_count": len(entries),
        "places_taken": sum(e.status == e.Status.ENTERED and not e.is_baseline for e in entries),
        "champion": champion,
        "rulings": page_of(request, rulings, RULINGS_PER_PAGE, "rulings"),
        "announcements": _announcements(request, tournament),
        "search": search,
    }
    if tournament.has_season:
        return context | ladder.ranking_context(request, tournament, entries)
    if tournament.settings.is_gauntlet:
        return context | gauntlet.context(request, tournament, entries)
    table, found = standings.Table(format, entries), standings.matching(entries, search)
    page = page_of(request, found, ENTRIES_PER_PAGE)
    sought = found[0] if search and found else None
    context |= {
        "verdict": verdict_of(entries),
        "games_played": tournament.matches.games_played(),
        "sought": sought,
        "table": table,
        "page": page,
        "rows": table.rows(page),
    }
    if not tournament.started_at:
        return context
    stages = Stages(request, tournament, format, entries, sought).context()
    names = round_names(tournament.settings, len(entries))
    final = stages["bracket"]["final"] if "bracket" in stages else None
    if final and (champion or final.outcome.state == "playing"):
        title = names.of_match(final.match.key, final.match.stage, final.match.round)
        context["final"] = {"title": title, "box": final}
    return context | stages | {"round_name": names.of_round(tournament.round)}
