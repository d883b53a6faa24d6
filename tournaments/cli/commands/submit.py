"""`spit submit`: from a file to an entry."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import msgspec

from engine.botfile import BotFile
from engine.limits import Limits
from tournaments.cli.local.bots import read_bot
from tournaments.cli.remote import entering, place, verdict
from tournaments.cli.remote.client import Client, SiteError
from tournaments.cli.remote.documents import Version
from tournaments.cli.remote.sites import Sites
from tournaments.cli.remote.tournament import RemoteTournament
from tournaments.cli.terminal import plain

_ACTIONS = {"entered": "Entered in", "swapped": "Swapped into", "unchanged": "Already in"}
_NAME_WARNING = (
    "The bot is named {}, after its file. Once it plays, that name is public for good,\n"
    "even if you delete your account. If it shows who you are, stop and give --name."
)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--tournament", metavar="SLUG", help="Enter it here: a slug, or the page's address.")
@click.option("--name", help="The bot's name, which is public for good.  [default: the file's]")
@click.option("--entry", type=click.IntRange(1), metavar="N", help="The entry that it replaces.")
@click.option(
    "--receipts",
    type=click.Path(path_type=Path),
    default=".",
    metavar="DIR",
    help="Where the receipt is saved.  [default: here, but never in the bot's folder]",
)
@click.option(
    "--timeout",
    type=click.IntRange(0),
    default=600,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for the verdict, and then for a place on a ladder.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON document.")
def submit(as_json: bool, **options: Any) -> None:
    """Upload FILE to the site of `spit login` or SPIT_URL, and wait for its verdict.

    It is a .py or .wasm file, or a folder or zip with bot.py in it.
    With --tournament, a ready bot is entered, or takes the place of your earlier entry.
    On a ladder, its first place is shown.
    """
    if options["entry"] and not options["tournament"]:
        raise click.UsageError("--entry needs --tournament.")
    outcome = _Outcome(as_json)
    try:
        _submit(outcome, **options)
    except click.ClickException as error:
        outcome.document["error"] = error.message
        raise
    finally:
        if as_json:
            click.echo(json.dumps(outcome.document))


class _Outcome:
    """What has been done so far. It is told even if a later step fails."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.document: dict[str, Any] = dict.fromkeys(["status", "error", "version", "entry"])

    def note(self, version: Version) -> None:
        self.document |= {"status": version.status, "error": version.error}
        self.document["version"] = msgspec.to_builtins(version)

    def say(self, text: str) -> None:
        click.echo(text, err=self._as_json)


def _submit(
    outcome: _Outcome,
    file: Path,
    tournament: str | None,
    name: str | None,
    entry: int | None,
    receipts: Path,
    timeout: int,
) -> None:
    bot, sites = read_bot(file, compiling=False), Sites()
    target = RemoteTournament.find(tournament, sites) if tournament else None
    origin = target.client.origin if target else sites.current_origin()
    client = sites.logged_in(origin)
    if not name:
        click.echo(_NAME_WARNING.format(plain(bot.name)), err=True)
    version = _try_out(outcome, client, replace(bot, name=name or bot.name), timeout)
    outcome.say("\n".join(verdict.describe(version, click.format_filename(file))))
    if version.status != "ready":
        if not (target and _may_excuse(target.facts.settings.limits, version)):
            raise SystemExit(1)
        outcome.say("This tournament allows more than a trial does, so it may still be entered.")
    if target:
        placed = entering.place(target, sites.username(origin), version, entry)
        _conclude(outcome, target, placed, version, _outside(file, receipts))
        if target.facts.season and target.facts.results_held:
            outcome.document["entry"]["rank"] = None
            outcome.say("Its place is held back until the organizers reveal the results.")
        elif target.facts.season:
            rank = place.wait_for_place(target, placed.entry.number, timeout)
            outcome.document["entry"]["rank"] = msgspec.to_builtins(rank)
            outcome.say(place.describe(rank))
    else:
        outcome.say("To enter it, add --tournament SLUG.")


def _outside(bot: Path, receipts: Path) -> Path:
    """In a bot's own folder, a receipt would become part of the bot and change its hash."""
    return bot.resolve().parent if receipts.resolve() == bot.resolve() else receipts


def _may_excuse(limits: Limits, version: Version) -> bool:
    """The site decides whether it is the limit that the bot passed."""
    names = "load_fuel", "decision_fuel", "memory_bytes"
    is_raised = any(getattr(limits, name) > getattr(Limits(), name) for name in names)
    return is_raised and "more than the limit" in (version.error or "")


def _try_out(outcome: _Outcome, client: Client, bot: BotFile, timeout: int) -> Version:
    outcome.note(version := client.upload(bot, Version))
    click.echo(f"Uploaded {plain(version.name)} v{version.number} to {client.origin}", err=True)
    outcome.note(version := verdict.wait_for_verdict(client, version, timeout))
    if version.sha256 != bot.id.sha256:
        raise SiteError("The site's verdict is for another file.")
    return version


def _conclude(
    outcome: _Outcome,
    target: RemoteTournament,
    placed: entering.Placed,
    version: Version,
    receipts: Path,
) -> None:
    slug, number = target.facts.slug, placed.entry.number
    entry = {"tournament": slug, "number": number, "action": placed.action, "receipt": None}
    outcome.document["entry"] = entry
    outcome.say(f"{_ACTIONS[placed.action]} {plain(target.facts.name)}, as entry {number}.")
    outcome.say(f"Follow it at {target.client.origin}/tournaments/{slug}/")
    entry["receipt"] = str(path := entering.save_receipt(placed.entry, slug, version, receipts))
    outcome.say(f"Keep {click.format_filename(path)}: it proves what you entered.")
