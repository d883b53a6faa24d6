"""A new draft that is set up like an earlier tournament."""

from typing import NamedTuple
from uuid import UUID, uuid4, uuid5

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from tournaments.errors import Refused
from tournaments.models import Entry, Tournament
from tournaments.models.roster import RosterPlayer
from tournaments.services.organizing import baselines, editable, lifecycle, staff
from tournaments.services.organizing.entries import enter_with
from tournaments.services.people import care
from tournaments.services.store import ledger

_COLUMNS = [name for name in editable.COLUMNS if name not in ("name", *editable.ALL_TIMES)]
_SUFFIX = " (copy)"


class Copy(NamedTuple):
    tournament: Tournament
    #: A sentence for each entry that couldn't be entered again.
    left_out: list[str]


def usual_name(original: Tournament) -> str:
    return original.name[: editable.MAX_LENGTHS["name"] - len(_SUFFIX)] + _SUFFIX


def copy(
    original: Tournament,
    name: str = "",
    *,
    roster: bool = False,
    entries: bool = False,
    request_id: UUID | None = None,
    actor: User | None = None,
) -> Copy:
    """It has the settings, baselines and organizers, but its own secret and no schedule.

    It is `actor`'s. One request, sent twice, makes one.
    """
    with staff.acting(original, actor):
        name, owner = name or usual_name(original), actor or original.owner
        uid = uuid5(request_id or uuid4(), f"{original.uid} {owner} {name} {roster} {entries}")
        if made := Tournament.objects.filter(uid=uid, owner=owner).first():
            return Copy(made, [])
        unused = () if original.settings.is_ladder else editable.FOR_LADDERS
        fields = {column: getattr(original, column) for column in _COLUMNS if column not in unused}
        # Otherwise a copy of last week's show would give its results away as it played.
        fields["results_held"] = original.results_held or original.releases > 0
        lifecycle.check_new(name, original.settings, actor=actor, **fields)
        made = lifecycle.create_tournament(name, original.settings, owner, uid=uid, **fields)
        made.organizers.set(filter(None, {*original.organizers.all(), original.owner} - {owner}))
        if roster:
            copy_roster(original, made, actor)
        wanted = staying(original).filter(Q() if entries else Q(is_baseline=True))
        return Copy(made, _enter_again(wanted.order_by("number"), made))


def copy_roster(original: Tournament, to: Tournament, actor: User | None) -> None:
    """Extensions stay behind, and who may act for the accounts is decided afresh."""
    listed = list(original.roster.all())
    for one in listed:
        one.pk, one.tournament, one.is_entrusted = None, to, False
    RosterPlayer.objects.bulk_create(listed)
    to.members.add(*(one.player_id for one in listed))
    care.carry_over(original, to, actor)


def staying(tournament: Tournament) -> QuerySet[Entry]:
    """An erased player's entry keeps its place in a finished tournament, but goes no further."""
    present = Q(version__bot__owner=None) | Q(version__bot__owner__user__isnull=False)
    entered = tournament.entries.filter(present, status=Entry.Status.ENTERED)
    return entered.select_related("version__bot__owner")


def _enter_again(originals: QuerySet[Entry], to: Tournament) -> list[str]:
    left_out, marked = [], []
    with ledger.writing(to) as writer:
        for old in originals:
            try:
                entry = enter_with(writer, old.version, on_trial=True, baseline=old.is_baseline)
            except Refused as refusal:
                left_out.append(f"Entry {old.number} is left out. {refusal}")
                continue
            entry.requested_seed = old.requested_seed
            entry.save(update_fields=["requested_seed"])
            if old.pass_mark and to.settings.is_gauntlet:
                marked.append((entry, old.pass_mark))
    for entry, pass_mark in marked:
        baselines.set_pass_mark(entry, pass_mark)
    return left_out
