from functools import cached_property

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from api import filters
from api.http.route import Route
from api.serializers import tournaments as forms
from api.serializers.fields import schema_of
from api.serializers.organizing.setup import NewTournamentSerializer, TournamentChangeSerializer
from api.sides import with_sides
from api.views.matches import MatchPages
from tournaments.archive.receipt import Receipt
from tournaments.formats.slots import slot_key
from tournaments.models import Entry, LedgerEvent, Match, Tournament
from tournaments.models.player import Visitor
from tournaments.services.organizing import given_settings, lifecycle, listing, staff
from tournaments.services.store import ledger, receipts
from tournaments.web import own_results
from tournaments.web.sureness import verdict_of


def _tournaments(visitor: Visitor) -> QuerySet[Tournament]:
    entries = Entry.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    count = Subquery(entries.annotate(count=Count("pk")).values("count"))
    visible = Tournament.objects.visible_to(visitor).select_related("season")
    return visible.annotate(entry_count=Coalesce(count, 0))


class _Tournaments(Route):
    def afresh(self, tournament: Tournament) -> Tournament:
        """As it stands after a change, with all that `TournamentSerializer` shows."""
        return _tournaments(self.visitor).get(pk=tournament.pk)

    def answer_tournament(self, tournament: Tournament, status: int = 200) -> Response:
        return self.answer(forms.TournamentSerializer, self.afresh(tournament), status)


class TournamentList(_Tournaments, ListAPIView[Tournament]):
    """The public tournaments, and private ones that you are part of. Newest first."""

    serializer_class = forms.TournamentSerializer
    filterset_class = filters.TournamentFilter

    def get_queryset(self) -> QuerySet[Tournament]:
        return _tournaments(self.visitor)

    @extend_schema(request=NewTournamentSerializer, responses={201: forms.TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a draft, as an organizer. What you leave out gets its default."""
        staff.require_may_create(organizer := self.organizer)
        fields = self.read(NewTournamentSerializer)
        settings = given_settings.new(fields.pop("settings", {}))
        made = lifecycle.create_as(organizer, settings=settings, **fields)
        return self.answer_tournament(made, 201)


class InTournament(_Tournaments):
    @cached_property
    def tournament(self) -> Tournament:
        return get_object_or_404(_tournaments(self.visitor), slug=self.kwargs["slug"])

    @cached_property
    def is_held(self) -> bool:
        """Its results are held back from this visitor."""
        return self.tournament.holds_results_from(self.visitor)

    @property
    def entries(self) -> QuerySet[Entry]:
        """Those that the visitor may see."""
        entries = own_results.entries_for(self.visitor, self.tournament)
        return entries.select_related("version__bot__owner__user")

    @cached_property
    def managed(self) -> Tournament:
        """The tournament, for what only its organizers do. Ask before reading the body."""
        tournament = self.tournament
        staff.require_organizer(tournament, self.organizer)
        return tournament


class ForOrganizers(InTournament):
    # Reading too is only for them. A docstring would describe every route that lacks its own.

    permission_classes = [IsAuthenticated]
    schema_tag = "organizing"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method != "OPTIONS":
            self.managed  # noqa: B018


class TournamentDetail(InTournament):
    @extend_schema(responses=forms.TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A tournament, with the settings, limits and runtime that its games are played under."""
        return self.answer(forms.TournamentSerializer, self.tournament)

    @extend_schema(request=TournamentChangeSerializer, responses=forms.TournamentSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change what you send, as its organizer. The name and settings lock at the start."""
        tournament, organizer = self.managed, self.user
        shown = forms.TournamentSerializer(tournament, context=self.get_serializer_context()).data
        fields = self.read(TournamentChangeSerializer, instance=shown)
        is_hidden = fields.pop("is_hidden", None)
        with ledger.locked(tournament):
            settings = given_settings.applied(tournament.settings, fields.pop("settings", {}))
            lifecycle.update(tournament, settings, actor=organizer, **fields)
            if is_hidden is not None:
                (listing.hide if is_hidden else listing.show)(tournament, actor=organizer)
        return self.answer_tournament(tournament)


class Standings(InTournament, ListAPIView[Entry]):
    """The table as last posted, best first. It is empty before the start, and while held back."""

    queryset = Entry.objects.none()
    serializer_class = forms.StandingSerializer
    filterset_class = filters.EntryFilter

    def get_queryset(self) -> QuerySet[Entry]:
        return self.entries.none() if self.is_held else self.entries.filter(place__isnull=False)


class Confidence(InTournament):
    @extend_schema(responses=forms.ConfidenceSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How sure the winner is, and which places are too close to call. Null until the finish."""
        entries = self.entries if self.tournament.shows_all_results_to(self.visitor) else []
        unknown = dict.fromkeys(forms.ConfidenceSerializer().fields)
        return self.answer(forms.ConfidenceSerializer, verdict_of(entries) or unknown)


class TournamentMatches(InTournament, MatchPages):
    """A tournament's matches so far, in the order of play."""

    def get_queryset(self) -> QuerySet[Match]:
        return self.tournament.matches.visible_to(self.visitor).order_by("round", "position")


class Bracket(InTournament):
    @extend_schema(responses=forms.SlotSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every place in the knockout. It is empty before the start, and in a league or a Swiss."""
        tournament = self.tournament
        slots = self.page_of(tournament.load_format().layout() if tournament.started_at else [])
        seen = tournament.matches.visible_to(self.visitor)
        keys = seen.not_void().filter(decisive=True).values_list("key", flat=True)
        shown = {slot.key for slot in slots}
        paired = seen.filter(key__in=[key for key in keys if slot_key(key) in shown])
        matches = {match.slot: match for match in with_sides(paired)}
        filled = [slot._asdict() | {"match": matches.get(slot.key)} for slot in slots]
        return self.get_paginated_response(self.show_each(forms.SlotSerializer, filled))


class Ledger(InTournament, ListAPIView[LedgerEvent]):
    """The tournament's sealed history, oldest first. Rulings and their reasons are here."""

    queryset = LedgerEvent.objects.none()
    serializer_class = forms.LedgerEventSerializer
    filterset_class = filters.LedgerFilter

    def get_queryset(self) -> QuerySet[LedgerEvent]:
        return own_results.ledger_for(self.visitor, self.tournament).order_by("seq")


class LedgerHead(InTournament):
    @extend_schema(responses={200: schema_of(Receipt)})
    def get(self, request: Request, slug: str) -> Response:
        """A receipt for the ledger as it stands. Keep it, for `spit verify --receipt`."""
        return Response(receipts.for_event(own_results.head_for(self.visitor, self.tournament)))
