"""Ratings follow from games alone, so rulings don't move them."""

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from tournaments.formats.ratings import Meeting, fit
from tournaments.models import BotVersion, Entry, Match, Rating, Tournament


def _meetings(matches: QuerySet[Match], by: str) -> list[Meeting]:
    played = matches.filter(Q(wins_a__gt=0) | Q(wins_b__gt=0) | Q(draws__gt=0), status="finished")
    # A bye has games only in a damaged row, which `spit audit` has to get past.
    played = played.filter(**{f"{by}_a__isnull": False, f"{by}_b__isnull": False})
    totals = played.values_list(f"{by}_a", f"{by}_b").annotate(
        Sum("wins_a"), Sum("wins_b"), Sum("draws")
    )
    return [Meeting(*row) for row in totals.order_by()]


def refresh(tournament: Tournament) -> None:
    """Fit a tournament's ratings, and the site's if the tournament is over."""
    # Cleared first, so that a result that lands during the fit marks it again.
    tournament.change(ratings_stale=False)
    try:
        refresh_entries(tournament)
        if Tournament.objects.filter(pk=tournament.pk, status__in=Tournament.OVER).exists():
            refresh_site()
    except BaseException:
        tournament.change(ratings_stale=True)
        raise


def refresh_entries(tournament: Tournament) -> None:
    fitted = fit(_meetings(tournament.matches.all(), by="entry"))
    rows = [
        Entry(pk, rating=value, rating_margin=margin) for pk, (value, margin, _) in fitted.items()
    ]
    with transaction.atomic():
        # The tournament's lock comes first, as for everything else that writes its entries.
        Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)
        Entry.objects.bulk_update(rows, ["rating", "rating_margin"], batch_size=200)


def refresh_site() -> None:
    counted = Match.objects.public().filter(tournament__status__in=Tournament.OVER)
    fitted = fit(_meetings(counted, by="version"))
    versions = BotVersion.objects.order_by("number").values_list("bot", "pk")
    newest = {bot: pk for bot, pk in versions if pk in fitted}
    best_first = sorted(newest.values(), key=lambda pk: (-fitted[pk].value, pk))
    ranks = {pk: rank for rank, pk in enumerate(best_first, 1)}
    rows = [Rating(pk=pk, rank=ranks.get(pk), **each._asdict()) for pk, each in fitted.items()]
    with transaction.atomic():
        Rating.objects.all().delete()
        Rating.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


def known_for(version: str) -> Coalesce:
    """An expression: a version's rating or, if it is new, that of its bot on the leaderboard."""
    listed = Rating.objects.filter(version__bot=OuterRef(f"{version}__bot"), rank__isnull=False)
    return Coalesce(F(f"{version}__rating__value"), Subquery(listed.values("value")))
