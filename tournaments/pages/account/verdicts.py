"""How an upload fared, and where it can go next."""

from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from engine.limits import Limits
from tournaments.models import BotVersion, Entry, Game, Job, Match, Tournament, WaitingUpload
from tournaments.pages.account.acting import signed_in, user_of
from tournaments.pages.account.overview import entries_of, open_to
from tournaments.services.catalog import access
from tournaments.services.organizing import concerns, languages, participation
from tournaments.web.ladder.ranking import rung_of
from tournaments.web.ladder.state import activity_of


@signed_in
def show(request: HttpRequest, uid: UUID) -> HttpResponse:
    user = user_of(request)
    own = BotVersion.objects.filter(bot__owner__user=user).select_related("bot")
    version = get_object_or_404(own, uid=uid)
    return render(request, "account/verdict.html", facts_of(user, version))


def facts_of(user: User, version: BotVersion) -> dict[str, Any]:
    """The context of a page that shows one of `user`'s versions."""
    trial = access.trials(user).filter(version=version).first()
    samples = Game.objects.filter(match__kind=Match.Kind.TRIAL, match__version_a=version)
    replays = dict(samples.filter(number=1).values_list("match__version_b__bot__name", "match"))
    scores = trial.scores if trial else {}
    waiting = WaitingUpload.objects.filter(
        version=version, tournament__in=Tournament.objects.visible_to(user)
    ).first()
    held = entries_of(user).filter(version=version, status=Entry.Status.ENTERED)
    places = list(held.filter(tournament__season__isnull=False))
    is_due = waiting is not None and not waiting.refusal
    return {
        "waiting": None
        if any(waiting and e.tournament == waiting.tournament for e in places)
        else waiting,
        "places": [(entry, activity_of(entry.tournament)) for entry in places],
        "is_entered": held.exists(),
        "version": version,
        "trial": trial,
        "scores": [(name, score, replays.get(name)) for name, score in scores.items()],
        "limits": Limits(),
        "is_stuck": Job.objects.parked().filter(trial=version.pk).exists(),
        "live": version.status == BotVersion.Status.PENDING
        or is_due
        or any(map(_is_unsettled, places)),
        "open": _open_to(user, version),
        "swaps": [swap for swap in _swaps(user, version) if swap[0] not in places],
    }


def _open_to(user: User, version: BotVersion) -> list[Tournament]:
    if version.status != BotVersion.Status.READY:
        return []
    is_python = languages.in_python(BotVersion.objects.filter(pk=version.pk)).exists()
    return [each for each in open_to(user) if is_python or not each.settings.python_only]


def _is_unsettled(entry: Entry) -> bool:
    if entry.tournament.results_held:
        return False
    rung = rung_of(entry)
    return not entry.tournament.ended_at and (rung is None or rung.provisional)


def _swaps(user: User, version: BotVersion) -> list[tuple[Entry, list[str]]]:
    """The entries that this version holds or could take over, each with its risks there."""
    if version.status == BotVersion.Status.PENDING:
        return []
    taking = Tournament.objects.filter(participation.taking_entries(user))
    entries = entries_of(user).filter(tournament__in=taking)
    entries = entries.exclude(status=Entry.Status.DISQUALIFIED)
    held = {entry.tournament_id for entry in entries if entry.version == version}
    return [
        (entry, concerns.risks(version, entry.tournament.settings.limits))
        for entry in entries
        if (entry.version == version or entry.tournament_id not in held)
        and participation.is_open(entry.tournament, user)
        and participation.candidates(entry.tournament).filter(pk=version.pk).exists()
    ]
