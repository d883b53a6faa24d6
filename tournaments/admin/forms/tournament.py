"""The form that creates a tournament and changes its settings."""

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone

from tournaments.admin.forms import settings as settings_fields
from tournaments.admin.forms.fields import UsernamesField, bounds, time_zones, wall_clock
from tournaments.admin.forms.ladders import NOT_FOR_LADDERS, SeasonFields
from tournaments.admin.forms.merging import MergingForm
from tournaments.admin.forms.sureness import EXACT, NUMBERS, SurenessField
from tournaments.errors import FieldsRefused
from tournaments.formats import MAX_ENTRIES
from tournaments.ledger.settings import Settings
from tournaments.models import Tournament
from tournaments.services.organizing import editable, lifecycle, presets


class TournamentForm(
    settings_fields.SettingsFields,
    SeasonFields,
    SurenessField,
    MergingForm,
    forms.ModelForm,  # type: ignore[type-arg]
):
    #: Tells a second click on Save from a second tournament.
    form_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)
    name = forms.CharField(
        max_length=editable.MAX_LENGTHS["name"],
        help_text="It goes into the permanent record, and locks at the start.",
    )
    description = forms.CharField(
        max_length=editable.MAX_LENGTHS["description"],
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Optional. Shown on the tournament's page. Markdown works.",
    )
    is_public = forms.BooleanField(
        label="Anyone can watch",
        required=False,
        initial=True,
        help_text="Otherwise only its organizers and players can. Nobody else sees a draft.",
    )
    own_results_only = forms.BooleanField(
        label="Players see only their own result",
        required=False,
        help_text="Others' marks, games and places, and the archive, are then for organizers "
        "alone, and nothing feeds the site's ratings. You can change it at any time.",
    )
    results_held = forms.BooleanField(
        label="Hold the results back",
        required=False,
        help_text="Only organizers see them until you reveal them, as at a show. "
        "After the start, use the button on the overview.",
    )
    by_invitation = forms.BooleanField(
        label="Only invited players can enter",
        required=False,
        help_text="Invite them with a roster. Otherwise anyone who can see it may enter.",
    )
    max_entries = forms.IntegerField(
        label="Size cap",
        required=False,
        help_text=f"The most entries. Leave it empty for {MAX_ENTRIES:,}.",
        **bounds("max_entries"),
    )
    entries_per_player = forms.IntegerField(
        label="Entries a player", initial=1, **bounds("entries_per_player")
    )
    auto_advance = forms.BooleanField(
        label="Rounds advance by themselves",
        required=False,
        initial=True,
        help_text="Turn it off to start each round with a button, as in front of an audience.",
    )
    time_zone = forms.ChoiceField(
        choices=time_zones, initial="UTC", help_text="The times below are on this zone's clock."
    )
    opens_at = wall_clock("opens_at")
    closes_at = wall_clock("closes_at")
    starts_at = wall_clock("starts_at", "With a beacon, the entries freeze then, and wait for you.")
    co_organizers = UsernamesField(
        label="Co-organizers",
        required=False,
        help_text="Usernames, separated by commas. They can do all that you can, such as "
        "reset your roster's passwords, but can't change this list or anonymize a player. "
        "Someone who isn't an organizer yet needs a link from “Invite an organizer”.",
    )

    instance: Tournament
    #: Set by `TournamentAdmin.get_form`.
    actor: User

    class Meta:
        model = Tournament
        fields: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.settings = self.instance.settings
        self.initial.update(settings_fields.to_fields(self.settings))
        if self.instance.pk:
            self.initial.update(self._stored(), sureness=presets.name_of(self.settings) or EXACT)
        else:
            self.initial["sureness"] = presets.USUAL
            self.fields["time_zone"].widget.attrs["data-guess"] = not self.is_bound
        if not self.settings.is_gauntlet:
            self.initial["own_results_only"] = True  # For when it becomes one: marks are private.
        locked = map(_field_of, editable.locked(self.instance, self.actor))
        self._locked = self.fields.keys() & locked
        if self.is_locked:
            self._locked.add("sureness")
        for name in self._locked:
            self.fields[name].disabled = True

    def _stored(self) -> dict[str, Any]:
        values = editable.stored(self.instance)
        with timezone.override(self.instance.time_zone):
            times = {
                key: timezone.make_naive(values[key]) for key in editable.ALL_TIMES if values[key]
            }
        columns = {name: values[name] for name in editable.COLUMNS}
        return columns | times | {"co_organizers": ", ".join(values["co_organizers"])}

    @property
    def is_locked(self) -> bool:
        return "games" in self._locked

    def linked_fields(self) -> Iterable[tuple[str, str]]:
        yield from (("time_zone", name) for name in editable.ALL_TIMES)
        yield from (("format", name) for name in settings_fields.OPTIONS)
        yield from (("sureness", name) for name in NUMBERS)

    def keeps_stored(self, name: str) -> bool:
        """A form that never asked how sure to be means its numbers, and not today's preset."""
        return super().keeps_stored(name) and (name != "sureness" or name in self.data)

    @property
    def _preset(self) -> presets.Preset | None:
        if not presets.suits(self.cleaned_data.get("format", self.settings.format)):
            return None
        return presets.PRESETS.get(self.cleaned_data.get("sureness", EXACT))

    @property
    def _is_ladder(self) -> bool:
        return bool(self.cleaned_data.get("format", self.settings.format) == "ladder")

    @property
    def _is_gauntlet(self) -> bool:
        return bool(self.cleaned_data.get("format", self.settings.format) == "gauntlet")

    def full_clean(self) -> None:
        zone = self["time_zone"].data
        with timezone.override(zone if zone in editable.time_zones() else "UTC"):
            super().full_clean()

    def clean(self) -> None:
        self._forgive_unused_fields()
        if self.is_locked:
            self._refuse_stale_form()
        else:
            self.settings = self._chosen_settings()
        try:
            self._ask_services()
        except FieldsRefused as error:
            self._show(error)

    def _chosen_settings(self) -> Settings:
        """A field that can't be read keeps its old value, so that the rest are still checked."""
        changed = self.cleaned_data.keys() & self.changed_data
        values = {**self.initial, **self.cleaned_data}
        settings = settings_fields.from_fields(self.settings, values, changed)
        return self._preset.applied_to(settings) if self._preset else settings

    def _ask_services(self) -> None:
        fields = self.chosen_fields()
        fields.update({name: None for name in editable.ALL_TIMES if name in self.errors})
        if self.instance.pk:
            lifecycle.check_update(self.instance, self.settings, actor=self.actor, **fields)
        else:
            lifecycle.check_new(fields.pop("name", ""), self.settings, actor=self.actor, **fields)

    def _show(self, error: FieldsRefused) -> None:
        for path, refusal in error.refusals.items():
            name = _field_of(path)
            if name not in self.errors:
                self.add_error(name if name in self.fields else None, refusal.message)

    def _forgive_unused_fields(self) -> None:
        """Nobody can mend a field that is locked, or hidden by the format or the preset."""
        used = settings_fields.options_of(self.cleaned_data.get("format", ""))
        hidden = set(settings_fields.OPTIONS) - used | set(NUMBERS if self._preset else ())
        hidden.update(NOT_FOR_LADDERS if self._is_ladder else editable.FOR_LADDERS)
        hidden.update(("lead", "seeding") if self._is_gauntlet else ())
        for name in (*self._locked, *hidden):
            self.errors.pop(name, None)

    def _refuse_stale_form(self) -> None:
        # Browsers don't send a locked field, so this form was opened before the lock.
        if "games" in self.data:
            raise forms.ValidationError(
                "The settings were locked while you were editing, so nothing was saved. "
                "Save again to change the fields that are still open."
            )

    def chosen_fields(self) -> dict[str, Any]:
        """What to store beside the settings, without the fields that are locked."""
        names = (name for name in editable.FIELDS if name not in self._locked)
        unused = ("closes_at",) if self._is_ladder else editable.FOR_LADDERS
        values = self.cleaned_data | dict.fromkeys(unused)
        if not self._is_gauntlet:
            values["own_results_only"] = False
        return {name: values[name] for name in names if name in values}


def _field_of(path: str) -> str:
    """The form is flat: `settings.limits.load_fuel` is its `load_fuel`."""
    return path.rpartition(".")[2]
