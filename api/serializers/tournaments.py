from collections.abc import Callable
from datetime import datetime
from functools import cache, cached_property
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from api.serializers.fields import Link, Rendered, Username, struct
from api.serializers.ladders import SeasonSerializer
from api.serializers.marks import MarkSerializer
from api.serializers.matches import MatchSerializer
from api.serializers.site import RuntimeSerializer
from tournaments.archive.receipt import Receipt
from tournaments.formats.standing import Standing
from tournaments.ledger.settings import Settings
from tournaments.models import Entry, LedgerEvent, Runtime, Tournament
from tournaments.models.player import Visitor
from tournaments.services.organizing import extensions, participation
from tournaments.services.store import marks, runtimes
from tournaments.web import own_results
from tournaments.web.ladder.state import activity_of
from tournaments.web.sureness import Verdict


def _managed_by(user: Visitor) -> set[int]:
    """Read once for a whole list."""
    return set(Tournament.objects.managed_by(user).values_list("pk", flat=True))


class TournamentSerializer(s.Serializer[Tournament]):
    url = Link("api:tournament", "slug")
    slug = s.CharField()
    name = s.CharField()
    status = s.ChoiceField(Tournament.Status.choices)
    description = s.CharField(allow_blank=True, help_text="Markdown.")
    description_html = Rendered("description")
    is_public = s.BooleanField()
    own_results_only = s.BooleanField(help_text="In a gauntlet: players see no other's result.")
    results_held = s.BooleanField(help_text="Only its organizers see any, until they reveal them.")
    releases = s.IntegerField(help_text="How often held results have been revealed.")
    is_hidden = s.BooleanField(help_text="It is left off the lists.")
    by_invitation = s.BooleanField()
    accepts_entries = s.SerializerMethodField(help_text="From everyone, or from you by extension.")
    extended_until = s.SerializerMethodField(help_text="Your own later deadline, while it runs.")
    entry_count = s.IntegerField()
    max_entries = s.IntegerField(allow_null=True)
    entries_per_player = s.IntegerField()
    auto_advance = s.BooleanField(help_text="Its rounds follow each other by themselves.")
    emails_results = s.BooleanField(help_text="At the finish, if the site sends email.")
    time_zone = s.CharField(help_text="Its organizers'. The times here are in UTC.")
    opens_at = s.DateTimeField(allow_null=True)
    closes_at = s.DateTimeField(allow_null=True)
    starts_at = s.DateTimeField(allow_null=True)
    started_at = s.DateTimeField(allow_null=True)
    ended_at = s.DateTimeField(allow_null=True)
    ends_at = s.DateTimeField(allow_null=True, help_text="When a ladder's entries close.")
    daily_games = s.IntegerField(allow_null=True, help_text="A ladder's budget for a day.")
    max_disk_mb = s.IntegerField(allow_null=True, help_text="A ladder's cap on disk.")
    season = s.SerializerMethodField(help_text="What a ladder is doing, while it is under way.")
    round = s.IntegerField(help_text="The last tournament round that is paired, or 0 if held back.")
    settings = struct(Settings)
    runtime = s.SerializerMethodField(help_text="Until entries freeze, the one it would get now.")
    commitment = s.CharField(help_text="The hash of the secret.")
    secret = s.CharField(source="revealed_secret", allow_null=True, help_text="Once it is over.")
    beacon = s.CharField(allow_blank=True)
    page = Link("pages:tournament", "slug")
    announcements = Link("api:tournament-announcements", "slug")
    entries = Link("api:tournament-entries", "slug")
    standings = Link("api:tournament-standings", "slug")
    ranking = Link("api:ladder-ranking", "slug")
    confidence = Link("api:tournament-confidence", "slug")
    bracket = Link("api:tournament-bracket", "slug")
    matches = Link("api:tournament-matches", "slug")
    ledger = Link("api:tournament-ledger", "slug")
    head = Link("api:tournament-head", "slug")
    archive = Link("api:tournament-archive", "slug")
    overview = Link("api:overview", "slug", help_text="Only for its organizers.")

    def to_representation(self, tournament: Tournament) -> Any:
        shown = super().to_representation(tournament)
        # With the secret and the bots, anyone could play the games again.
        return shown | {"round": 0, "secret": None} if self._is_held(tournament) else shown

    def _is_held(self, tournament: Tournament) -> bool:
        return tournament.results_held and tournament.pk not in self._managed

    @cached_property
    def _managed(self) -> set[int]:
        return _managed_by(self.context["request"].user)

    def get_accepts_entries(self, tournament: Tournament) -> bool:
        return tournament.pk in self._extensions or participation.is_open(tournament)

    @extend_schema_field(s.DateTimeField(allow_null=True))
    def get_extended_until(self, tournament: Tournament) -> Any:
        until = self._extensions.get(tournament.pk)
        return until and s.DateTimeField().to_representation(until)

    @cached_property
    def _extensions(self) -> dict[int, datetime]:
        return extensions.held_by(self.context["request"].user)

    @extend_schema_field(RuntimeSerializer(allow_null=True))
    def get_runtime(self, tournament: Tournament) -> Any:
        runtime = Runtime(tournament.runtime_id) if tournament.runtime_id else self._newest_runtime
        return RuntimeSerializer(runtime, context=self.context).data if runtime else None

    @extend_schema_field(SeasonSerializer(allow_null=True))
    def get_season(self, tournament: Tournament) -> Any:
        is_held = self._is_held(tournament)
        activity = activity_of(tournament, is_held=is_held) if tournament.has_season else None
        return activity._asdict() if activity else None

    @cached_property
    def _newest_runtime(self) -> Runtime | None:
        return runtimes.newest()


class EntrySerializer(s.Serializer[Entry]):
    url = Link("api:tournament-entry", "tournament.slug", "number")
    number = s.IntegerField()
    name = s.CharField()
    player = Username("version.bot.owner")
    status = s.ChoiceField(Entry.Status.choices)
    is_baseline = s.BooleanField(help_text="An organizer's bot, whose code stays hidden.")
    is_boss = s.BooleanField(source="is_baseline", help_text="A ladder's word for that.")
    pass_mark = s.IntegerField(allow_null=True, help_text="Of a gauntlet's baseline, in percent.")
    seed = s.IntegerField(allow_null=True)
    place = s.IntegerField(allow_null=True)
    version = Link("api:version", "version.uid")
    version_number = s.IntegerField(source="version.number")
    sha256 = s.CharField(source="version.sha256")
    tournament = Link("api:tournament", "tournament.slug")

    def to_representation(self, entry: Entry) -> Any:
        is_withheld = entry.tournament.own_results_only or entry.tournament.results_held
        if is_withheld and entry.tournament_id not in self._managed:
            own_results.forget_rank(entry)
        return super().to_representation(entry)

    @cached_property
    def _managed(self) -> set[int]:
        return _managed_by(self.context["request"].user)


class EntryDetailSerializer(EntrySerializer):
    receipt = struct(
        Receipt, allow_null=True, help_text="For its player to keep: `spit verify --receipt`."
    )


class StandingSerializer(EntrySerializer):
    standing = struct(
        Standing, allow_null=True, help_text="Points and tie-breaks are exact, so they are strings."
    )
    rating = s.FloatField(allow_null=True, help_text="From this tournament's games alone.")
    rating_margin = s.FloatField(allow_null=True, help_text="Half of its 95% interval.")
    chance_best = s.FloatField(allow_null=True, help_text="That it is the best bot. Once finished.")
    best_place = s.IntegerField(allow_null=True, help_text="By true strength, with 95% confidence.")
    worst_place = s.IntegerField(allow_null=True, help_text="The other end of that range.")
    baselines = s.SerializerMethodField(help_text="In a gauntlet: its result against each.")

    @extend_schema_field(MarkSerializer(many=True))
    def get_baselines(self, entry: Entry) -> Any:
        return self._form.to_representation(self._marks(entry.tournament).get(entry.number, []))

    @cached_property
    def _marks(self) -> Callable[[Tournament], dict[int, list[marks.Mark]]]:
        """Read once for a whole list."""
        return cache(marks.marks_of)

    @cached_property
    def _form(self) -> s.BaseSerializer[Any]:
        return MarkSerializer(many=True, context=self.context)


class ConfidenceSerializer(s.Serializer[Verdict]):
    winner = StandingSerializer(allow_null=True, help_text="Null unless one won, and played.")
    chance = s.FloatField(allow_null=True, help_text="That the winner is the best bot.")
    favorite = StandingSerializer(allow_null=True, help_text="The likeliest to be the best bot.")
    too_close = s.ListField(
        child=s.ListField(child=s.IntegerField(), min_length=2, max_length=2),
        allow_null=True,
        help_text="The first and last of each run of places whose order the games leave open.",
    )


class SourceSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="`seed`, `winner`, `loser` or `bye`.")
    key = s.CharField(allow_blank=True, help_text="The slot that a winner or loser comes from.")
    seed = s.SerializerMethodField()
    description = s.CharField(source="label", allow_blank=True)

    def get_seed(self, source: Any) -> int | None:
        # After groups, a slot's "seed" is a place among the qualifiers, and no entry's seed.
        return None if source.label else source.seed or None


class SlotSerializer(s.Serializer[Any]):
    key = s.CharField()
    stage = s.CharField()
    round = s.IntegerField()
    title = s.CharField()
    sources = SourceSerializer(many=True)
    is_reset = s.BooleanField(help_text="Played only if the second side wins the slot before.")
    match = MatchSerializer(allow_null=True, help_text="Null until it is paired.")


class LedgerEventSerializer(s.Serializer[Any]):
    seq = s.IntegerField()
    type = s.CharField()
    event = s.SerializerMethodField(help_text="What was hashed.")
    hash = s.CharField()
    key = s.CharField()
    signature = s.CharField()

    def get_event(self, row: LedgerEvent) -> dict[str, Any]:
        return msgspec.json.decode(row.body, type=dict[str, Any])
