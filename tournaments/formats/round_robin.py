from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import ClassVar

from tournaments.formats.base import Format
from tournaments.formats.progress import Pairing, Progress
from tournaments.formats.standing import LOSS, ScoreCard, Standing, ranked, score_cards

TIEBREAKS = {
    "head_to_head": "Head-to-head",
    "game_wins": "Game wins",
    "sonneborn_berger": "Sonneborn-Berger",
}


def round_count(players: int) -> int:
    return players if players % 2 else players - 1


def berger_round(seeds: Sequence[int], round: int) -> Iterator[tuple[int, int]]:
    """One round of the Berger table. In an odd field, whoever would meet the last number rests."""
    circle = round_count(len(seeds))
    pivot = (round - 1) * (circle + 1) // 2 % circle
    if len(seeds) > circle:
        yield (seeds[pivot], seeds[-1]) if round % 2 else (seeds[-1], seeds[pivot])
    for step in range(1, (circle + 1) // 2):
        yield seeds[(pivot + step) % circle], seeds[(pivot - step) % circle]


def pair_round(
    seeds: Sequence[int], round: int, progress: Progress, stage: str, prefix: str = ""
) -> list[Pairing]:
    """An entrant who has left stays in the schedule, so that each opponent gets a walkover."""
    if round > round_count(len(seeds)):
        return []
    return [
        Pairing(f"{prefix}R{round}-{board}", round, stage, pair)
        for board, pair in enumerate(berger_round(seeds, round), 1)
        if any(seed not in progress.exits for seed in pair)
    ]


def tiebreaks(cards: Mapping[int, ScoreCard]) -> dict[int, dict[str, Decimal]]:
    points: dict[int | None, Decimal] = {seed: card.points for seed, card in cards.items()}
    return {
        seed: {
            "head_to_head": sum(
                (each.score for each in card.encounters if points[each.opponent] == points[seed]),
                LOSS,
            ),
            "game_wins": Decimal(card.game_wins),
            "sonneborn_berger": sum(
                (each.score * points[each.opponent] for each in card.encounters), LOSS
            ),
        }
        for seed, card in cards.items()
    }


class RoundRobin(Format):
    title = "Round robin"
    tiebreaks: ClassVar = TIEBREAKS

    @property
    def planned_rounds(self) -> int:
        return round_count(self.entrants)

    @property
    def planned_matches(self) -> int:
        return self.entrants * (self.entrants - 1) // 2

    def next_round(self, progress: Progress) -> list[Pairing]:
        for round in range(progress.round + 1, self.planned_rounds + 1):
            if pairings := pair_round(self.seeds, round, progress, "round-robin"):
                return pairings
        return []

    def standings(self, progress: Progress) -> list[Standing]:
        cards = score_cards(self.seeds, progress.matches.values())
        return ranked(cards, tiebreaks(cards), last=progress.disqualified)
