from typing import Any

from rest_framework import serializers as s

from api.serializers.fields import Link, struct
from engine.limits import Limits
from tournaments.models import Runtime, SealKey


class RuntimeSerializer(s.Serializer[Runtime]):
    sha256 = s.CharField()
    url = Link("api:runtime", "sha256")


class KeySerializer(s.Serializer[SealKey]):
    public = s.CharField(help_text="Ed25519, in hex: what `spit verify --key` takes.")
    added_at = s.DateTimeField()
    retired_at = s.DateTimeField(allow_null=True)


class RootSerializer(s.Serializer[Any]):
    docs = Link("api:docs")
    schema = Link("api:schema")
    account = Link("api:account")
    tokens = Link("api:tokens")
    players = Link("api:players")
    bots = Link("api:bots")
    versions = Link("api:versions")
    tournaments = Link("api:tournaments")
    challenges = Link("api:challenges")
    matches = Link("api:matches")
    games = Link("api:games")
    leaderboard = Link("api:leaderboard")
    keys = Link("api:keys")
    signup_open = s.BooleanField()
    limits = struct(Limits, help_text="For trials and practice matches.")
    runtime = RuntimeSerializer(allow_null=True, help_text="For new matches.")
    wasmtime = s.CharField(help_text="The version that runs the bots here.")
