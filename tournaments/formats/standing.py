"""A line of the table, and the counting that every format shares."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from msgspec import Struct

from tournaments.formats.progress import Record

WIN, DRAW, LOSS = Decimal(1), Decimal("0.5"), Decimal(0)


class Standing(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    seed: int
    place: int
    won: int
    drawn: int
    lost: int
    game_wins: int
    #: None in a pure knockout.
    points: Decimal | None = None
    #: By name, as `Format.tiebreaks` lists them.
    tiebreaks: dict[str, Decimal] = {}
    #: In a knockout: still has a match to play, so the place is open.
    alive: bool = False
    group: str | None = None
    group_place: int | None = None


class Encounter(Struct, frozen=True, gc=False):
    """A finished match, as one of its sides saw it."""

    round: int
    #: None for a bye.
    opponent: int | None
    score: Decimal
    game_wins: int


@dataclass
class ScoreCard:
    """One entrant's finished matches. Its totals are kept, so fill it before reading them."""

    seed: int
    encounters: list[Encounter] = field(default_factory=list)

    @cached_property
    def points(self) -> Decimal:
        return sum((encounter.score for encounter in self.encounters), LOSS)

    @cached_property
    def game_wins(self) -> int:
        return sum(encounter.game_wins for encounter in self.encounters)

    def standing(self, place: int, **details: Any) -> Standing:
        """A bye may score, but it doesn't count as a match won."""
        scores = [each.score for each in self.encounters if each.opponent is not None]
        won, drawn, lost = map(scores.count, (WIN, DRAW, LOSS))
        return Standing(self.seed, place, won, drawn, lost, self.game_wins, **details)


def score_cards(
    seeds: Iterable[int], records: Iterable[Record], before_round: int | None = None
) -> dict[int, ScoreCard]:
    """Everyone's card, by seed. Matches in play don't count."""
    cards = {seed: ScoreCard(seed) for seed in seeds}
    for record in records:
        if record.outcome is None:
            continue
        pairing, winner = record.pairing, record.winner(before_round)
        for seed, game_wins in zip(pairing.seeds, record.outcome.wins, strict=True):
            if seed is not None:
                score = DRAW if winner is None else WIN if winner == seed else LOSS
                encounter = Encounter(pairing.round, pairing.opponent_of(seed), score, game_wins)
                cards[seed].encounters.append(encounter)
    return cards


def shared_places(merit: Mapping[int, Any]) -> dict[int, int]:
    """Places by seed, best first. Equal merit shares a place, as in 1, 2, 3, 3, 5."""
    order = sorted(sorted(merit), key=merit.__getitem__, reverse=True)
    first_with: dict[Any, int] = {}
    return {seed: first_with.setdefault(merit[seed], place) for place, seed in enumerate(order, 1)}


def ranked(
    cards: Mapping[int, ScoreCard],
    tiebreaks: Mapping[int, Mapping[str, Decimal]],
    last: Container[int],
) -> list[Standing]:
    """A league table: by points, then each tie-break, then seed. Those in `last` go to the foot."""
    merit = {
        seed: (seed not in last, card.points, *tiebreaks[seed].values(), -seed)
        for seed, card in cards.items()
    }
    return [
        cards[seed].standing(
            place,
            points=_plain(cards[seed].points),
            tiebreaks={name: _plain(value) for name, value in tiebreaks[seed].items()},
        )
        for seed, place in shared_places(merit).items()
    ]


def _plain(number: Decimal) -> Decimal:
    """Without trailing zeros or an exponent, so that one value is always written one way."""
    return Decimal(f"{number.normalize():f}")
