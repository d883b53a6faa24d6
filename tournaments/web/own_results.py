"""What is left to see where results are held back, or each player sees only their own.

`Match.objects.visible_to` does the same for matches and games.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.errors import Refused
from tournaments.ledger import events as e
from tournaments.models import Entry, LedgerEvent, Tournament
from tournaments.models.player import Visitor

#: These tell nothing of how anyone did. A kind that isn't named here is withheld.
_WITHOUT_RESULTS = [
    e.type_of(kind)
    for kind in (
        *(e.TournamentCreated, e.SettingsChanged, e.Entered, e.EntrySwapped, e.EntryRemoved),
        *(e.PassMarkSet, e.EntriesFrozen, e.TournamentStarted),
        *(e.TournamentFinished, e.TournamentCancelled),
    )
]


def entries_for(user: Visitor, tournament: Tournament) -> QuerySet[Entry]:
    """All, or else only their own and the baselines. By place, unless that is held back."""
    if tournament.shows_all_results_to(user):
        return tournament.entries.all()
    entries = tournament.entries.all()
    if tournament.results_held:
        entries = entries.order_by("number")
    if not tournament.own_results_only:
        return entries
    own = Q(version__bot__owner__user=user.pk) if user.is_authenticated else Q(pk__in=[])
    return entries.filter(own | Q(is_baseline=True))


def forget_rank(entry: Entry) -> None:
    """A place or a rating compares it with the others. Don't save it afterwards."""
    vars(entry).update(dict.fromkeys(["place", "standing_data", *Entry.FITTED]))


def ledger_for(user: Visitor, tournament: Tournament) -> QuerySet[LedgerEvent]:
    if tournament.shows_all_results_to(user):
        return tournament.ledger.all()
    events = tournament.ledger.filter(type__in=_WITHOUT_RESULTS)
    if not tournament.results_held:
        return events
    # A later event's number tells how much was played, and the last one has the secret.
    start = tournament.ledger.filter(type=e.type_of(e.TournamentStarted), seq__lt=OuterRef("seq"))
    return events.exclude(Exists(start))


def head_for(user: Visitor, tournament: Tournament) -> LedgerEvent:
    """The last event that they may read. Its hash still pins all that came before it."""
    return ledger_for(user, tournament).latest("seq")


def require_all(user: Visitor, tournament: Tournament) -> None:
    if tournament.holds_results_from(user):
        raise Refused(
            "results_held",
            "The results are held back. The archive comes when the organizers reveal them.",
        )
    if not tournament.shows_all_results_to(user):
        raise Refused(
            "own_results_only",
            "The archive holds everyone's results, and here each player sees only their own. "
            f"`spit download --tournament {tournament.slug}` fetches your games.",
        )
