"""Queueing word of what has happened, in the transaction in which it happens."""

from collections.abc import Iterable, Mapping

import msgspec
from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from tournaments.ledger import events as e
from tournaments.models import BotVersion, Delivery, Email, Player, Tournament, Webhook
from tournaments.services.store import ledger
from tournaments.services.telling import addresses, results

Status, Topic = Tournament.Status, Webhook.Topic

TEST = "webhook.test"
#: Keeps a payload under the 20 kB that Standard Webhooks advises.
MOST_STANDINGS = 50


def of_event(writer: ledger.Writer, event: e.Event) -> None:
    """Call it once the event is appended."""
    tournament = writer.tournament
    is_posting = isinstance(event, e.StandingsPosted)
    if isinstance(event, e.TournamentFinished):
        _of_result(tournament, is_correction=False)
    elif is_posting and tournament.status == Status.FINISHED:
        _of_result(tournament, is_correction=True)
    elif is_posting and not (tournament.ended_at or writer.state.season or writer.state.in_play):
        _of_round(tournament)


def of_verdict(version: BotVersion, status: str) -> None:
    """Without its error, which only the bot's owner may read."""
    owner = version.bot.owner
    joined = Tournament.objects.filter(members=owner.pk if owner else 0)
    joined = joined.exclude(status__in=Tournament.OVER)
    theirs = _general(joined) | Q(tournament__in=joined)
    if webhooks := _told_of(Topic.VERDICTS, Webhook.objects.filter(theirs)):
        data = {
            "player": owner.user.username if owner and owner.user else None,
            "bot": version.bot.name,
            "version": version.uid,
            "number": version.number,
            "status": str(status),
        }
        queue(webhooks, "trial.finished", data, owner)


def of_release(tournament: Tournament) -> None:
    """What waited goes to those who may still hear of it, and has its full time to get there."""
    waiting = tournament.deliveries.filter(status=Delivery.Status.WAITING)
    waiting.exclude(webhook__in=_followers(tournament)).delete()
    waiting.update(created_at=timezone.now())


def queue(
    webhooks: Iterable[Webhook],
    type: str,
    data: Mapping[str, object],
    player: Player | None = None,
    tournament: Tournament | None = None,
) -> None:
    body = msgspec.json.encode({"type": type, "timestamp": timezone.now(), "data": data}).decode()
    Delivery.objects.bulk_create(
        Delivery(webhook=webhook, type=type, body=body, player=player, tournament=tournament)
        for webhook in webhooks
    )


def _of_round(tournament: Tournament) -> None:
    if webhooks := _following(tournament, Topic.ROUNDS):
        # The start and a ruling between rounds post standings too.
        cause = tournament.ledger.order_by("-seq").values_list("type", flat=True)[1]
        if cause == e.type_of(e.MatchFinished):
            data = {"round": tournament.round} | _table(tournament)
            queue(webhooks, "round.finished", data, tournament=tournament)


def _of_result(tournament: Tournament, is_correction: bool) -> None:
    if webhooks := _following(tournament, Topic.RESULTS):
        type = "tournament.corrected" if is_correction else "tournament.finished"
        queue(webhooks, type, _table(tournament), tournament=tournament)
    if addresses.is_mail_on() and tournament.emails_results:
        told = tournament.emails.filter(kind=Email.Kind.RESULT)
        if not is_correction or told.exists():
            results.queue(tournament)


def _following(tournament: Tournament, topic: str) -> list[Webhook]:
    return _told_of(topic, _followers(tournament))


def _followers(tournament: Tournament) -> QuerySet[Webhook]:
    general = _general(Tournament.objects.filter(pk=tournament.pk))
    return Webhook.objects.filter(general | Q(tournament=tournament))


def _general(concerned: QuerySet[Tournament]) -> Q:
    """The webhooks for all tournaments that may hear of these."""
    is_open = not concerned.exclude(pk__in=Tournament.objects.for_everyone().listed())
    return Q(tournament=None) if is_open else Q(tournament=None, includes_private=True)


def _told_of(topic: str, webhooks: QuerySet[Webhook]) -> list[Webhook]:
    return [webhook for webhook in webhooks.filter(is_on=True) if topic in webhook.topics]


def _table(tournament: Tournament) -> dict[str, object]:
    """Like the ledger it names no player, so an erasure needn't touch it."""
    placed = tournament.entries.exclude(place=None)
    rows = placed.values_list("place", "number", "name", "status")[:MOST_STANDINGS]
    site, slug = settings.SPIT_SITE_URL, tournament.slug
    return {
        "tournament": {
            "slug": slug,
            "name": tournament.name,
            "format": tournament.settings.format,
            "page": site + reverse("pages:tournament", args=[slug]),
            "url": site + reverse("api:tournament", args=[slug]),
        },
        "entry_count": placed.count(),
        "standings": [
            dict(zip(("place", "entry", "bot", "status"), row, strict=True)) for row in rows
        ],
    }
