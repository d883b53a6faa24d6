"""`spit download`: a player's own games, as logs."""

import json
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress, SpinnerColumn

from tournaments.archive.wording import count
from tournaments.cli.remote.client import SiteError
from tournaments.cli.remote.own_games import OwnGame, OwnGames
from tournaments.cli.remote.sites import Sites
from tournaments.cli.remote.tournament import RemoteTournament
from tournaments.cli.terminal import command, plain

#: Enough to hide a distant site's delay, and too few to crowd out its other visitors.
_AT_ONCE = 4
_AGAIN = "Run the command again to go on from there."


@click.command()
@click.option("--tournament", metavar="SLUG", help="Only its games: a slug, or the page's address.")
@click.option("--bot", metavar="NAME", help="Only the games of this bot of yours.")
@click.option("--lost", is_flag=True, help="Only the games that you lost.")
@click.option(
    "--limit", type=click.IntRange(1, 10**9), metavar="N", help="Only N, from the newest matches."
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="spit-games",
    show_default=True,
    metavar="DIR",
    help="Where the logs go, in a folder for each match.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON document.")
def download(
    tournament: str | None, bot: str | None, lost: bool, limit: int | None, out: Path, as_json: bool
) -> None:
    """Fetch your bots' games from the site of `spit login`, or of SPIT_URL.

    Logs that are there already aren't fetched again. `spit watch` and `spit verify` take each.
    """
    sites = Sites()
    target = RemoteTournament.find(tournament, sites) if tournament else None
    origin = target.client.origin if target else sites.current_origin()
    client, slug = sites.logged_in(origin), target.facts.slug if target else None
    own = OwnGames(client, sites.username(origin), out, slug, bot, lost)
    games = _gather(own, limit)
    new = sum(game.wanted is not None for game in games)
    held = [each for each in ([target.facts] if target else own.held_back()) if each.results_held]
    for each in held:
        note = "has its results held back. Players get its games once they are revealed."
        click.echo(f"{plain(each.name)} {note}", err=True)
    if as_json:
        files = [str(game.path) for game in games]
        click.echo(json.dumps({"site": origin, "games": len(games), "new": new, "files": files}))
    elif games:
        folder = click.format_filename(out)
        click.echo(f"{count(len(games), 'game')} in {folder}, {new:,} of them new.")
        click.echo(f"To see one: {command('watch', games[0].path)}")
    elif not held:
        such = "such " if tournament or bot or lost else ""
        click.echo(f"You have no {such}games on {origin}.")


def _gather(own: OwnGames, limit: int | None) -> list[OwnGame]:
    games: list[OwnGame] = []
    console = Console(stderr=True)
    columns = SpinnerColumn(), "Downloading: {task.completed:,} games"
    try:
        with Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        ) as progress:
            task = progress.add_task("")
            for game in _saved(own, limit):
                games.append(game)
                progress.advance(task)
    except SiteError as error:
        if not games:
            raise
        stop = f"It stopped after {count(len(games), 'game')}. {_AGAIN}"
        raise click.ClickException(f"{error.message}\n{stop}") from None
    except OSError as error:
        folder = click.format_filename(own.folder)
        raise click.ClickException(f"Can't write the logs to {folder}: {error.strerror}.") from None
    return games


def _saved(own: OwnGames, limit: int | None) -> Iterator[OwnGame]:
    def save(game: OwnGame) -> OwnGame:
        if game.wanted:
            own.save(game.path, game.wanted)
        return game

    begun: deque[Future[OwnGame]] = deque()
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        for game in islice(own.find(), limit):
            begun.append(threads.submit(save, game))
            if len(begun) == _AT_ONCE:
                yield begun.popleft().result()
        yield from (future.result() for future in begun)
