"""What `spit verify` reports, for people and for scripts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, get_args

import click
import msgspec
from msgspec.structs import replace

from engine import params
from engine.chain.failure import Failure, NewerFailure, printable
from engine.events import GameEnded, GameStarted
from engine.verifier import Verdict
from tournaments.archive import statements
from tournaments.archive.check import Findings, Request
from tournaments.archive.history import History
from tournaments.archive.promises import OlderFailure
from tournaments.archive.rerun import Outcome, Rerun
from tournaments.archive.statements import Statement
from tournaments.archive.wording import count
from tournaments.ledger import events as e
from tournaments.ledger.state import State

_PLACES_SHOWN = 10
_PHASES = {"entering": "not started", "frozen": "entries frozen", "running": "NOT FINISHED"}
_UPGRADE = "Nothing is proved. Upgrade and check again, and don't rely on it until that passes."
_DOWNLOAD_AGAIN = (
    "  That is usual if you downloaded the archive first. Download it again, and check the new "
    "file with the same receipt.",
    "  Until that passes, nothing is proved. If the new one stops early too, it was cut short, or "
    "the receipt is another tournament's.",
)


class Report(NamedTuple):
    document: dict[str, Any]
    #: What follows the first line. All of it is safe to print.
    lines: list[str]

    def text(self, source: str) -> str:
        first = f"{headline(self.document)}: {printable(source, 400)}"
        return "\n".join([first, *self.lines])


def headline(document: dict[str, Any]) -> str:
    if document.get("needs_newer_release"):
        return click.style("Needs a newer release", fg="yellow", bold=True)
    if document.get("older_than_receipt"):
        return click.style("Older than the receipt", fg="yellow", bold=True)
    word, color = ("Valid", "green") if document["valid"] else ("Not valid", "red")
    return click.style(word, fg=color, bold=True)


def of_failure(failure: Failure, events: int = 0, head: str | None = None) -> Report:
    document = {"valid": False, "events": events, "head": head, "error": str(failure)}
    document["failure"] = msgspec.to_builtins(failure)
    if isinstance(failure, NewerFailure):
        return Report(document | {"needs_newer_release": True}, [f"  {failure}", f"  {_UPGRADE}"])
    if isinstance(failure, OlderFailure):
        return Report(document | {"older_than_receipt": True}, [f"  {failure}", *_DOWNLOAD_AGAIN])
    return Report(document, [f"  {failure}"])


def of_log(verdict: Verdict, reruns: Counter[Rerun] | None = None) -> Report:
    if verdict.failure:
        return of_failure(verdict.failure, len(verdict.events), verdict.head)
    start, ending = verdict.start, verdict.ending
    assert start
    assert ending
    shown, doubts = _split(statements.about_reruns(reruns or Counter(), {}))
    document = {
        "valid": True,
        "events": len(verdict.events),
        "head": verdict.head,
        "bots": msgspec.to_builtins(start.bots),
        "winner": ending.winner,
        "reason": ending.reason,
        "fault": ending.fault,
        "sealed": verdict.seal is not None,
        "key": verdict.seal.key if verdict.seal else None,
        "key_checked": verdict.key_checked,
        "rerun": _reruns(reruns) if reruns else None,
        "proved": verdict.proved + shown,
        "not_proved": verdict.left_open(doubts if reruns else None),
    }
    outline = f"  {_result(start, ending)}", f"  {len(verdict.events)} events, head {verdict.head}"
    if params.LOG_FIELD in start.extra:
        document[params.LOG_FIELD] = start.extra[params.LOG_FIELD]
    tuned = [f"  {line}" for line in about_params(start)]
    return Report(document, [*outline, *tuned, *_conclusions(document)])


def about_params(start: GameStarted) -> list[str]:
    """That a bot wasn't playing as it would on a site."""
    try:
        seats = enumerate(zip(start.bots, params.logged(start), strict=True))
    except params.BadParams:
        return ["The log says that a bot was given parameters, but they can't be read."]
    return [
        f"{printable(bot.name)} (seat {seat}) was given {printable(params.as_text(given), 400)}"
        for seat, (bot, given) in seats
        if given
    ]


def _result(start: GameStarted, ending: GameEnded) -> str:
    names = [f"{printable(bot.name)} (seat {seat})" for seat, bot in enumerate(start.bots)]
    if ending.reason == "stopped":
        return f"The game of {names[0]} and {names[1]} was stopped, with no winner."
    if ending.winner is None:
        return f"{names[0]} and {names[1]} drew at the round limit."
    how = {
        "no_cards": "",
        "round_limit": " at the round limit",
        "forfeit": f" by forfeit ({ending.fault})",
        "resigned": ", who resigned",
        "abandoned": ", who left the game",
    }[ending.reason]
    return f"{names[ending.winner]} beat {names[1 - ending.winner]}{how}."


def of_archive(findings: Findings, request: Request) -> Report:
    history, state = findings.history, findings.history.state
    proved, not_proved = _split(statements.about_tournament(findings, request))
    scores = _against_baselines(history)
    document = {
        "valid": True,
        "events": history.events,
        "head": history.head,
        "name": state.name,
        "commitment": state.commitment,
        "status": state.phase,
        "games": findings.games,
        **({} if request.part.is_whole else {"games_unchecked": history.games - findings.games}),
        "forfeits": findings.forfeits,
        "seeds_proved": history.root_seed is not None,
        "beacon": state.beacon or None,
        "keys": sorted(history.keys),
        "key_checked": bool(request.keys),
        "receipts": len(request.receipts),
        "rerun": _reruns(findings.reruns) if request.rerunner else None,
        "standings": [
            {"place": row.place, "seed": row.seed, "name": state.bot_of(row.seed).name}
            | ({"baselines": scores[row.seed]} if state.settings.is_gauntlet else {})
            for row in history.standings
        ],
        "rulings": [msgspec.json.decode(e.to_body(ruling)) for ruling in history.rulings],
        "proved": proved,
        "not_proved": not_proved,
    }
    return Report(document, [*_outline(history), *_rulings(history), *_conclusions(document)])


def _against_baselines(history: History) -> dict[int, list[dict[str, Any]]]:
    """By seed, from a gauntlet's closed matches."""
    state, found = history.state, defaultdict(list)
    for key, (wins, games) in history.scores.items():
        seed, baseline = state.progress.matches[key].pairing.entrants
        if baseline not in state.progress.exits:
            name, pass_mark = (
                state.bot_of(baseline).name,
                state.pass_marks.get(state.seeding[baseline - 1]),
            )
            found[seed].append({"name": name, "wins": wins, "games": games, "pass_mark": pass_mark})
    return found


def _reruns(reruns: Counter[Rerun]) -> dict[str, int]:
    games: dict[str, int] = dict.fromkeys(get_args(Outcome), 0)
    for rerun, number in reruns.items():
        games[rerun.outcome] += number
    return games


def _outline(history: History) -> Iterator[str]:
    state = history.state
    size = f"{len(state.entries):,} entered, {count(history.games, 'game')}"
    phase = _PHASES.get(state.phase, state.phase)
    yield f"  {printable(state.name, 120)} ({phase}): {state.settings.format}, {size}"
    yield f"  {count(history.events, 'event')}, head {history.head}"
    if history.standings:
        yield "Standings:" if state.phase == "finished" else "Standings so far:"
    scores = _against_baselines(history)
    for row in history.standings[:_PLACES_SHOWN]:
        won = (f"{x['wins']}/{x['games']} v {printable(x['name'])}" for x in scores[row.seed])
        yield ", ".join([f"  {row.place}. {_entrant(state, row.seed)}", *won])
    if (more := len(history.standings) - _PLACES_SHOWN) > 0:
        yield f"  ... and {more:,} more"


def _entrant(state: State, seed: int) -> str:
    return f"{printable(state.bot_of(seed).name)} (seed {seed})"


def _rulings(history: History) -> Iterator[str]:
    yield "Rulings:" if history.rulings else "Rulings: none"
    for seq, _, event in history.rulings:
        reason = printable(getattr(event, "reason", ""), 1000)
        yield _item(f'Event {seq}: {_ruled(history.state, event)}: "{reason}"')


def _ruled(state: State, event: e.Event) -> str:
    match event:
        case e.EntrantWithdrawn():
            return f"{_entrant(state, event.seed)} was withdrawn"
        case e.EntrantDisqualified():
            return f"{_entrant(state, event.seed)} was disqualified"
        case e.MatchOverruled() if event.voids:
            return f"{_ruled(state, replace(event, voids=None))}, voiding {', '.join(event.voids)}"
        case e.MatchOverruled() if event.winner:
            return f"{event.match} was awarded to {_entrant(state, event.winner)}"
        case e.MatchOverruled():
            return f"{event.match} was declared drawn"
        case e.EntryRemoved():
            return f"entry {event.entry} was removed"
        case e.TournamentCancelled():
            return "the tournament was cancelled"
    return e.type_of(event).replace("_", " ")


def _split(said: Iterable[Statement]) -> tuple[list[str], list[str]]:
    said = list(said)
    return [text for holds, text in said if holds], [text for holds, text in said if not holds]


def _conclusions(document: dict[str, Any]) -> Iterator[str]:
    for title, key in ("Proved", "proved"), ("Not proved", "not_proved"):
        yield f"{title}:"
        yield from map(_item, document[key])


def _item(text: str) -> str:
    return f"  - {text}"
