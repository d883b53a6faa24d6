from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from api import filters
from api.http.problems import NOT_FOUND
from api.http.route import Route
from api.serializers import matches as forms
from api.sides import with_sides
from api.views.bots import chosen_version
from tournaments.errors import Refused
from tournaments.models import Game, Match
from tournaments.services.catalog import naming
from tournaments.services.play import practice

Played = TypeVar("Played", Match, Game)


def played_or_404(visible: QuerySet[Played], pk: Any) -> Played:
    """The same refusal whether or not it exists: even that would tell how far a tournament went."""
    if found := visible.filter(pk=pk).first():
        return found
    raise Refused("not_found", f"{NOT_FOUND} Its tournament's results may also be held back.")


class MatchPages(ListAPIView[Match]):
    queryset = Match.objects.none()
    serializer_class = forms.MatchSerializer
    filterset_class = filters.MatchFilter

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return with_sides(super().paginate_queryset(queryset.defer("seed", "limits_data")) or [])


class MatchList(Route, MatchPages):
    """The matches that you can see, newest first. Your own practice and trials are among them."""

    def get_queryset(self) -> QuerySet[Match]:
        matches = Match.objects.visible_to(self.visitor)
        return matches.order_by("-created_at", "-position", "pk")


class MatchDetail(Route):
    @extend_schema(responses=forms.MatchDetailSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A match, with its score so far."""
        match = played_or_404(Match.objects.visible_to(self.visitor), id)
        return self.answer(forms.MatchDetailSerializer, with_sides([match])[0])


class Challenges(Route):
    @extend_schema(request=forms.ChallengeSerializer, responses={202: forms.MatchDetailSerializer})
    def post(self, request: Request) -> Response:
        """Start a practice match, then poll its `url` until it is `finished`. You are side 0."""
        body = self.read(forms.ChallengeSerializer)
        own, opponent = (
            chosen_version(self.user, body),
            naming.opponent(self.user, body["opponent"]),
        )
        match = practice.challenge(
            self.user, own, opponent, body.get("games"), body["pace"], body.get("lead")
        )
        return self.answer(forms.MatchDetailSerializer, with_sides([match])[0], 202)
