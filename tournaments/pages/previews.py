"""The title and summary that a chat program shows for a link.

They hold only what a stranger may see, whoever asks: a phone may fetch them with its owner's
cookies, and then show them to the whole chat.
"""

from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from tournaments.formats import FORMATS
from tournaments.models import Entry, Game, Match, Tournament
from tournaments.pages.matchup import Matchup
from tournaments.services.organizing import participation
from tournaments.services.telling.outbox import one_line
from tournaments.web import markdown
from tournaments.web.outcomes import Outcome

Status = Tournament.Status

#: About what chat programs show.
_MOST_CHARACTERS = 200
_HELD = "The results are held back for now."
_STATES: dict[str, str] = {
    Status.OPEN: "Entries have closed.",
    Status.CLOSED: "Entries have closed.",
    Status.FROZEN: "Entries have closed.",
    Status.RUNNING: "It is being played now.",
    Status.PAUSED: "Play is paused.",
    Status.FINISHED: "It has finished.",
    Status.CANCELLED: "It was cancelled.",
}


class Preview(NamedTuple):
    title: str
    summary: str


PRIVATE = Preview("Spit Arena", "Bot tournaments for Spit, the card game of speed.")


def of_tournament(tournament: Tournament, bots: int, champion: Entry | None = None) -> Preview:
    if not _is_public(tournament):
        return PRIVATE
    field = f"{FORMATS[tournament.settings.format].title}, {bots:,} bot{pluralize(bots)}."
    is_open = participation.is_open(tournament)
    news = "Entries are open." if is_open else _STATES.get(tournament.status, "")
    if tournament.results_held and tournament.started_at:
        news += f" {_HELD}"
    elif champion:
        news = f"Won by {champion.label}."
    return _preview(tournament.name, field, news, markdown.to_text(tournament.description))


def of_match(match: Match, matchup: Matchup, is_called_off: bool) -> Preview:
    if withheld := _withheld(match.tournament, "A match"):
        return withheld
    outcome = Outcome.read(match.status, match.how, match.winner, is_called_off)
    side = outcome.winner or 0
    score = f"{match.wins[side]:,}–{match.wins[1 - side]:,}"
    if match.is_bye:
        result = "A bye."
    elif outcome.winner is None:
        result = f"{outcome.state.capitalize()}: {score}."
    elif outcome.cause:
        result = f"{matchup.names[side]} won ({outcome.cause})."
    else:
        result = f"{matchup.names[side]} won {score}."
    return _preview(" vs ".join(matchup.names), f"{match.tournament}, {matchup.title}.", result)


def of_game(game: Game, matchup: Matchup) -> Preview:
    """It doesn't name the winner, which would spoil the replay."""
    tournament = game.match.tournament
    return _withheld(tournament, "A game") or _preview(
        f"{' vs '.join(matchup.names)}, game {game.number}",
        f"{tournament}, {matchup.title}.",
        f"Watch its {game.rounds} round{pluralize(game.rounds)} of Spit, card by card.",
    )


def of_persons_game(bot: str, speed: str, rounds: int) -> Preview:
    return _preview(
        f"A person vs {bot}",
        f"Speed: {speed}.",
        f"Watch its {rounds} round{pluralize(rounds)} of Spit, card by card.",
    )


def _withheld(tournament: Tournament | None, what: str) -> Preview | None:
    """Even who meets whom tells who has won before."""
    if tournament is None or not _is_public(tournament):
        return PRIVATE
    if tournament.results_held:
        return _preview(f"{what} in {tournament}", _HELD)
    if tournament.own_results_only:
        return _preview(f"{what} in {tournament}", "Each player sees only their own results.")
    return None


def _is_public(tournament: Tournament) -> bool:
    return tournament.is_public and tournament.announced


def _preview(title: str, *sentences: str) -> Preview:
    summary = one_line(" ".join(sentences))
    return Preview(one_line(title), Truncator(summary).chars(_MOST_CHARACTERS))
