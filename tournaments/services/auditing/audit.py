"""Checks the database as `spit verify` checks an archive, then its projections against that."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast
from uuid import UUID

import msgspec
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef

from engine.chain import growth
from engine.chain.failure import Failed, Failure, Invalid, NewerFailure, printable
from engine.events import Pace
from engine.limits import Limits
from engine.sandbox.cache import is_digest
from tournaments.archive.check import Request, check_games, check_history
from tournaments.archive.games import Claim, Terms, check_game
from tournaments.archive.history import History
from tournaments.ledger import seeds
from tournaments.ledger.events import MatchFinished, MatchPaired, type_of
from tournaments.models import Game, Match, Tournament, VisitorGame
from tournaments.models.game import GameQuerySet
from tournaments.services.auditing import drift, projections, visitor_games
from tournaments.services.store import ledger, ratings


@dataclass
class Audit:
    subject: str
    games: int = 0
    #: What is wrong with the events themselves. No rebuild can mend that.
    failure: str | None = None
    #: Where projections differ from the events.
    differences: list[str] = field(default_factory=list)
    rebuilt: bool = False
    #: Whether `failure` is only that this release doesn't know something.
    needs_newer_release: bool = False

    def fail(self, failure: Failure) -> None:
        self.failure, self.needs_newer_release = str(failure), isinstance(failure, NewerFailure)

    @property
    def valid(self) -> bool:
        return not self.failure and (self.rebuilt or not self.differences)


class _Stored:
    """A `check.Source`: a tournament's events as of now."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._rows = ledger.so_far(tournament)

    def ledger(self) -> Iterator[tuple[int, bytes]]:
        for row in ledger.paged(self._rows):
            if not is_digest(row.hash):
                raise Invalid("its hash isn't one").within("the ledger", seq=row.seq)
            yield from enumerate(row.lines().splitlines(), 2 * row.seq + 1)

    def matches(self) -> Iterable[str]:
        """Only byes can be told from here. Games of no match at all are the site's to find."""
        closings = ledger.paged(self._rows.filter(type=type_of(MatchFinished)))
        events = (row.stamped.event for row in closings)
        return [x.match for x in events if isinstance(x, MatchFinished) and x.how == "bye"]

    def games(self, match: str) -> Iterator[tuple[int, bytes]]:
        return ((game.number, log.dumps()) for game, log in self.rows(match).with_logs())

    def rows(self, match: str) -> GameQuerySet:
        return Game.objects.filter(match_id=self._tournament.match_id(match))


def everything(request: Request, rebuild: bool = False) -> Iterator[Audit]:
    """Every tournament, every other match and game, then what belongs to the whole site."""
    understood = True
    for tournament in Tournament.objects.order_by("pk"):
        yield (audit := of_tournament(tournament, request, rebuild))
        understood &= not audit.needs_newer_release
    for pk in Match.objects.filter(tournament=None).values_list("pk", flat=True):
        yield of_match(Match.objects.get(pk=pk), request, rebuild)
    for game in VisitorGame.objects.order_by("started").values_list("pk", flat=True):
        yield _of_visitors_game(game, request)
    # The site's matches and ratings follow from every ledger.
    if understood:
        yield _of_site(rebuild)


def of_tournament(tournament: Tournament, request: Request, rebuild: bool = False) -> Audit:
    def check(audit: Audit) -> None:
        stored = _Stored(tournament)
        history = check_history(stored, request)
        _reveal(tournament.secret, history)
        audit.games = check_games(stored, history, request).games
        audit.games += _check_in_play(stored, history, request)
        for key in history.state.progress.on_record:
            audit.differences += drift.in_games(key, stored.rows(key))
        audit.differences += drift.in_tournament(tournament)

    return _audited(tournament.slug, check, lambda: projections.rebuild(tournament), rebuild)


def _reveal(secret: str, history: History) -> None:
    """The database has the secret, so a running tournament's seeds can be checked too."""
    if seeds.commitment(secret) != history.state.commitment:
        raise Invalid("the stored secret isn't the one that the ledger is committed to")
    history.state.secret = secret
    history.check_draw()


def _check_in_play(stored: _Stored, history: History, request: Request) -> int:
    state, root_seed = history.state, history.root_seed
    terms = {
        key: Terms.of(state, record.pairing, root_seed, history.sides.get(key))
        for key, record in state.in_play.items()
    }
    return sum(_check_stored(terms[key], stored.rows(key), request) for key in terms)


def _check_stored(terms: Terms, rows: GameQuerySet, request: Request) -> int:
    claims = (Claim(terms, game.number, game.head, log.dumps()) for game, log in rows.with_logs())
    return sum(1 for claim in claims if check_game(claim, request.keys))


def of_match(match: Match, request: Request, rebuild: bool = False) -> Audit:
    """A match outside any tournament has no ledger, so its own row says what was to be played."""

    def check(audit: Audit) -> None:
        audit.games = _check_stored(_terms(match), match.games.all(), request)
        audit.differences = [
            *drift.in_games("the match", match.games.all()),
            *drift.in_match(match),
        ]

    @transaction.atomic
    def restore() -> None:
        projections.restore_summaries(match.games.all())
        projections.rescore(Match.objects.select_for_update().get(pk=match.pk))

    return _audited(f"{printable(match.kind)} match {match.pk}", check, restore, rebuild)


def _terms(match: Match) -> Terms:
    if not (match.version_a and match.version_b):
        raise Invalid("the match lacks a side")
    sides = match.version_a.identity, match.version_b.identity
    pace, limits = cast(Pace, match.pace), growth.convert(match.limits_data, Limits)
    return Terms(None, None, sides, match.seed, pace, limits, match.runtime_id)


def _of_visitors_game(pk: UUID, request: Request) -> Audit:
    def check(audit: Audit) -> None:
        audit.games = visitor_games.check(pk, request.keys)

    return _audited(f"visitor's game {pk}", check, lambda: None, rebuild=False)


def _of_site(rebuild: bool) -> Audit:
    def check(audit: Audit) -> None:
        if stray := next(_matchless(), None):
            raise Invalid(f"there are games of the match {stray}, which nothing accounts for")
        audit.differences = drift.in_site_ratings()

    return _audited("the site", check, ratings.refresh_site, rebuild)


def _matchless() -> Iterator[UUID]:
    """Matches that have games but no row, other than those that a rebuild would bring back."""
    rowless = Game.objects.filter(~Exists(Match.objects.filter(pk=OuterRef("match_id"))))
    strays = set(rowless.values_list("match_id", flat=True).distinct())
    for tournament in Tournament.objects.all() if strays else ():
        for row in ledger.paged(tournament.ledger.filter(type=type_of(MatchPaired))):
            with suppress(msgspec.MsgspecError):
                if isinstance(paired := row.stamped.event, MatchPaired):
                    strays.discard(tournament.match_id(paired.pairing.key))
    return iter(sorted(strays))


def _audited(
    subject: str, check: Callable[[Audit], None], restore: Callable[[], None], rebuild: bool
) -> Audit:
    """Nothing is rebuilt from events that fail."""
    audit = Audit(subject)
    try:
        check(audit)
    except Failed as failed:
        audit.fail(failed.failure)
    except Invalid as invalid:
        audit.fail(invalid.at())
    except (ObjectDoesNotExist, IntegrityError, ValidationError, msgspec.ValidationError) as error:
        audit.failure = f"a row that the events rely on is gone or wrong: {printable(str(error))}"
    if rebuild and audit.differences and not audit.failure:
        restore()
        audit.rebuilt = True
    return audit
