"""A tournament's life, from its creation to its start."""

from secrets import token_hex
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.text import slugify

from engine.sandbox import WASMTIME_VERSION
from tournaments.ledger import decide
from tournaments.ledger.events import RuntimeId
from tournaments.ledger.settings import Settings
from tournaments.models import Tournament
from tournaments.services import ledger, matches, runtimes


@transaction.atomic
def create_tournament(
    name: str,
    settings: Settings = Settings(),  # noqa: B008
    owner: User | None = None,
    secret: str | None = None,
    **fields: Any,
) -> Tournament:
    """A draft, with its secret committed to. `fields` are other columns of `Tournament`."""
    tournament = Tournament(name=name, owner=owner, secret=secret or token_hex(32), **fields)
    event = decide.create(name, settings, tournament.secret)
    _save_under_free_slug(tournament)
    ledger.Writer(tournament).append(event)
    return tournament


def _save_under_free_slug(tournament: Tournament) -> None:
    base = tournament.slug or slugify(tournament.name)[:50].strip("-") or "tournament"
    taken = set(Tournament.objects.filter(slug__startswith=base).values_list("slug", flat=True))
    candidates = [base, *(f"{base}-{number}" for number in range(2, len(taken) + 2))]
    tournament.slug = next(slug for slug in candidates if slug not in taken)
    try:
        with transaction.atomic():
            tournament.save()
    except IntegrityError:
        # Someone took the same slug in this instant.
        tournament.slug = f"{base[:50]}-{token_hex(3)}"
        tournament.save()


def start(tournament: Tournament, beacon: str = "") -> None:
    """Freeze the entries if they aren't yet, and pair the first tournament round."""
    with ledger.writing(tournament) as writer:
        if writer.state.phase == "entering" and not writer.state.settings.beacon_source:
            _freeze(writer)
        writer.append(decide.start(writer.state, tournament.secret, beacon))
        matches.advance(writer, by_hand=True)


def freeze(tournament: Tournament) -> None:
    """For a tournament with a beacon: fix the entries and settings, then wait for its value."""
    with ledger.writing(tournament) as writer:
        _freeze(writer)


def _freeze(writer: ledger.Writer) -> None:
    runtime = RuntimeId(runtimes.current().sha256, WASMTIME_VERSION)
    writer.append(decide.freeze(writer.state, seed_order(writer.tournament), runtime))


def seed_order(tournament: Tournament) -> list[int]:
    """Entry numbers from seed 1 down, as they would be frozen now."""
    ordered = tournament.entries.order_by(F("requested_seed").asc(nulls_last=True), "number")
    return list(ordered.values_list("number", flat=True))
