"""The end of a ladder's season, and what can follow it."""

from uuid import uuid5

from django.contrib.auth.models import User
from django.db.models import QuerySet
from msgspec.structs import replace

from tournaments.errors import FieldsRefused, Refused
from tournaments.formats import Options
from tournaments.ledger import decide
from tournaments.ledger.settings import Settings
from tournaments.models import Entry, Tournament
from tournaments.services.organizing import (
    cloning,
    entries,
    holding,
    lifecycle,
    participation,
    staff,
)
from tournaments.services.play import matches
from tournaments.services.store import ledger

_COPIED = ("description", "is_public", "by_invitation", "time_zone", "entries_per_player")
_FOR_SEASONS = ("max_entries", "daily_games", "max_disk_mb")


def end_season(tournament: Tournament, *, actor: User | None = None) -> None:
    """Close the entries and begin the placing, after which it finishes by itself.

    A second click does nothing.
    """
    with staff.acting(tournament, actor) as writer:
        if not (writer.state.season and writer.state.season.is_closed):
            writer.append(decide.close_season(writer.state))
            matches.advance(writer)


def finalists(ladder: Tournament) -> QuerySet[Entry]:
    """The players' entries that were placed and are still in, best first."""
    placed = _going_on(ladder).filter(is_baseline=False, rating__isnull=False)
    return placed.order_by("place")


def make_final(
    ladder: Tournament,
    top: int,
    settings: Settings | None = None,
    *,
    name: str = "",
    actor: User | None = None,
) -> Tournament:
    """A tournament of the best `top`, seeded by their places and ready to start.

    It is a knockout to a lead, unless `settings` say otherwise. A second click finds the first's.
    """
    with staff.acting(ladder, actor):
        _require_finished(ladder)
        best = list(finalists(ladder)[: max(top, 0)])
        if not 2 <= top <= len(best):
            most = finalists(ladder).count()
            why = f"A final needs at least two entries, and this ladder placed {most:,}."
            why = why if most < 2 else f"Give a number from 2 to {most:,}."
            raise FieldsRefused({"top": Refused("invalid", why)})
        knockout = replace(ladder.settings, format="single-elimination", options=Options())
        settings = settings or replace(knockout, games=2000, lead=22, beacon_source="")
        settings = replace(settings, seeding="manual")
        name = name or f"{ladder.name[:113]}: final"
        final, is_new = _follower(ladder, f"final {top} {name}", name, settings, _COPIED, actor)
        if is_new:
            _carry_over(best, final)
            final.change(status=Tournament.Status.CLOSED, announced=True)
        return final


def next_season(ladder: Tournament, *, name: str = "", actor: User | None = None) -> Tournament:
    """A new ladder with its settings, roster, bosses and final versions, and a new secret.

    It starts at once, or opens if it needs a beacon. A second click finds the first's.
    """
    with staff.acting(ladder, actor):
        _require_finished(ladder)
        name, columns = name or _next_name(ladder.name), (*_COPIED, *_FOR_SEASONS)
        season, is_new = _follower(ladder, "season", name, ladder.settings, columns, actor)
        if is_new:
            _carry_over(list(_going_on(ladder).order_by("place")), season)
            begin = lifecycle.open_entries if ladder.settings.beacon_source else lifecycle.start
            begin(season)
        return season


def _going_on(ladder: Tournament) -> QuerySet[Entry]:
    """An organizer's upload stays on the ladder if it fails its trial, but can't enter another."""
    return cloning.staying(ladder).filter(version__in=participation.candidates(ladder))


def _require_finished(ladder: Tournament) -> None:
    if not ladder.settings.is_ladder:
        raise Refused("not_a_ladder", "Only a ladder has a season.")
    if ladder.status != Tournament.Status.FINISHED:
        raise Refused("season_not_over", "End the season first, and wait for its final places.")
    holding.require_released(ladder, "the entries of what follows would show its places")


def _next_name(name: str) -> str:
    stem, _, last = name.rpartition(" ")
    if stem.lower().endswith("season") and last.isdecimal():
        return f"{stem[:110]} {int(last[:8]) + 1}"
    return f"{name[:110]}, season 2"


def _follower(
    ladder: Tournament,
    purpose: str,
    name: str,
    settings: Settings,
    columns: tuple[str, ...],
    actor: User | None,
) -> tuple[Tournament, bool]:
    """And whether it is new. One that was cancelled makes way for another."""
    cancelled = ladder.followers.filter(status=Tournament.Status.CANCELLED)
    tries = (uuid5(ladder.uid, f"{purpose} {number}") for number in range(cancelled.count() + 1))
    uid = next(each for each in tries if not cancelled.filter(uid=each).exists())
    if made := ladder.followers.filter(uid=uid).first():
        return made, False
    fields = {column: getattr(ladder, column) for column in columns}
    fields["results_held"] = ladder.releases > 0  # As for a copy.
    # The players agreed to have their bots published only if the ladder said so.
    settings = replace(
        settings, publish_bots=settings.publish_bots and ladder.settings.publish_bots
    )
    lifecycle.check_new(name, settings, actor=actor, **fields)
    made = lifecycle.create_tournament(
        name, settings, ladder.owner, uid=uid, follows=ladder, **fields
    )
    made.organizers.set(ladder.organizers.all())
    made.members.set(ladder.members.all())
    # It has the same owner and organizers, so whatever was entrusted to them stays so.
    for listed in ladder.roster.all():
        listed.pk, listed.tournament = None, made
        listed.save(force_insert=True)
    return made, True


def _carry_over(best_first: list[Entry], to: Tournament) -> None:
    with ledger.writing(to) as writer:
        for seed, old in enumerate(best_first, 1):
            entry = entries.enter_with(writer, old.version, on_trial=True, baseline=old.is_baseline)
            entry.requested_seed = seed
            entry.save(update_fields=["requested_seed"])
