from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from api import filters
from api.http.route import Route
from api.serializers import matches as forms
from api.views.bots import chosen_version
from tournaments.models import BotVersion, Entry, Match, Tournament
from tournaments.services import naming, practice


def with_sides(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Prefetched, since joins would be paid for every row that is sorted, and not only a page's."""
    versions = BotVersion.objects.select_related("bot__owner__user")
    entries = Entry.objects.only("number", "seed")
    return matches.defer("seed").prefetch_related(
        Prefetch("tournament", Tournament.objects.only("slug")),
        *(Prefetch(f"version_{side}", versions) for side in "ab"),
        *(Prefetch(f"entry_{side}", entries) for side in "ab"),
    )


class MatchList(Route, ListAPIView[Match]):
    """The matches that you can see, newest first. Your own practice and trials are among them."""

    serializer_class = forms.MatchSerializer
    filterset_class = filters.MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        matches = Match.objects.visible_to(self.visitor)
        return with_sides(matches).order_by("-created_at", "-position", "pk")


class MatchDetail(Route):
    @extend_schema(responses=forms.MatchDetailSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A match, with its score so far."""
        match = get_object_or_404(with_sides(Match.objects.visible_to(self.visitor)), pk=id)
        return self.answer(forms.MatchDetailSerializer, match)


class Challenges(Route):
    @extend_schema(request=forms.ChallengeSerializer, responses={202: forms.MatchDetailSerializer})
    def post(self, request: Request) -> Response:
        """Start a practice match, then poll its `url` until it is `finished`. You are side 0."""
        body = self.read(forms.ChallengeSerializer)
        own, opponent = (
            chosen_version(self.user, body),
            naming.opponent(self.user, body["opponent"]),
        )
        match = practice.challenge(self.user, own, opponent, body["games"], body["pace"])
        return self.answer(forms.MatchDetailSerializer, match, 202)
