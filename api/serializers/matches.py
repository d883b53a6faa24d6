from functools import cached_property
from typing import Any, NamedTuple, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from api.serializers.bots import OwnVersionSerializer
from api.serializers.fields import Link, Username, struct
from engine.events import Pace
from engine.limits import Limits
from tournaments.models import BotVersion, Entry, Match, Tournament
from tournaments.services import practice


class ChallengeSerializer(OwnVersionSerializer):
    opponent = s.CharField(
        max_length=500,
        help_text="An example bot's name, your own bot's, `username/bot`, or a version's `id`.",
    )
    games = s.IntegerField(
        min_value=2, max_value=practice.MAX_GAMES, default=practice.DEFAULT_GAMES
    )
    pace = s.ChoiceField(get_args(Pace), default="even")


class _Side(NamedTuple):
    tournament: Tournament | None
    entry: Entry | None
    version: BotVersion
    wins: int


class SideSerializer(s.Serializer[_Side]):
    name = s.CharField(source="version.bot.name")
    player = Username("version.bot.owner")
    wins = s.IntegerField()
    seed = s.IntegerField(source="entry.seed", allow_null=True)
    entry = Link("api:tournament-entry", "tournament.slug", "entry.number", allow_null=True)
    version = Link("api:version", "version.uid")


_SIDES = s.ListField(child=SideSerializer(allow_null=True))


class MatchSerializer(s.Serializer[Match]):
    url = Link("api:match", "pk")
    id = s.UUIDField()
    kind = s.ChoiceField(Match.Kind.choices)
    status = s.ChoiceField(Match.Status.choices)
    sides = s.SerializerMethodField(help_text="Two. In a bye, one is null.")
    draws = s.IntegerField()
    winner = s.IntegerField(allow_null=True, help_text="An index into `sides`.")
    how = s.CharField(allow_blank=True, help_text="`games`, `seed`, `bye`, `walkover` or `ruling`.")
    games_planned = s.IntegerField()
    games_played = s.IntegerField()
    tournament = Link("api:tournament", "tournament.slug", allow_null=True)
    key = s.CharField(allow_blank=True)
    round = s.IntegerField()
    stage = s.CharField(allow_blank=True)
    rematch = s.BooleanField()
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)
    games = Link("api:match-games", "pk")
    page = Link("pages:match", "pk")

    @extend_schema_field(_SIDES)
    def get_sides(self, match: Match) -> list[Any]:
        return [
            version and self._side.to_representation(_Side(match.tournament, entry, version, wins))
            for entry, version, wins in zip(match.entries, match.versions, match.wins, strict=True)
        ]

    @cached_property
    def _side(self) -> SideSerializer:
        return SideSerializer(context=self.context)


class MatchDetailSerializer(MatchSerializer):
    pace = s.ChoiceField(get_args(Pace))
    limits = struct(Limits)
    runtime = Link("api:runtime", "runtime_id")
