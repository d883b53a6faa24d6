"""`spit verify`. It prints plain text, not rich's markup, since a log's words are a stranger's."""

import json
import re
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from engine.events import GameEnded, GameStarted
from engine.failure import Failure, printable
from engine.verifier import MAX_LOG_BYTES, Verdict, verify_log
from tournaments.cli.fetch import Unreadable, fetch


def _public_key(ctx: click.Context, param: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    if not re.fullmatch("[0-9a-fA-F]{64}", text.strip()):
        raise click.BadParameter("a public key is 64 hex digits.")
    return text.strip()


@click.command()
@click.argument("source", metavar="FILE_OR_URL")
@click.option("--key", metavar="HEX", callback=_public_key, help="Require a seal by this key.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
def verify(source: str, key: str | None, as_json: bool) -> None:
    """Check a game log: its hash chain, its seal, the deal, and every play and landing time.

    Exits with 0 if the log is valid, and with 1 if it isn't or can't be read.
    """
    verdict = _check(source, key)
    click.echo(json.dumps(_document(verdict)) if as_json else "\n".join(_report(source, verdict)))
    if not verdict.valid:
        raise SystemExit(1)


def _check(source: str, key: str | None) -> Verdict:
    try:
        return verify_log(fetch(source, MAX_LOG_BYTES), key)
    except Unreadable as error:
        return Verdict([], None, failure=Failure("unreadable", printable(str(error), 400)))


def _document(verdict: Verdict) -> dict[str, Any]:
    summary = {"valid": verdict.valid, "events": len(verdict.events), "head": verdict.head}
    if failure := verdict.failure:
        return summary | {"error": str(failure), "failure": msgspec.to_builtins(failure)}
    start, ending = _outline(verdict)
    return summary | {
        "bots": msgspec.to_builtins(start.bots),
        "winner": ending.winner,
        "reason": ending.reason,
        "fault": ending.fault,
        "sealed": verdict.seal is not None,
        "key": verdict.seal.key if verdict.seal else None,
        "key_checked": verdict.key_checked,
        "proved": verdict.proved,
        "not_proved": verdict.not_proved,
    }


def _report(source: str, verdict: Verdict) -> Iterator[str]:
    name = printable(source, 400)
    if verdict.failure:
        yield f"{click.style('Not valid', fg='red', bold=True)}: {name}"
        yield f"  {verdict.failure}"
        return
    yield f"{click.style('Valid', fg='green', bold=True)}: {name}"
    yield f"  {_result(*_outline(verdict))}"
    yield f"  {len(verdict.events)} events, head {verdict.head}"
    for title, claims in ("Proved", verdict.proved), ("Not proved", verdict.not_proved):
        yield f"{title}:"
        yield from (f"  - {claim}" for claim in claims)


def _outline(verdict: Verdict) -> tuple[GameStarted, GameEnded]:
    assert verdict.start is not None
    assert verdict.ending is not None
    return verdict.start, verdict.ending


def _result(start: GameStarted, ending: GameEnded) -> str:
    names = [f"{printable(bot.name)} (seat {seat})" for seat, bot in enumerate(start.bots)]
    if ending.winner is None:
        return f"{names[0]} and {names[1]} drew at the round limit."
    how = {
        "no_cards": "",
        "round_limit": " at the round limit",
        "forfeit": f" by forfeit ({ending.fault})",
    }[ending.reason]
    return f"{names[ending.winner]} beat {names[1 - ending.winner]}{how}."
