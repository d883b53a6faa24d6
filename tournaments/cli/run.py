import json
from collections.abc import Sequence

import click
from django.db import transaction
from django.utils import timezone

from engine.botfile import BotFile
from engine.seed import from_text
from tournaments.cli import results
from tournaments.cli.bots import BOT
from tournaments.cli.options import games_option
from tournaments.cli.playout import play_out
from tournaments.cli.startup import plain_errors, prepare
from tournaments.cli.supervisor import interrupt_on_signals
from tournaments.formats import FORMATS, MAX_ENTRIES, Options
from tournaments.ledger.settings import Settings
from tournaments.models import Tournament
from tournaments.services import bots, entries, ledger, lifecycle


@click.command()
@click.argument("files", metavar="BOT...", type=BOT, nargs=-1, required=True)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS)),
    default=Settings().format,
    show_default=True,
)
@games_option
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    metavar="N",
    help="Tournament rounds, in a format that leaves them open.",
)
@click.option("--seed", help="Fixes the secret, and so every deal.  [default: random]")
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Worker processes.  [default: one a core]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as one JSON document.")
def run(
    files: Sequence[BotFile],
    format_name: str,
    games: int,
    rounds: int | None,
    seed: str | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Play a whole tournament, and store it in the database.

    Each BOT is a file or an example bot's name. They are seeded in the order given.
    """
    interrupt_on_signals()
    rules = Settings(format_name, Options(rounds=rounds), games, publish_bots=True)
    with plain_errors():
        _check(rules, len(files))
        prepare()
        tournament = _start(files, rules, None if seed is None else from_text(seed))
        play_out(tournament, workers)
        for note in results.forfeit_notes(tournament):
            click.echo(note, err=True)
        if as_json:
            click.echo(json.dumps(results.document(tournament), indent=2))
        else:
            results.print_standings(tournament)


def _check(rules: Settings, entrants: int) -> None:
    """Refuse now what would otherwise be refused only after the slow set-up."""
    if entrants > MAX_ENTRIES:
        raise click.ClickException(f"A tournament holds at most {MAX_ENTRIES:,} entries.")
    rules.check()
    rules.format_for(entrants).check()


@transaction.atomic
def _start(files: Sequence[BotFile], rules: Settings, secret: str | None) -> Tournament:
    name = f"Run {timezone.now():%Y-%m-%d %H:%M}"
    tournament = lifecycle.create_tournament(name, rules, secret=secret)
    with ledger.writing(tournament) as writer:
        for file in files:
            entries.enter_with(writer, bots.store_version(None, file))
    lifecycle.start(tournament)
    return tournament
