"""What a player should know about an entry, while there may be time to mend it."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from engine.limits import Limits
from tournaments.models import BotVersion, Entry, Game, Trial, WaitingUpload
from tournaments.services.catalog import bots
from tournaments.services.organizing import forfeits, participation

_FUELS = {"load_fuel": "to load", "decision_fuel": "on one decision"}


class Concerns(NamedTuple):
    #: A later version of the same bot that could be swapped in, now or after its trial.
    newer: BotVersion | None
    #: Why it is likely to forfeit, a sentence each.
    risks: list[str]
    forfeited: QuerySet[Game]


def about(entry: Entry) -> Concerns:
    tournament = entry.tournament
    will_play = entry.status == Entry.Status.ENTERED and not tournament.ended_at
    forfeited = forfeits.games_of(entry)
    if tournament.results_held:
        forfeited = forfeited.none()
    elif tournament.has_season:
        current = Q(match__version_a=entry.version_id) | Q(match__version_b=entry.version_id)
        forfeited = forfeited.filter(current)
    can_swap = participation.is_open(tournament, participation.player_of(entry))
    return Concerns(
        newer=newer_version(entry) if can_swap else None,
        risks=risks(entry.version, tournament.settings.limits) if will_play else [],
        forfeited=forfeited,
    )


def newer_version(entry: Entry) -> BotVersion | None:
    later = participation.candidates(entry.tournament).filter(
        bot=entry.version.bot_id, number__gt=entry.version.number
    )
    coming = WaitingUpload.objects.filter(tournament=entry.tournament, refusal="")
    unentered = later.exclude(entries__tournament=entry.tournament).exclude(pk__in=coming)
    return unentered.select_related("bot").order_by("-number").first()


def risks(version: BotVersion, limits: Limits) -> list[str]:
    """What its trial, which had the default limits, says of playing under these."""
    if version.status == BotVersion.Status.REJECTED and not bots.is_excused(version, limits):
        return [f"{version} failed its trial."]
    burned = Trial.objects.filter(version=version).values(*_FUELS).first() or {}
    return [
        f"In its trial {version} burned {fuel:,} fuel {_FUELS[name]}, and this tournament allows "
        f"{getattr(limits, name):,}. It forfeits each game in which it passes that."
        for name, fuel in burned.items()
        if fuel > getattr(limits, name)
    ]
