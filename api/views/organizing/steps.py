"""The steps that move a tournament along. Each answers with the tournament."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.serializers.organizing import steps as forms
from api.serializers.tournaments import TournamentSerializer
from api.views.tournaments import ForOrganizers
from tournaments.services.organizing import control, holding, ladders, lifecycle

_no_body = extend_schema(request=None, responses=TournamentSerializer)


class Open(ForOrganizers):
    @_no_body
    def post(self, request: Request, slug: str) -> Response:
        """Open entries, for the first time or again."""
        lifecycle.open_entries(self.tournament, actor=self.user)
        return self.answer_tournament(self.tournament)


class Close(ForOrganizers):
    @_no_body
    def post(self, request: Request, slug: str) -> Response:
        """Close entries. Organizers can still add bots."""
        lifecycle.close_entries(self.tournament, actor=self.user)
        return self.answer_tournament(self.tournament)


class Freeze(ForOrganizers):
    @_no_body
    def post(self, request: Request, slug: str) -> Response:
        """Fix the entries and settings, before getting the beacon's value."""
        lifecycle.freeze(self.tournament, actor=self.user)
        return self.answer_tournament(self.tournament)


class Start(ForOrganizers):
    @extend_schema(request=forms.StartSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Start play. The entries and settings lock for good."""
        lifecycle.start(self.tournament, **self.read(forms.StartSerializer), actor=self.user)
        return self.answer_tournament(self.tournament)


class Pause(ForOrganizers):
    @_no_body
    def post(self, request: Request, slug: str) -> Response:
        """Pause play. Jobs that are running finish."""
        control.pause(self.tournament, actor=self.user)
        return self.answer_tournament(self.tournament)


class Resume(ForOrganizers):
    @_no_body
    def post(self, request: Request, slug: str) -> Response:
        """Go on after a pause."""
        control.resume(self.tournament, actor=self.user)
        return self.answer_tournament(self.tournament)


class NextRound(ForOrganizers):
    @extend_schema(request=forms.NextRoundSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Pair the next tournament round, where `auto_advance` is off."""
        control.next_round(self.tournament, **self.read(forms.NextRoundSerializer), actor=self.user)
        return self.answer_tournament(self.tournament)


class Retry(ForOrganizers):
    @_no_body
    def post(self, request: Request, slug: str) -> Response:
        """Queue its failing jobs again."""
        control.retry(self.tournament, actor=self.user)
        return self.answer_tournament(self.tournament)


class Hold(ForOrganizers):
    @extend_schema(request=forms.HoldingSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Hold its results back from everyone but its organizers."""
        holding.hold(self.tournament, **self.read(forms.HoldingSerializer), actor=self.user)
        return self.answer_tournament(self.tournament)


class Reveal(ForOrganizers):
    @extend_schema(request=forms.HoldingSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Reveal results that are held back, and send the emails and webhooks that waited."""
        holding.release(self.tournament, **self.read(forms.HoldingSerializer), actor=self.user)
        return self.answer_tournament(self.tournament)


class Finish(ForOrganizers):
    @_no_body
    def post(self, request: Request, slug: str) -> Response:
        """End a ladder's season. It finishes by itself once its bots are placed."""
        ladders.end_season(self.tournament, actor=self.user)
        return self.answer_tournament(self.tournament)
