from functools import cached_property
from types import SimpleNamespace

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from api import filters
from api.http.route import Route
from api.serializers import games as forms
from api.views.matches import played_or_404
from engine.sandbox import BotReport
from engine.table import replay
from tournaments.errors import Refused
from tournaments.models import Game, GameReport, Match
from tournaments.services.catalog import access
from tournaments.web.downloads import attachment


class GameList(Route, ListAPIView[Game]):
    """The games that you can see, newest first."""

    queryset = Game.objects.none()
    serializer_class = forms.GameSerializer
    filterset_class = filters.GameFilter

    def get_queryset(self) -> QuerySet[Game]:
        return Game.objects.visible_to(self.visitor).order_by("-pk")


class MatchGames(GameList):
    """A match's games so far, in order."""

    def get_queryset(self) -> QuerySet[Game]:
        match = played_or_404(Match.objects.visible_to(self.visitor), self.kwargs["id"])
        return match.games.order_by("number")


class _InGame(Route):
    @cached_property
    def game(self) -> Game:
        return played_or_404(Game.objects.visible_to(self.visitor), self.kwargs["id"])


class GameDetail(_InGame):
    @extend_schema(responses=forms.GameSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A game's result and seal."""
        return self.answer(forms.GameSerializer, self.game)


class GameEvents(_InGame):
    own_filters = ("type", "after")

    @extend_schema(
        parameters=[forms.EventQuerySerializer], responses=forms.EventSerializer(many=True)
    )
    def get(self, request: Request, id: int) -> Response:
        """A game's events, as its log has them."""
        log, query = self.game.load_log(), self.read_query(forms.EventQuerySerializer)
        events = [
            msgspec.json.decode(body) | {"hash": link.hex()}
            for body, link in zip(log.bodies, log.hashes, strict=True)
        ]
        later = events[query.get("after", -1) + 1 :]
        chosen = [event for event in later if query.get("type") in (None, event["type"])]
        return self.get_paginated_response(self.page_of(chosen))


class GameLogFile(_InGame):
    @extend_schema(responses={(200, "application/jsonl"): bytes})
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """The sealed log, for `spit verify` and `spit watch`."""
        return attachment(self.game.load_log().dumps(), "application/jsonl", f"game-{id}.jsonl")


class GameTable(_InGame):
    @extend_schema(parameters=[forms.TableQuerySerializer], responses=forms.TableSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The table after any event."""
        events = self.game.load_log().events
        last = len(events) - 1
        after = self.read_query(forms.TableQuerySerializer).get("after", last)
        if after > last:
            raise Refused("no_such_event", f"This game's events are numbered from 0 to {last}.")
        table = msgspec.to_builtins(replay(events, after))
        return self.answer(forms.TableSerializer, table | {"after": after, "at": events[after].at})


class GameReports(_InGame):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=forms.ReportSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Prints, fuel and tracebacks: your own bot's, or both if you organize the tournament."""
        rows = access.reports(self.user).filter(game=self.game).select_related("version")
        return self.answer_page(forms.ReportSerializer, [*map(_opened, rows.order_by("seat"))])


def _opened(row: GameReport) -> SimpleNamespace:
    report = msgspec.json.decode(row.body, type=BotReport)
    return SimpleNamespace(seat=row.seat, version=row.version, report=report)
