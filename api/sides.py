"""Who plays in a page of matches."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from tournaments.models import BotVersion, Entry, Match, Tournament


class Side(NamedTuple):
    wins: int
    slug: str | None
    uid: UUID
    name: str
    player: str | None
    number: int | None
    seed: int | None


def with_sides(matches: Iterable[Match]) -> list[Match]:
    """Give each match its tournament's `slug` and its `sides`, of which a bye's other is None.

    Joins would be paid for every row that is sorted, and related objects take twice the time.
    """
    page = list(matches)
    tournaments = Tournament.objects.filter(pk__in={match.tournament_id for match in page})
    slugs: dict[int | None, str] = dict(tournaments.values_list("pk", "slug"))
    versions = BotVersion.objects.filter(pk__in=_ids(page, "version"))
    columns = "pk", "uid", "bot__name", "bot__owner__user__username"
    bots = {row[0]: row[1:] for row in versions.values_list(*columns)}
    entries = Entry.objects.filter(pk__in=_ids(page, "entry")).order_by()
    places = {row[0]: row[1:] for row in entries.values_list("pk", "number", "seed")}
    for match in page:
        slug = slugs.get(match.tournament_id)
        pairs = zip(match.wins, _pair(match, "version"), _pair(match, "entry"), strict=True)
        sides = [
            Side(wins, slug, *bots[version], *places.get(entry, (None, None))) if version else None
            for wins, version, entry in pairs
        ]
        vars(match).update(slug=slug, sides=sides)
    return page


def _pair(match: Match, name: str) -> tuple[int, int]:
    return getattr(match, f"{name}_a_id"), getattr(match, f"{name}_b_id")


def _ids(matches: list[Match], name: str) -> set[int]:
    return {pk for match in matches for pk in _pair(match, name) if pk}
