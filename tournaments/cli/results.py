"""A finished tournament's results, for people and for scripts."""

from collections import Counter
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tournaments.models import Game, Match, Tournament

_COLUMNS = {
    "place": "Place",
    "name": "Bot",
    "seed": "Seed",
    "won": "Won",
    "drawn": "Drawn",
    "lost": "Lost",
    "game_wins": "Games won",
    "forfeits": "Forfeits",
}


def document(tournament: Tournament) -> dict[str, Any]:
    played = tournament.matches.filter(entry_a__isnull=False, entry_b__isnull=False)
    ordered = played.select_related("entry_a", "entry_b").order_by("round", "position")
    return {
        "tournament": tournament.slug,
        "standings": _standings(tournament),
        "matches": [_match(match) for match in ordered],
    }


def _standings(tournament: Tournament) -> list[dict[str, Any]]:
    forfeits = _forfeits(tournament)
    return [
        {
            "place": standing.place,
            "seed": standing.seed,
            "name": entry.name,
            "won": standing.won,
            "drawn": standing.drawn,
            "lost": standing.lost,
            "game_wins": standing.game_wins,
            "forfeits": forfeits[standing.seed],
        }
        for entry in tournament.entries.order_by("place", "seed")
        if (standing := entry.standing)
    ]


def _forfeits(tournament: Tournament) -> Counter[int]:
    """How many games each seed forfeited."""
    games = Game.objects.filter(match__tournament=tournament).exclude(fault="")
    seeds = Counter(games.filter(winner=1).values_list("match__entry_a__seed", flat=True))
    return seeds + Counter(games.filter(winner=0).values_list("match__entry_b__seed", flat=True))


def _match(match: Match) -> dict[str, Any]:
    seeds = match.pairing.seeds
    return {
        "round": match.round,
        "seeds": seeds,
        "wins": match.wins,
        "draws": match.draws,
        "winner": None if match.winner is None else seeds[match.winner],
    }


def print_standings(tournament: Tournament) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for key, title in _COLUMNS.items():
        table.add_column(title, justify="left" if key == "name" else "right", overflow="fold")
    for row in _standings(tournament):
        table.add_row(*(Text(str(row[key])) for key in _COLUMNS))
    console = Console(highlight=False)
    console.print(table)
    console.print(f"\nStored as {tournament.slug}. Run `spit serve` to browse its replays.")
