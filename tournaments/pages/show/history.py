"""A tournament as it stood after a tournament round, at a cost that its field bounds."""

from functools import cached_property
from typing import get_args

from django.db.models import Max, Q, QuerySet

from tournaments.formats.slots import slot_key
from tournaments.formats.standing import Standing
from tournaments.ledger import events as e
from tournaments.models import Entry, LedgerEvent, Match, Tournament
from tournaments.models.entry import labelled
from tournaments.models.match import CALLED_OFF
from tournaments.models.player import Visitor
from tournaments.pages.boxes import MATCH_FIELDS
from tournaments.web.outcomes import with_outcomes

_FIELDS = (*MATCH_FIELDS, "draws", "games_planned", "lead", "decisive")


class History:
    def __init__(self, tournament: Tournament, user: Visitor) -> None:
        self.tournament = tournament
        self.format = tournament.load_format()
        self.shows_all = tournament.shows_all_results_to(user)
        self._all = tournament.matches.not_void()
        #: Those that the visitor may see.
        self.matches = self._all if self.shows_all else self._all.visible_to(user)

    @cached_property
    def rounds(self) -> QuerySet[Match]:
        """The matches of the tournament rounds to tell: not one that a cancellation cut off."""
        if self.tournament.status != Tournament.Status.CANCELLED:
            return self.matches
        cut = self._all.filter(CALLED_OFF).order_by("round").values_list("round", flat=True).first()
        return self.matches.filter(round__lt=cut) if cut else self.matches

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """By id, in seed order. Their places and states are today's, so no round may read them."""
        entries = self.tournament.entries.defer("standing_data").order_by("seed")
        return {entry.pk: entry for entry in labelled(entries)}

    @cached_property
    def by_seed(self) -> dict[int, Entry]:
        return {entry.seed: entry for entry in self.entries.values() if entry.seed}

    def is_over(self, round: int) -> bool:
        """Its matches have ended, and the standings that count them are posted."""
        if self._all.in_play().filter(round__lte=round).exists():
            return False
        if round < self.tournament.round or self.tournament.ended_at:
            return True
        posted, finished = (
            self._events(kind).aggregate(seq=Max("seq", default=0))["seq"]
            for kind in (e.StandingsPosted, e.MatchFinished)
        )
        return bool(posted > finished)

    def end_of(self, round: int) -> int | None:
        """The ledger's event that paired the next tournament round, if one has."""
        last: int | None = self._after(round).aggregate(seq=Max("position"))["seq"]
        return last

    def going_on(self, round: int) -> set[int | None]:
        """The seeds in the next tournament round."""
        pairs = self._after(round).values_list("entry_a", "entry_b")
        return {self.entries[pk].seed for pair in pairs for pk in pair if pk}

    def standings(self, end: int | None) -> list[Standing]:
        """As last posted before that event, best first."""
        rows = self._events(e.StandingsPosted).filter(Q(seq__lt=end) if end else Q())
        posted = rows.latest("seq").stamped.event
        assert isinstance(posted, e.StandingsPosted)
        return list(posted.standings)

    def rulings(self, start: int | None, end: int | None) -> list[e.Event]:
        """Between those events. One on a bracket's match is told with that match instead."""
        rows = self._events(*get_args(e.Ruling)).filter(seq__gt=start or 0)
        # Asked for them in order, SQLite would walk the whole ledger.
        found = rows.filter(Q(seq__lt=end) if end else Q()).order_by()
        events = [row.stamped.event for row in sorted(found, key=lambda row: row.seq)]
        slots = {slot.key for slot in self.format.layout()} if events else set()
        return [
            event
            for event in events
            if not (isinstance(event, e.MatchOverruled) and slot_key(event.match) in slots)
        ]

    def gone(self, end: int | None) -> dict[int, str]:
        """By seed, the status of those who were taken out before that event."""
        rows = self._events(e.EntrantWithdrawn, e.EntrantDisqualified)
        found: dict[int, str] = {}
        for row in rows.filter(Q(seq__lt=end) if end else Q()).order_by():
            event = row.stamped.event
            if isinstance(event, e.EntrantDisqualified):
                found[event.seed] = Entry.Status.DISQUALIFIED
            elif isinstance(event, e.EntrantWithdrawn):
                found.setdefault(event.seed, Entry.Status.WITHDRAWN)
        return found

    def played_in(self, round: int, end: int | None) -> list[Match]:
        """In the order paired, and as the standings before that event counted them."""
        found = with_outcomes(self.matches.filter(round=round)).only(*_FIELDS)
        matches = list(found.order_by("position"))
        # In a bracket a ruling has the later matches played again, so it counts from the start.
        ruled = {m.key: m for m in matches if m.how == Match.How.RULING and not m.decisive}
        if ruled and end:
            self._undo_later_rulings(ruled, matches[0].position, end)
        return matches

    def knockout(self, round: int) -> list[Match]:
        found = self.matches.filter(decisive=True, round__lte=round)
        return list(with_outcomes(found).only(*MATCH_FIELDS))

    def _after(self, round: int) -> QuerySet[Match]:
        later = self._all.filter(round__gt=round).order_by("round").values("round")[:1]
        return self._all.filter(round=later)

    def _undo_later_rulings(self, matches: dict[str, Match], start: int, end: int) -> None:
        rows = self._events(e.MatchFinished, e.MatchOverruled).filter(seq__range=(start, end))
        for event in (row.stamped.event for row in rows.order_by("seq")):
            assert isinstance(event, e.MatchFinished | e.MatchOverruled)
            if match := matches.get(event.match):
                sides = match.entry_a_id, match.entry_b_id
                match.winner = sides.index(self.by_seed[event.winner].pk) if event.winner else None
                match.how = event.how if isinstance(event, e.MatchFinished) else Match.How.RULING

    def _events(self, *kinds: type[e.Event]) -> QuerySet[LedgerEvent]:
        return self.tournament.ledger.filter(type__in=map(e.type_of, kinds))
