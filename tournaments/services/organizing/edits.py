"""The rules for an edit of a tournament's fields and settings, or for those of a new one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.utils import timezone
from msgspec.structs import replace

from engine.limits import MAX_BUNDLE_BYTES, Limits
from tournaments.errors import FieldsRefused, Refused
from tournaments.ledger import decide
from tournaments.ledger.settings import Settings
from tournaments.models import Tournament
from tournaments.services.catalog import bots
from tournaments.services.organizing import editable, languages, staff
from tournaments.services.store import ledger

_HORIZON = timedelta(days=3653)
_SETTING_OF_CODE = {
    "unknown_format": "settings.format",
    "bad_game_count": "settings.games",
    "bad_lead": "settings.lead",
    "bad_final_lead": "settings.options.final_lead",
    "bad_budget": "settings.options.budget",
    "bad_option": "settings.options",
}


def check(
    tournament: Tournament, settings: Settings, fields: Mapping[str, Any], actor: User | None
) -> None:
    """Raise `FieldsRefused` with every mistake. Hold the lock, or pass a blank `Tournament()`.

    A value that stays as it is passes, even if it is locked or its time has gone by.
    """
    _require_editable(fields)
    edit = _Edit(tournament, settings, fields, actor)
    edit.check_locks()
    if not edit.refusals:
        edit.check_values()
    if edit.refusals:
        raise FieldsRefused(edit.refusals)


def _require_editable(fields: Mapping[str, Any]) -> None:
    if others := [name for name in fields if name not in editable.FIELDS]:
        raise FieldsRefused(
            {name: Refused("not_editable", f"An organizer can't set {name}.") for name in others}
        )


class _Edit:
    def __init__(
        self,
        tournament: Tournament,
        settings: Settings,
        fields: Mapping[str, Any],
        actor: User | None,
    ) -> None:
        self._tournament, self._settings, self._actor = tournament, settings, actor
        before = editable.stored(tournament)
        self._after = before | dict(fields) | editable.by_path(settings)
        self._changed = {
            path: value for path, value in self._after.items() if value != before.get(path)
        }
        self._locked = editable.locked(tournament, actor)
        self.refusals: dict[str, Refused] = {}

    def check_locks(self) -> None:
        locked = [path for path in self._changed if path in self._locked]
        if "co_organizers" in locked:
            self._refuse("co_organizers", "Only its owner chooses its co-organizers.", "not_owner")
        if "results_held" in locked:
            why = "After the start, holding results back and revealing them are steps of their own."
            self._refuse("results_held", why, "already_started")
        if locked:
            state = ledger.current_state(self._tournament)
            for path in locked:
                with self._blaming(path):
                    decide.require(state, "entering")
        if "opens_at" in locked:
            self._refuse("opens_at", "Entries have opened already.", "already_opened")

    def check_values(self) -> None:
        # A script may set a time that has passed, or any limit that the engine takes.
        if self._actor is not None:
            self._check_ranges()
            self._check_texts()
            self._check_times_are_ahead()
            self._check_ladder_fields()
        self._check_settings()
        self._check_order()
        self._check_own_results()
        with self._blaming("co_organizers"):
            staff.find_organizers(self._changed.get("co_organizers", ()))
        if self._tournament.pk:
            self._check_size_cap()
            self._check_baselines()
            self._check_publishing()
            self._check_languages()
            self._check_file_limit("source_bytes")
            self._check_file_limit("bundle_bytes")

    def _check_ranges(self) -> None:
        for path, (low, high) in editable.RANGES.items():
            value = self._changed.get(path)
            if value is not None and not low <= value <= high:
                self._refuse(path, f"Give a number from {low:,} to {high:,}.")

    def _check_texts(self) -> None:
        if not self._after["name"].strip():
            self._refuse("name", "Give the tournament a name.")
        for path, most in editable.MAX_LENGTHS.items():
            text = self._changed.get(path, "")
            if len(text) > most:
                self._refuse(path, f"Keep it to {most:,} characters.")
            elif "\0" in text:
                self._refuse(path, "Null characters are not allowed.")
        if self._changed.get("time_zone", "UTC") not in editable.time_zones():
            self._refuse("time_zone", "Give UTC or a place's time zone, such as Europe/Berlin.")

    def _check_times_are_ahead(self) -> None:
        zone = "UTC" if "time_zone" in self.refusals else self._after["time_zone"]
        now = timezone.now()
        for name in editable.ALL_TIMES:
            time = self._changed.get(name)
            if time and time <= now:
                clock = f"{now.astimezone(ZoneInfo(zone)):%H:%M on %d %B} in {zone}"
                self._refuse(name, f"This time has passed. It is now {clock}.")
            elif time and time > now + _HORIZON:
                self._refuse(name, "This is more than ten years away.")

    def _check_ladder_fields(self) -> None:
        for name in editable.FOR_LADDERS:
            if self._changed.get(name) is not None and not self._settings.is_ladder:
                self._refuse(name, "Only a ladder has this.")

    def _check_order(self) -> None:
        if self._changed.keys().isdisjoint(editable.ALL_TIMES):
            return
        given = (name for name in editable.ALL_TIMES if self._after[name])
        steps = [name for name in given if name not in self._locked]
        for earlier, later in pairwise(steps):
            if self._after[later] < self._after[earlier]:
                self._refuse(later, f"This comes before “{editable.ALL_TIMES[earlier]}”.")

    def _check_settings(self) -> None:
        try:
            self._settings.check()
        except Refused as refusal:
            self.refusals[_SETTING_OF_CODE.get(refusal.code, "settings")] = refusal

    def _check_own_results(self) -> None:
        if self._after["own_results_only"] and not self._settings.is_gauntlet:
            why = "Only a gauntlet can keep players from seeing each other's results."
            self._refuse("own_results_only", why, "not_a_gauntlet")

    def _check_baselines(self) -> None:
        if "settings.format" in self._changed and "settings.format" not in self.refusals:
            with self._blaming("settings.format"):
                if self._tournament.entries.filter(is_baseline=True).exists():
                    decide.require_baselines(self._settings)

    def _check_size_cap(self) -> None:
        cap = self._changed.get("max_entries")
        if cap and cap < (count := self._tournament.entries.filter(is_baseline=False).count()):
            self._refuse("max_entries", f"There are {count} entries already.", "cap_too_small")

    def _check_publishing(self) -> None:
        if self._changed.get("settings.publish_bots"):
            state = ledger.current_state(self._tournament)
            publishing = replace(state.settings, publish_bots=True)
            with self._blaming("settings.publish_bots"):
                decide.change_settings(state, self._tournament.name, publishing)

    def _check_languages(self) -> None:
        if self._changed.get("settings.python_only"):
            with self._blaming("settings.python_only"):
                languages.require_all_python(self._tournament)

    def _check_file_limit(self, name: str) -> None:
        """A limit can't drop below a file that is entered, which would then forfeit every game."""
        path = f"settings.limits.{name}"
        if path not in self._changed:
            return
        limits = Limits(**{"bundle_bytes": MAX_BUNDLE_BYTES, name: self._changed[path]})
        for entry in self._tournament.entries.filter(version__size__gt=self._changed[path]):
            try:
                bots.check_fits(entry.version.load_file(), limits)
            except Refused:
                message = (
                    f"{entry} is entered, and its file has {entry.version.size:,} bytes. "
                    "Allow that much, or remove the entry first."
                )
                self._refuse(path, message, "entry_too_large")
                return

    def _refuse(self, path: str, message: str, code: str = "invalid") -> None:
        self.refusals.setdefault(path, Refused(code, message))

    @contextmanager
    def _blaming(self, path: str) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.refusals.setdefault(path, refusal)
