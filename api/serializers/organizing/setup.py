"""Creating, changing and copying a tournament. The services check the values."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from rest_framework import serializers as s

from api.serializers.organizing.fields import Moment, SettingsField, Switch
from api.serializers.tournaments import TournamentSerializer
from tournaments.errors import FieldsRefused, Refused
from tournaments.services.organizing import editable, given_settings

_MOST_NAMED = 20


def _number() -> s.IntegerField:
    return s.IntegerField(required=False, allow_null=True)


def _time() -> Moment:
    return Moment(required=False, allow_null=True, help_text="Without an offset, in `time_zone`.")


def _request_id() -> s.UUIDField:
    return s.UUIDField(required=False, help_text="Any UUID. The same request again makes no other.")


class _Fields(s.Serializer[Any]):
    """A field that it doesn't know is refused: a misspelt deadline mustn't pass for none.

    To change a tournament, pass `instance`: that tournament as `GET` shows it.
    """

    name = s.CharField(required=False)
    settings = SettingsField(required=False, help_text="Any of them, however deep they lie.")
    description = s.CharField(required=False, allow_blank=True)
    is_public = Switch(required=False)
    own_results_only = Switch(required=False)
    results_held = Switch(required=False, help_text="After the start, use `hold/` and `reveal/`.")
    by_invitation = Switch(required=False)
    max_entries = _number()
    entries_per_player = s.IntegerField(required=False)
    auto_advance = Switch(required=False)
    emails_results = Switch(required=False)
    time_zone = s.CharField(required=False, help_text="Such as Europe/Berlin.")
    opens_at = _time()
    closes_at = _time()
    starts_at = _time()
    ends_at = _time()
    daily_games = _number()
    max_disk_mb = _number()
    co_organizers = s.ListField(
        child=s.CharField(max_length=150), required=False, help_text="Usernames."
    )

    def to_internal_value(self, data: Any) -> Any:
        shown = self.instance or {}
        self._refuse_others(data, shown)
        zone = data.get("time_zone", shown.get("time_zone"))
        with timezone.override(zone if zone in editable.time_zones() else "UTC"):
            return super().to_internal_value(data)

    def _refuse_others(self, data: Mapping[str, Any], shown: Mapping[str, Any]) -> None:
        """What `GET` showed may come back unchanged."""
        others = [name for name in data if name not in self.fields]
        wrong = [name for name in others if name not in shown or shown[name] != data[name]]
        if wrong:
            raise FieldsRefused({name[:100]: self._why_not(name) for name in wrong[:_MOST_NAMED]})

    def _why_not(self, name: str) -> Refused:
        if name in TournamentSerializer().fields:
            return Refused("not_editable", f"An organizer can't set {name} here.")
        return given_settings.unknown(name, self.fields)


class NewTournamentSerializer(_Fields):
    name = s.CharField()
    request_id = _request_id()


class TournamentChangeSerializer(_Fields):
    is_hidden = Switch(required=False, help_text="Keeps it off the lists.")


class CopySerializer(s.Serializer[Any]):
    name = s.CharField(default="", allow_blank=True, help_text="By default its own, and “(copy)”.")
    roster = Switch(default=False)
    entries = Switch(default=False, help_text="The players' entries. Baselines always come along.")
    request_id = _request_id()


class CopiedSerializer(TournamentSerializer):
    left_out = s.ListField(child=s.CharField(), help_text="Entries that couldn't come, and why.")


class FinalSerializer(s.Serializer[Any]):
    top = s.IntegerField(min_value=2, max_value=editable.RANGES["max_entries"][1])
    name = s.CharField(default="", allow_blank=True)


class NextSeasonSerializer(s.Serializer[Any]):
    name = s.CharField(default="", allow_blank=True)
