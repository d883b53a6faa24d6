import uuid
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

import msgspec
from django.db import models
from django.db.models import F, Q, Sum

from engine.lead import Length
from engine.limits import Limits
from engine.score import Score
from tournaments.formats import gauntlet
from tournaments.formats.progress import LADDER_STAGES, Pairing
from tournaments.formats.slots import slot_key
from tournaments.models.bot import BotVersion
from tournaments.models.entry import Entry
from tournaments.models.player import Visitor
from tournaments.models.runtime import Runtime
from tournaments.models.tournament import Tournament

#: `Match.games_played`, for queries.
GAMES_PLAYED = F("wins_a") + F("wins_b") + F("draws")
#: A match that its tournament's cancellation ended. It has no winner, but wasn't drawn.
CALLED_OFF = Q(
    tournament__status=Tournament.Status.CANCELLED,
    how="ruling",
    winner=None,
    finished_at__gte=F("tournament__ended_at"),
)


class MatchQuerySet(models.QuerySet["Match"]):
    def public(self) -> Self:
        """The matches that may feed public ratings, profiles and search."""
        return self.filter(tournament__in=Tournament.objects.with_public_results())

    def visible_to(self, user: Visitor) -> Self:
        """A match outside any tournament is seen only by its bots' owners."""
        visible = Q(tournament__in=Tournament.objects.with_results_for(user))
        if user.is_authenticated:
            own = BotVersion.objects.filter(bot__owner__user=user.pk)
            visible |= Q(tournament=None) & (Q(version_a__in=own) | Q(version_b__in=own))
            # In a gauntlet the entry is side 0.
            unheld = Tournament.objects.visible_to(user).filter(results_held=False)
            visible |= Q(tournament__in=unheld, version_a__in=own)
        return self.filter(visible)

    def in_play(self) -> Self:
        return self.filter(status=Match.Status.PLAYING)

    def not_void(self) -> Self:
        return self.exclude(status=Match.Status.VOID)

    def games_played(self) -> int:
        return int(self.aggregate(games=Sum(GAMES_PLAYED, default=0))["games"])


class Match(models.Model):
    """Two versions playing mirrored deals. Side 0 is `a`, and side 1 is `b`.

    In a tournament it is a projection of the ledger, and in a bye one side is empty.
    """

    class Kind(models.TextChoices):
        TOURNAMENT = "tournament"
        PRACTICE = "practice"
        TRIAL = "trial"

    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        #: Paired on a result that was then overruled. Its games are kept, and count for nothing.
        VOID = "void"

    class How(models.TextChoices):
        GAMES = "games", "On games"
        SEED = "seed", "On seeding, after a tie"
        BYE = "bye"
        WALKOVER = "walkover"
        RULING = "ruling", "By a ruling"
        VOID = "void"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=16, choices=Kind)
    created_at = models.DateTimeField()

    # Its place in a tournament.
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="matches", db_index=False
    )
    key = models.CharField(max_length=32, blank=True)
    round = models.PositiveIntegerField(default=0)
    stage = models.CharField(max_length=32, blank=True)
    #: Its order among the tournament's matches.
    position = models.PositiveIntegerField(default=0)
    entry_a = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="matches_as_a")
    entry_b = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="matches_as_b")
    rematch = models.BooleanField(default=False)

    # What is played.
    version_a = models.ForeignKey(
        BotVersion, models.PROTECT, null=True, related_name="matches_as_a"
    )
    version_b = models.ForeignKey(
        BotVersion, models.PROTECT, null=True, related_name="matches_as_b"
    )
    #: Every deal follows from this, so never show it.
    seed = models.CharField(max_length=64, editable=False)
    #: With a `lead`, the most.
    games_planned = models.PositiveIntegerField()
    lead = models.PositiveIntegerField(null=True)
    decisive = models.BooleanField(default=False)
    pace = models.CharField(max_length=8)
    limits_data = models.JSONField()
    runtime = models.ForeignKey(Runtime, models.PROTECT, db_index=False)

    # How it stands.
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    wins_a = models.PositiveIntegerField(default=0)
    wins_b = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    #: `Score.squares`, for ratings' intervals. It is set when a tournament's match ends.
    squares = models.PositiveIntegerField(default=0)
    #: A side. None while in play, and for a draw.
    winner = models.PositiveSmallIntegerField(null=True)
    how = models.CharField(max_length=16, choices=How, blank=True)
    finished_at = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["tournament", "round", "position"], name="matches_by_round"),
            models.Index(
                fields=["tournament"], condition=Q(status="playing"), name="matches_in_play"
            ),
        ]

    def __str__(self) -> str:
        return " v ".join(version.bot.name if version else "bye" for version in self.versions)

    @property
    def entries(self) -> tuple[Entry | None, Entry | None]:
        return self.entry_a, self.entry_b

    @property
    def versions(self) -> tuple[BotVersion | None, BotVersion | None]:
        return self.version_a, self.version_b

    @property
    def wins(self) -> tuple[int, int]:
        return self.wins_a, self.wins_b

    @property
    def score(self) -> Score:
        """The totals. For an interval, which needs the deals, use `load_score()`."""
        return Score([self.wins_a, self.wins_b], self.draws)

    def load_score(self) -> Score:
        return self.score_of(self.games.values_list("number", "winner"))

    def score_of(self, results: Iterable[tuple[int, int | None]]) -> Score:
        """`load_score`, for a caller who has read its games' numbers and winners."""
        return replace(Score.by_side(results), sequential=self.lead is not None)

    @property
    def length(self) -> Length:
        return Length(self.games_planned, self.lead)

    @property
    def reached_lead(self) -> bool:
        return self.lead is not None and abs(self.wins_a - self.wins_b) >= self.lead

    @property
    def games_played(self) -> int:
        return self.score.games

    @property
    def slot(self) -> str:
        """The key of its place in a bracket."""
        return slot_key(self.key)

    @property
    def is_bye(self) -> bool:
        return self.version_a_id is None or self.version_b_id is None

    @property
    def is_on_ladder(self) -> bool:
        """If so, its entries may have had other versions since."""
        return self.stage in LADDER_STAGES

    @property
    def is_in_gauntlet(self) -> bool:
        """If so, side 0 is the entry and side 1 the baseline."""
        return self.stage == gauntlet.STAGE

    @property
    def limits(self) -> Limits:
        return msgspec.convert(self.limits_data, Limits)

    @property
    def pairing(self) -> Pairing:
        first, second = (entry.seed if entry else None for entry in self.entries)
        return Pairing(
            self.key, self.round, self.stage, (first, second), self.decisive, self.rematch
        )
