"""Query parameters. Each narrows what the visitor may see already, so none reveals more."""

from collections.abc import Collection, Iterator
from typing import Any

import django_filters as f
from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django_filters import rest_framework as rest
from drf_spectacular.utils import extend_schema_field
from rest_framework.exceptions import ValidationError

from tournaments.formats import FORMATS
from tournaments.models import BotVersion, Entry, Match, Tournament
from tournaments.services.db import search


@extend_schema_field(int)
class _Whole(f.Filter):
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, min_value=0, max_value=2**31 - 1, **options)


class _Switch(rest.BooleanFilter):
    """Refuses a misspelt value, which would otherwise quietly mean no filter."""

    @property
    def field(self) -> forms.Field:
        return forms.TypedChoiceField(
            choices=[(word, word) for word in ("true", "false", "True", "False", "1", "0")],
            coerce=lambda word: word in ("true", "True", "1"),
            required=False,
            error_messages={"invalid_choice": "Use true or false."},
        )


class _OneOf(f.ChoiceFilter):
    def __init__(self, values: Any, field_name: str | None = None) -> None:
        advice = {"invalid_choice": f"Use one of {', '.join(values)}."}
        super().__init__(
            field_name, choices=[(each, each) for each in values], error_messages=advice
        )


class _Search(f.CharFilter):
    def __init__(self, field_name: str, help_text: str) -> None:
        super().__init__(field_name, help_text=help_text, max_length=search.MAX_LENGTH)

    def filter(self, rows: QuerySet[Any], text: str) -> QuerySet[Any]:
        return rows.filter(search.containing(text, str(self.field_name)))


class _Owned(rest.FilterSet):
    """For things that belong to a player."""

    mine = _Switch(method="_mine", help_text="Only your own.")
    player = f.CharFilter(method="_player", help_text="A username.")

    owner_path = ""

    def of_users(self, **lookup: object) -> Q:
        return Q(**{f"{self.owner_path}__user__{key}": value for key, value in lookup.items()})

    def own(self, user_id: int) -> Q:
        return self.of_users(pk=user_id)

    def _mine(self, rows: QuerySet[Any], name: str, wanted: bool) -> QuerySet[Any]:
        assert self.request
        user = self.request.user
        own = self.own(user.pk) if user.is_authenticated else Q(pk__in=[])
        return rows.filter(own) if wanted else rows.exclude(own)

    def _player(self, rows: QuerySet[Any], name: str, username: str) -> QuerySet[Any]:
        return rows.filter(self.of_users(username=username))


class PlayerFilter(rest.FilterSet):
    search = _Search("user__username", help_text="Part of a username.")


class BotFilter(_Owned):
    owner_path = "owner"
    name = f.CharFilter()
    search = _Search("name", help_text="Part of a name.")
    is_example = _Switch()
    allows_challenges = _Switch()


class VersionFilter(_Owned):
    owner_path = "bot__owner"
    bot = _Whole(help_text="A bot's id.")
    name = f.CharFilter("bot__name")
    status = _OneOf(BotVersion.Status.values)
    sha256 = f.CharFilter()
    search = _Search("bot__name", help_text="Part of a name.")


class _OfVersion(_Owned):
    owner_path = "version__bot__owner"
    bot = _Whole("version__bot", help_text="A bot's id.")
    version = f.UUIDFilter("version__uid", help_text="A version's id.")


class RankFilter(_OfVersion):
    name = f.CharFilter("version__bot__name")
    search = _Search("version__bot__name", help_text="Part of a bot's name.")


class TournamentFilter(_Owned):
    mine = _Switch(method="_mine", help_text="Only those that you entered or organize.")
    player = f.CharFilter(method="_player", help_text="A username, for those that they entered.")
    name = f.CharFilter()
    status = _OneOf(Tournament.Status.values)
    format = _OneOf(list(FORMATS), "settings_data__format")
    search = _Search("name", help_text="Part of a name.")
    results_held = _Switch()
    is_hidden = _Switch(method="_hidden", help_text="The hidden ones that you organize, instead.")

    def filter_queryset(self, queryset: Any) -> Any:
        is_asked = self.form.cleaned_data.get("is_hidden")
        return super().filter_queryset(queryset if is_asked else queryset.listed())

    def _hidden(self, rows: Any, name: str, wanted: bool) -> Any:
        assert self.request
        return rows.managed_by(self.request.user).filter(is_hidden=True) if wanted else rows

    def of_users(self, **lookup: object) -> Q:
        entries = Entry.objects.filter(version__in=BotVersion.objects.filter(**_owner(lookup)))
        return Q(pk__in=entries.values("tournament"))

    def own(self, user_id: int) -> Q:
        organized = Tournament.objects.filter(Q(owner=user_id) | Q(organizers=user_id))
        return super().own(user_id) | Q(pk__in=organized)


class RosterFilter(rest.FilterSet):
    player = f.CharFilter("player__user__username", help_text="A username.")
    search = _Search("name", help_text="Part of a real name.")


class EntryFilter(_OfVersion):
    status = _OneOf(Entry.Status.values)
    name = f.CharFilter()
    search = _Search("name", help_text="Part of a name.")


class LedgerFilter(rest.FilterSet):
    type = f.CharFilter()
    after = _Whole("seq", "gt", help_text="Only events after this `seq`.")


class _Played(_Owned):
    """For matches and their games, which belong to the players on both sides."""

    bot = _Whole(method="_bot", help_text="A bot's id.")
    version = f.UUIDFilter(method="_version", help_text="A version's id.")

    match_path = ""

    def of_users(self, **lookup: object) -> Q:
        return self._played_by(**_owner(lookup))

    def _bot(self, rows: QuerySet[Any], name: str, bot: int) -> QuerySet[Any]:
        return rows.filter(self._played_by(bot=bot))

    def _version(self, rows: QuerySet[Any], name: str, uid: object) -> QuerySet[Any]:
        return rows.filter(self._played_by(uid=uid))

    def _played_by(self, **lookup: object) -> Q:
        versions = BotVersion.objects.filter(**lookup)
        a, b = (Q(**{f"{self.match_path}version_{side}__in": versions}) for side in "ab")
        return a | b


def _owner(lookup: dict[str, object]) -> dict[str, object]:
    """A lookup of users, as one of their versions."""
    return {f"bot__owner__user__{key}": value for key, value in lookup.items()}


class MatchFilter(_Played):
    tournament = f.CharFilter("tournament__slug", help_text="A slug.")
    kind = _OneOf(Match.Kind.values)
    status = _OneOf(Match.Status.values)
    round = _Whole()
    stage = f.CharFilter()


class GameFilter(_Played):
    match_path = "match__"
    tournament = f.CharFilter("match__tournament__slug", help_text="A slug.")
    kind = _OneOf(Match.Kind.values, "match__kind")
    round = _Whole("match__round", help_text="A tournament round.")
    stage = f.CharFilter("match__stage")
    trial = f.UUIDFilter(method="_trial", help_text="A version's id, for its trial's samples.")
    reason = _OneOf(["no_cards", "round_limit", "forfeit"])
    winner = _Whole(help_text="A side of the match: 0 or 1.")

    def _trial(self, rows: QuerySet[Any], name: str, uid: object) -> QuerySet[Any]:
        return rows.filter(match__kind=Match.Kind.TRIAL, match__version_a__uid=uid)


#: A ladder's lists aren't querysets, so no `FilterSet` names their parameters.
_OF_LADDERS = ("minutes", "stint")


def refuse_others(query: QueryDict, own: Collection[str]) -> None:
    """Another list's filter would look as if it had worked. Any other parameter is ignored."""
    known = {*_names(rest.FilterSet), *_OF_LADDERS}
    # Clients of Django REST framework add this out of habit.
    if query.get("format") == "json":
        known.remove("format")
    if others := [name for name in query if name in known and name not in own]:
        advice = f"Use {', '.join(sorted(own))}." if own else "It has none."
        raise ValidationError(dict.fromkeys(others, f"This list has no such filter. {advice}"))


def _names(filterset: type[rest.FilterSet]) -> Iterator[str]:
    yield from filterset.base_filters
    for each in filterset.__subclasses__():
        yield from _names(each)
