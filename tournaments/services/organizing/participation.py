"""What players may do with their own entries. Every rule is checked under the tournament's lock."""

from typing import Literal

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.errors import Refused
from tournaments.models import BotVersion, Entry, Season, Tournament
from tournaments.models.player import Visitor
from tournaments.services.catalog import access, bots
from tournaments.services.organizing import control, entries, extensions, languages
from tournaments.services.people import accounts, throttles
from tournaments.services.store import ledger

Status = Tournament.Status
WITHDRAWAL = "Withdrawn by its player."


def entries_of(user: User, tournament: Tournament) -> QuerySet[Entry]:
    own = tournament.entries.filter(version__bot__owner__user=user, is_baseline=False)
    return own.order_by("number")  # Not by place, which may be held back.


def candidates(tournament: Tournament) -> QuerySet[BotVersion]:
    """The versions that could be entered, now or after their trial."""
    hopeful = BotVersion.objects.exclude(status=BotVersion.Status.REJECTED)
    settings = tournament.settings
    return languages.allowed(hopeful | bots.excused(settings.limits), settings)


def enter(user: User, tournament: Tournament, version: BotVersion) -> Entry:
    """On a ladder, a player who has withdrawn an entry gets that one back."""
    access.require_owner(user, version.bot)
    with ledger.locked(tournament):
        require_welcome(user, tournament)
        vacant = entries_of(user, tournament).filter(status=Entry.Status.WITHDRAWN)
        if entry := vacant.filter(version=version).first() or vacant.first():
            swap(user, entry, version)
            return entry
        _require_not_entered(tournament, version)
        _require_room(user, tournament)
        throttles.change_entry(accounts.player_of(user))
        entry = entries.enter(tournament, version)
        _note_lateness(user, tournament)
        return entry


def swap(user: User, entry: Entry, version: BotVersion, *, seen: str | None = None) -> bool:
    """Put another version in an entry's place. Returns False if it is there already.

    `seen` is the `situation` in which the player chose, and must still hold.
    """
    access.require_owner(user, version.bot)
    tournament = entry.tournament
    with ledger.locked(tournament):
        current = _own(user, entry)
        _require_open(user, tournament)
        if version == current.version and current.status == Entry.Status.ENTERED:
            return False
        _require_as_seen(current, seen)
        if current.status != Entry.Status.ENTERED:
            _require_invited(user, tournament)
        if version != current.version:
            _require_not_entered(tournament, version)
        throttles.change_entry(accounts.player_of(user))
        entries.swap(entry, version)
        _note_lateness(user, tournament)
    return True


def _note_lateness(user: User, tournament: Tournament) -> None:
    if not is_open(tournament):
        extensions.record_use(user, tournament)


def withdraw(user: User, entry: Entry, *, seen: str | None = None) -> None:
    """Before the start this takes the entry out. Afterwards it loses its remaining matches.

    `seen` is as for `swap`.
    """
    with ledger.locked(entry.tournament):
        current = _own(user, entry)
        if entry.tournament.status in Tournament.OVER:
            raise Refused("tournament_over", "The tournament is over, so its entries stand.")
        if current.status != Entry.Status.ENTERED:
            raise Refused("already_out", f"{current} is already {current.status}.")
        _require_as_seen(current, seen)
        control.withdraw(entry, user, WITHDRAWAL)


def stage(
    tournament: Tournament, user: Visitor | None = None
) -> Literal["open", "closed", "frozen", "started", "over"]:
    """What decides whether an entry can be withdrawn, and what that costs."""
    if tournament.status in Tournament.OVER:
        return "over"
    if tournament.started_at:
        return "started"
    if tournament.status == Status.FROZEN:
        return "frozen"
    return "open" if is_open(tournament, user) else "closed"


def situation(entry: Entry) -> str:
    """All that a player relies on in swapping or withdrawing, for a form to carry."""
    is_out = entry.status != Entry.Status.ENTERED
    now = stage(entry.tournament, player_of(entry))
    return f"{entry.version.uid} {now}{' out' if is_out else ''}"


def player_of(entry: Entry) -> User | None:
    owner = entry.version.bot.owner
    return owner.user if owner else None


def _require_as_seen(entry: Entry, seen: str | None) -> None:
    if seen is None or seen == situation(entry):
        return
    if not seen.startswith(str(entry.version.uid)):
        change = f"Your entry has become {entry.version}"
    elif seen.endswith(" out") == (entry.status == Entry.Status.ENTERED):
        change = f"Your entry has been {entry.status}"
    elif entry.tournament.started_at:
        change = "The tournament has started"
    else:
        has_opened = is_open(entry.tournament, player_of(entry))
        change = f"Entries have {'opened' if has_opened else 'closed'}"
    raise Refused(
        "entry_changed",
        f"{change} since you opened this page, so nothing was done. "
        "If you still mean it, send the form again.",
    )


def _own(user: User, entry: Entry) -> Entry:
    """The entry as it stands now."""
    current = Entry.objects.select_related("version__bot__owner").filter(pk=entry.pk).first()
    if current is None:
        raise Refused("no_such_entry", f"{entry} is no longer in the tournament.")
    access.require_owner(user, current.version.bot)
    if current.is_baseline:
        raise Refused(
            "not_your_bot", f"{current} is a baseline, so only a ruling or the set-up changes it."
        )
    return current


def is_open(tournament: Tournament, user: Visitor | None = None) -> bool:
    """To everyone or, given a `user`, to them, who may have an extension."""
    if _is_open_to_all(tournament):
        return True
    if user is None or not tournament.takes_bots:
        return False
    return tournament.pk in extensions.held_by(user)


def _is_open_to_all(tournament: Tournament) -> bool:
    """By the clock too, since the sweeper changes the status a moment after a deadline."""
    now, deadlines = timezone.now(), (tournament.closes_at, tournament.starts_at)
    if tournament.status in Tournament.UNDER_WAY and tournament.settings.is_ladder:
        is_late = tournament.ends_at and tournament.ends_at <= now
        return not is_late and Season.objects.filter(pk=tournament.pk, closed_at=None).exists()
    return tournament.status == Status.OPEN and all(now < time for time in deadlines if time)


def taking_entries(user: Visitor | None = None) -> Q:
    """The tournaments of which `is_open` may be true."""
    has_open_season = Q(season__isnull=False, season__closed_at=None)
    to_all = Q(status=Status.OPEN) | Q(status__in=Tournament.UNDER_WAY) & has_open_season
    return to_all | Q(pk__in=extensions.own(user).values("listed__tournament")) if user else to_all


def require_welcome(user: User, tournament: Tournament) -> None:
    _require_open(user, tournament)
    _require_invited(user, tournament)


def _require_open(user: User, tournament: Tournament) -> None:
    if tournament.status == Status.DRAFT:
        raise Refused("entries_not_open", "Entries haven't opened yet.")
    if not is_open(tournament, user):
        raise Refused("entries_closed", f"Entries to {tournament} have closed.")


def welcoming(user: User) -> QuerySet[Tournament]:
    """The tournaments that need no invitation, or that this user is invited to or organizes."""
    invited = Q(pk__in=Tournament.objects.filter(members__user=user))
    organized = Q(pk__in=Tournament.objects.managed_by(user))
    return Tournament.objects.filter(Q(is_public=True, by_invitation=False) | invited | organized)


def _require_invited(user: User, tournament: Tournament) -> None:
    if not welcoming(user).filter(pk=tournament.pk).exists():
        raise Refused("not_invited", f"{tournament} is by invitation. Ask its organizer for one.")


def _require_not_entered(tournament: Tournament, version: BotVersion) -> None:
    if entry := tournament.entries.filter(version=version).first():
        raise Refused("already_entered", f"{version} is in already, as entry {entry.number}.")


def _require_room(user: User, tournament: Tournament) -> None:
    allowed = tournament.entries_per_player
    if entries_of(user, tournament).count() >= allowed:
        most = "one entry" if allowed == 1 else f"{allowed} entries"
        raise Refused(
            "entry_limit",
            f"A player can have {most} here. Swap this version into an entry of yours instead.",
        )
