import uuid
from typing import Any, Self

import msgspec
from django.conf import settings as django_settings
from django.db import models
from django.db.models import Count, Q

from tournaments.formats import Format
from tournaments.ledger.settings import Settings
from tournaments.models.player import Player, Visitor
from tournaments.models.runtime import Runtime


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def public(self) -> Self:
        return self.filter(is_public=True, announced=True)

    def for_everyone(self) -> Self:
        """Those whose results are public, or will be once they are revealed."""
        return self.public().filter(own_results_only=False)

    def with_public_results(self) -> Self:
        return self.for_everyone().filter(results_held=False)

    def with_results_for(self, user: Visitor) -> Self:
        """Those in which `user` may see everyone's results."""
        managed = Tournament.objects.managed_by(user)
        is_open = Q(own_results_only=False, results_held=False)
        return self.visible_to(user).filter(is_open | Q(pk__in=managed))

    def listed(self) -> Self:
        return self.filter(is_hidden=False)

    def managed_by(self, user: Visitor) -> Self:
        if not (user.is_authenticated and user.is_staff):
            return self.none()
        return self.all() if user.is_superuser else self.filter(self._organized_by(user.pk))

    def visible_to(self, user: Visitor) -> Self:
        if not user.is_authenticated:
            return self.public()
        if user.is_superuser:
            return self.all()
        joined = Tournament.members.through.objects.filter(player__user=user.pk)
        may_watch = Q(is_public=True) | Q(pk__in=joined.values("tournament"))
        return self.filter(Q(announced=True) & may_watch | self._organized_by(user.pk))

    @staticmethod
    def _organized_by(user_id: int) -> Q:
        added = Tournament.organizers.through.objects.filter(user=user_id)
        return Q(owner=user_id) | Q(pk__in=added.values("tournament"))


class Tournament(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open", "Open for entries"
        CLOSED = "closed", "Entries closed"
        FROZEN = "frozen", "Waiting for the beacon"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    #: Entries and settings can still change.
    SETTING_UP = (Status.DRAFT, Status.OPEN, Status.CLOSED)
    UNDER_WAY = (Status.RUNNING, Status.PAUSED)
    OVER = (Status.FINISHED, Status.CANCELLED)

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=120)
    description = models.TextField(blank=True, max_length=5000)
    status = models.CharField(max_length=16, choices=Status, default=Status.DRAFT, db_index=True)
    #: It has left the draft stage, so a draft that is cancelled stays unseen.
    announced = models.BooleanField(default=False)

    owner = models.ForeignKey(
        django_settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="owned_tournaments",
    )
    organizers = models.ManyToManyField(
        django_settings.AUTH_USER_MODEL, blank=True, related_name="organized_tournaments"
    )
    #: Players who were invited or have entered. They can see it even if it is private.
    members = models.ManyToManyField(Player, blank=True, related_name="tournaments")

    is_public = models.BooleanField("public", default=True)
    #: It is on no list, but its address works for whoever may see it.
    is_hidden = models.BooleanField("hidden", default=False, editable=False)
    #: Only a gauntlet can have it: see `shows_all_results_to`.
    own_results_only = models.BooleanField(default=False)
    #: See `holds_results_from`. After the start only `services.organizing.holding` changes it.
    results_held = models.BooleanField(default=False)
    #: How often held results have been revealed, by which an old form is known.
    releases = models.PositiveIntegerField(default=0, editable=False)
    by_invitation = models.BooleanField(default=False)
    max_entries = models.PositiveIntegerField("size cap", null=True, blank=True)
    entries_per_player = models.PositiveIntegerField(default=1)
    auto_advance = models.BooleanField("rounds advance by themselves", default=True)
    #: At the finish, if the site sends email. Otherwise an organizer can, with a button.
    emails_results = models.BooleanField(default=True)
    #: An IANA name. Its organizers enter and read times in this zone.
    time_zone = models.CharField(max_length=64, default="UTC")
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    #: For a ladder: when its season ends, and the most that it may play and store.
    ends_at = models.DateTimeField(null=True, blank=True)
    daily_games = models.PositiveIntegerField("games a day", null=True, blank=True)
    max_disk_mb = models.PositiveIntegerField("cap on disk", null=True, blank=True)
    #: The ladder whose final or next season it is.
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="followers"
    )
    #: When entries closed, which a click may do before `closes_at`. Later work is late.
    closed_at = models.DateTimeField(null=True, editable=False)
    #: Why the last step that was set for a time didn't happen.
    schedule_error = models.TextField(blank=True, editable=False)

    #: Never show this before the tournament is over: use `revealed_secret`.
    secret = models.CharField(max_length=64, editable=False)

    # From here on, projections of the ledger.
    commitment = models.CharField(max_length=64, editable=False)
    settings_data = models.JSONField(default=dict, editable=False)
    runtime = models.ForeignKey(Runtime, models.PROTECT, null=True, editable=False)
    beacon = models.TextField(blank=True, editable=False)
    #: The last tournament round that has been paired.
    round = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(null=True, editable=False)
    started_at = models.DateTimeField(null=True, editable=False)
    ended_at = models.DateTimeField(null=True, editable=False)
    #: Tells the sweeper to fit the ratings again.
    ratings_stale = models.BooleanField(default=False, editable=False)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def settings(self) -> Settings:
        return msgspec.convert(self.settings_data, Settings)

    @property
    def has_season(self) -> bool:
        """It is a ladder, and has started."""
        return bool(self.started_at) and self.settings.is_ladder

    @property
    def takes_bots(self) -> bool:
        """Whether its organizers can still add or replace one."""
        is_in_season = self.status in self.UNDER_WAY and self.has_season
        return self.status in self.SETTING_UP or (is_in_season and not self.season.closed_at)

    @property
    def revealed_secret(self) -> str | None:
        return self.secret if self.status in self.OVER else None

    def change(self, **fields: Any) -> None:
        """Set and save only these columns."""
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=fields)

    def load_format(self) -> Format:
        counts = self.entries.aggregate(
            entrants=Count("pk"), baselines=Count("pk", filter=Q(is_baseline=True))
        )
        return self.settings.format_for(**counts)

    def shows_all_results_to(self, user: Visitor) -> bool:
        """If not, they may see at most how their own entries did, and no place or rating."""
        is_open = not (self.own_results_only or self.results_held)
        return is_open or Tournament.objects.managed_by(user).contains(self)

    def holds_results_from(self, user: Visitor) -> bool:
        """If so, they may see who plays, and nothing that depends on how a game went."""
        return self.results_held and not Tournament.objects.managed_by(user).contains(self)

    def match_id(self, key: str) -> uuid.UUID:
        """Derived, so that a match that is rebuilt finds its games again."""
        return uuid.uuid5(self.uid, key)
