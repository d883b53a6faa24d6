"""The fields that an organizer sets: their ranges, and when they lock.

A setting is named by its path, such as `settings.limits.load_fuel`.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib.auth.models import User
from msgspec import Struct
from msgspec.structs import asdict

from engine.lead import MAX_LEAD
from tournaments.formats import MAX_ENTRIES
from tournaments.formats.base import LADDER_RANGES, MAX_BUDGET
from tournaments.ledger.decide import MAX_TEXT
from tournaments.ledger.settings import Settings
from tournaments.models import Tournament
from tournaments.services.organizing import staff

#: The schedule in its order, and what each time is called.
TIMES = {"opens_at": "Open entries at", "closes_at": "Close entries at", "starts_at": "Start at"}
#: The same, with a ladder's end.
ALL_TIMES = {**TIMES, "ends_at": "End the season at"}
_LOCKING = ("name", "by_invitation", "max_entries", "entries_per_player", *TIMES)
#: Only a ladder reads these, and they can change while it runs.
FOR_LADDERS = ("ends_at", "daily_games", "max_disk_mb")
COLUMNS = (
    *(*_LOCKING, "description", "is_public", "own_results_only", "results_held"),
    *("auto_advance", "emails_results", "time_zone", *FOR_LADDERS),
)
#: `co_organizers` is a list of usernames.
FIELDS = (*COLUMNS, "co_organizers")

#: Organizers share the site's workers, so their limits are narrower than the engine's.
RANGES = {
    "max_entries": (2, MAX_ENTRIES),
    "entries_per_player": (1, MAX_ENTRIES),
    "daily_games": (1000, MAX_BUDGET),
    "max_disk_mb": (1, 10**7),
    **{f"settings.options.{name}": bounds for name, bounds in LADDER_RANGES.items()},
    "settings.lead": (1, MAX_LEAD),
    "settings.options.final_lead": (1, MAX_LEAD),
    "settings.options.final_rounds": (1, 20),
    "settings.options.budget": (2, MAX_BUDGET),
    "settings.options.budget_per_entry": (5, 100_000),
    "settings.options.rounds": (1, MAX_ENTRIES - 1),
    "settings.options.groups": (1, MAX_ENTRIES // 2),
    "settings.options.qualifiers": (1, MAX_ENTRIES),
    "settings.limits.decision_fuel": (10**6, 10**9),
    "settings.limits.load_fuel": (10**8, 10**10),
    "settings.limits.memory_bytes": (32 << 20, 512 << 20),
    "settings.limits.source_bytes": (1 << 10, 256 << 10),
    "settings.limits.bundle_bytes": (1 << 10, 16 << 20),
    "settings.limits.print_bytes": (0, 256 << 10),
}
MAX_LENGTHS = {"name": 120, "description": 5000, "settings.beacon_source": MAX_TEXT}


@cache
def time_zones() -> tuple[str, ...]:
    """Places only: Etc/GMT+5 is five hours behind, which nobody expects."""
    places = (name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return ("UTC", *sorted(places))


def stored(tournament: Tournament) -> dict[str, Any]:
    """Every field and setting as it stands."""
    columns = {name: getattr(tournament, name) for name in COLUMNS}
    return (
        columns | by_path(tournament.settings) | {"co_organizers": staff.co_organizers(tournament)}
    )


def by_path(settings: Settings) -> dict[str, Any]:
    return dict(_leaves("settings", settings))


def _leaves(path: str, value: object) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Struct):
        for name, part in asdict(value).items():
            yield from _leaves(f"{path}.{name}", part)
    else:
        yield path, value


def locked(tournament: Tournament, actor: User | None) -> set[str]:
    """What `actor` can't change now. A time whose step is behind us locks too."""
    paths = set() if staff.may_choose_organizers(tournament, actor) else {"co_organizers"}
    if tournament.status != Tournament.Status.DRAFT:
        paths.add("opens_at")
    if tournament.status not in Tournament.SETTING_UP:
        paths.update(_LOCKING, by_path(tournament.settings))
    if tournament.started_at:
        paths.add("results_held")  # Or saving an old copy of the settings could reveal them.
    return paths
