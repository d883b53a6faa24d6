"""Moving a tournament along, ruling on it, and seeing what holds it up."""

from typing import Any

from rest_framework import serializers as s

from api.serializers.fields import Link
from api.serializers.organizing.fields import Keyed
from tournaments.ledger.decide import MAX_TEXT
from tournaments.models import Entry, Job
from tournaments.services.organizing.line_up import MAX_SEED

_PERMANENT = "It goes into the ledger for good, so leave out names and anything private."


class StartSerializer(s.Serializer[Any]):
    beacon = s.CharField(
        default="", allow_blank=True, max_length=MAX_TEXT, help_text="If one was announced."
    )


class NextRoundSerializer(s.Serializer[Any]):
    after = s.IntegerField(help_text="Its `round`, so that a repeated request pairs no other.")


class HoldingSerializer(s.Serializer[Any]):
    seen = s.IntegerField(
        required=False, help_text="Its `releases`, so that a late request undoes no later one."
    )


class ReasonSerializer(s.Serializer[Any]):
    reason = s.CharField(max_length=MAX_TEXT, help_text=_PERMANENT)


class RemovalSerializer(s.Serializer[Any]):
    reason = s.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_TEXT,
        help_text=f"{_PERMANENT} A draft needs none.",
    )


class OverrulingSerializer(ReasonSerializer):
    winner = s.IntegerField(
        min_value=0,
        max_value=1,
        allow_null=True,
        help_text="An index into the match's `sides`, or null for a draw.",
    )


class SeedsSerializer(s.Serializer[Any]):
    seeds = Keyed(
        child=s.IntegerField(min_value=1, max_value=MAX_SEED, allow_null=True),
        help_text="By entry number. Lower goes first, and null after all that have one.",
    )


class SeedingSerializer(SeedsSerializer):
    order = s.ListField(child=s.IntegerField(), help_text="Entry numbers, as they would freeze.")


class UnprovenSerializer(s.Serializer[Entry]):
    entry = s.IntegerField(source="number")
    name = s.CharField()
    status = s.CharField(source="version.status", help_text="`pending` or `rejected`.")
    error = s.CharField(source="version.trial.error", allow_blank=True, default="")


class FailingJobSerializer(s.Serializer[Job]):
    match = Link("api:match", "match_id", allow_null=True)
    status = s.CharField(help_text="One that is `parked` waits for `retry/`.")
    error = s.CharField()


class OverviewSerializer(s.Serializer[Any]):
    tournament = Link("api:tournament", "tournament.slug")
    owner = s.CharField(allow_null=True)
    co_organizers = s.ListField(child=s.CharField())
    obstacle = s.CharField(allow_null=True, help_text="Why it can't start yet.")
    schedule_error = s.CharField(allow_null=True, help_text="Why a timed start didn't happen.")
    unproven = UnprovenSerializer(many=True, help_text="Uploaded bots on trial, or rejected.")
    failing_jobs = FailingJobSerializer(many=True, help_text="The first twenty.")
    running_extensions = s.IntegerField(help_text="A start by hand cuts them short.")
    has_workers = s.BooleanField(help_text="Without one, nothing is played.")
    games_played = s.IntegerField(allow_null=True, help_text="Once started, except on a ladder.")
    games_left = s.IntegerField(allow_null=True)
    admin = Link("admin:tournament_overview", "tournament.pk")
    roster = Link("api:roster", "tournament.slug")
    baselines = Link("api:baselines", "tournament.slug")
    seeds = Link("api:seeds", "tournament.slug")
    emails = Link("api:emails", "tournament.slug")
    copies = Link("api:copies", "tournament.slug")
    exports = s.DictField(child=s.URLField(), help_text="By the file's name.")
