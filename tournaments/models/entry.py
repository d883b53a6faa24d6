from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Self

import msgspec
from django.db import models

from tournaments.formats.confidence import Confidence
from tournaments.formats.standing import Standing
from tournaments.models.bot import BotVersion
from tournaments.models.label import Label
from tournaments.models.tournament import Tournament


class EntryQuerySet(models.QuerySet["Entry"]):
    def winners(self) -> Self:
        """At most one a tournament. Nobody wins if first place is shared, or disqualified.

        Nor is anyone named where players see only their own results. Results that are held
        back are the caller's to keep from visitors.
        """
        first = self.filter(
            place=1,
            tournament__status=Tournament.Status.FINISHED,
            tournament__own_results_only=False,
        )
        rivals = Entry.objects.filter(tournament=models.OuterRef("tournament"), place=1)
        is_shared = models.Exists(rivals.exclude(pk=models.OuterRef("pk")))
        return first.filter(~is_shared).exclude(status=Entry.Status.DISQUALIFIED)


class Entry(models.Model):
    """A version in a tournament. A projection of the ledger, apart from `requested_seed`."""

    class Status(models.TextChoices):
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"
        DISQUALIFIED = "disqualified"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    #: What the ledger calls this entry before the start.
    number = models.PositiveIntegerField()
    version = models.ForeignKey(BotVersion, models.PROTECT, related_name="entries")
    name = models.CharField(max_length=64)
    status = models.CharField(max_length=16, choices=Status, default=Status.ENTERED)
    #: One of the organizer's own bots, whose code stays hidden. On a ladder it is a boss.
    is_baseline = models.BooleanField(default=False, editable=False)
    #: Of a gauntlet's baseline: the win rate against it that passes, in percent.
    pass_mark = models.PositiveSmallIntegerField(null=True, editable=False)
    #: When seeding is by hand: lower goes first, and entries without one follow in order of entry.
    requested_seed = models.PositiveIntegerField(null=True, blank=True)
    seed = models.PositiveIntegerField(null=True, editable=False)
    place = models.PositiveIntegerField(null=True, editable=False)
    standing_data = models.JSONField(null=True, editable=False)
    #: From this tournament's games alone. The 95% interval is `rating` ± `rating_margin`.
    rating = models.FloatField(null=True, editable=False)
    rating_margin = models.FloatField(null=True, editable=False)
    #: A `Confidence`, once the tournament has finished.
    chance_best = models.FloatField(null=True, editable=False)
    best_place = models.PositiveIntegerField(null=True, editable=False)
    worst_place = models.PositiveIntegerField(null=True, editable=False)

    #: The columns that are fitted to the games, a moment after the standings.
    FITTED = ("rating", "rating_margin", *Confidence._fields)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["place", "seed", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entry_per_number"),
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def label(self) -> Label:
        """It takes a query, so give a list of entries to `labelled` first."""
        return labels_of([self.pk]).get(self.pk, Label(self.name))

    @property
    def standing(self) -> Standing | None:
        """As last posted: at the start, after each tournament round and after each ruling."""
        return msgspec.convert(self.standing_data, Standing) if self.standing_data else None

    @property
    def confidence(self) -> Confidence | None:
        values = [getattr(self, name) for name in Confidence._fields]
        return None if None in values else Confidence(*values)


def labels_of(ids: Iterable[int]) -> dict[int, Label]:
    """By entry. A bot that is in a tournament twice is told apart by its version or its entry."""
    asked = Entry.objects.filter(pk__in=set(ids))
    namesakes = Entry.objects.filter(
        tournament__in=asked.values("tournament"), name__in=asked.values("name")
    )
    rows = namesakes.order_by().values_list(
        *("pk", "tournament", "number", "version__number", "name"),
        *("version__bot", "version__bot__owner", "version__bot__owner__user__username"),
    )
    twins = defaultdict(list)
    for pk, tournament, number, version, *bot in rows:
        twins[tournament, Label.of(*bot)].append((pk, number, version))
    labels = {}
    for (_, label), group in twins.items():
        by_version = len({version for _, _, version in group}) == len(group)
        for pk, number, version in group:
            mark = f"v{version}" if by_version else f"no. {number}"
            labels[pk] = label.marked(mark) if len(group) > 1 else label
    return labels


def labelled(entries: Iterable[Entry | None]) -> list[Entry]:
    """The entries that there are, each with its `label` fetched, in one query."""
    present = [entry for entry in entries if entry]
    labels = labels_of(entry.pk for entry in present if "label" not in vars(entry))
    for entry in present:
        vars(entry).setdefault("label", labels.get(entry.pk, Label(entry.name)))
    return present
