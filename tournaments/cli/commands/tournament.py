"""`spit tournament`: an organizer's commands, on the site of `spit login`."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec

from tournaments.cli.remote.client import SiteError
from tournaments.cli.remote.organizing import filling, plan, playing
from tournaments.cli.remote.organizing.managed import Managed
from tournaments.cli.terminal import command, plain

_file = click.argument("file", type=click.Path(path_type=Path, readable=False))
_slug = click.argument("slug")
_json = click.option(
    "--json", "as_json", is_flag=True, help="Print the result as one JSON document."
)
_wait = click.option("--wait", is_flag=True, help="Return only when it has finished.")
_guesses = click.option(
    "--accept-guesses", is_flag=True, help="Import the roster even where it is unsure who is meant."
)
_refusals = click.option(
    "--despite-refusals",
    is_flag=True,
    help="If some of the class's files are refused, enter the rest.",
)
_STATES = {"draft": "a draft", "open": "open for entries", "closed": "closed to entries"}
#: The site's refusals of what a file says.
_IN_THE_FILE = (400, 409)


@click.group()
def tournament() -> None:
    """Run a tournament on the site of `spit login` or SPIT_URL, as its organizer.

    SLUG is the end of its page's address, or all of it.
    """


@tournament.command()
@_file
@_guesses
@_refusals
@_json
def create(file: Path, as_json: bool, **choices: bool) -> None:
    """Create a draft from a TOML file, with the roster and bots that it names."""
    wanted = plan.read(file)
    with _blaming(file):
        cup = Managed.create(wanted.fields)
    try:
        _fill(cup, wanted, file, as_json, choices)
    except click.ClickException as error:
        again = command("tournament", "update", cup.page, file)
        advice = f"The draft exists, without the rest. Mend that, then: {again}"
        raise click.ClickException(f"{error.message}\n{advice}") from None
    _tell(cup, as_json)


@tournament.command()
@_slug
@_file
@_guesses
@_refusals
@_json
def update(slug: str, file: Path, as_json: bool, **choices: bool) -> None:
    """Apply a TOML file to a tournament. What the file leaves out stays."""
    wanted, cup = plan.read(file), Managed.find(slug)
    with _blaming(file):
        cup.change(wanted.fields)
    _fill(cup, wanted, file, as_json, choices)
    _tell(cup, as_json)


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except SiteError as error:
        if error.status not in _IN_THE_FILE:
            raise
        shown = plain(click.format_filename(file))
        raise click.ClickException(f"{shown}: {error.message}") from None


def _fill(
    cup: Managed, wanted: plan.Plan, file: Path, as_json: bool, choices: Mapping[str, bool]
) -> None:
    for line in filling.fill(cup, wanted, file.parent, **choices):
        click.echo(plain(line), err=as_json)
    cup.refresh()


def _tell(cup: Managed, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(cup.facts) | {"page": cup.page}))
    else:
        state = _STATES.get(cup.facts.status, cup.facts.status)
        click.echo(plain(f"{cup.facts.name} is {state}: {cup.page}"))
        if cup.facts.results_held:
            click.echo(
                f"Its results are held back until: {command('tournament', 'reveal', cup.page)}"
            )


def _add_step(step: str, summary: str) -> None:
    @tournament.command(step, help=summary)
    @_slug
    @_json
    def take(slug: str, as_json: bool) -> None:
        (cup := Managed.find(slug)).take(step)
        _tell(cup, as_json)


_add_step("open", "Open entries.")
_add_step("close", "Close entries.")
_add_step("freeze", "Fix the entries, before getting a beacon's value.")
_add_step("pause", "Pause play.")
_add_step("resume", "Go on after a pause.")
_add_step("hold", "Hold its results back from all but its organizers.")
_add_step("reveal", "Reveal results that are held back.")


@tournament.command()
@_slug
@click.option("--beacon", default="", metavar="TEXT", help="Its value, if one was announced.")
@click.option("--anyway", is_flag=True, help="Despite unproven bots and running extensions.")
@_wait
@_json
def start(slug: str, beacon: str, anyway: bool, wait: bool, as_json: bool) -> None:
    """Start play, once the uploaded bots have passed their trials."""
    cup = Managed.find(slug)
    if not anyway and cup.facts.status in _STATES:
        playing.require_ready(cup)
    cup.take("start", beacon=beacon)
    if wait:
        playing.wait_for_end(cup)
    _tell(cup, as_json)


@tournament.command()
@_slug
@_wait
@_json
def finish(slug: str, wait: bool, as_json: bool) -> None:
    """End a ladder's season. It finishes once its bots are placed."""
    (cup := Managed.find(slug)).take("finish")
    if wait:
        playing.wait_for_end(cup)
    _tell(cup, as_json)


@tournament.command()
@_slug
@click.option(
    "--out", type=click.Path(path_type=Path), default=".", metavar="DIR", help="[default: here]"
)
@click.option(
    "--format", "kind", type=click.Choice(["csv", "xlsx", "json"]), default="csv", show_default=True
)
@click.option("--no-archive", is_flag=True, help="Only the tables.")
@click.option("--force", is_flag=True, help="Replace the files of an earlier export.")
@_json
def export(slug: str, out: Path, kind: str, no_archive: bool, force: bool, as_json: bool) -> None:
    """Save its gradebook, standings, results and archive."""
    cup = Managed.find(slug)
    tables = [name for name in cup.overview().exports if name.endswith(f".{kind}")]
    files = {name: out / f"{cup.facts.slug}-{name}" for name in tables}
    if not no_archive:
        files["archive/"] = out / f"{cup.facts.slug}.zip"
    if not force and (there := next(filter(os.path.lexists, files.values()), None)):
        raise click.ClickException(
            f"{click.format_filename(there)} exists. Add --force to replace it."
        )
    for route, path in files.items():
        cup.client.save(cup.path(route), path)
        click.echo(click.format_filename(path), err=as_json)
    if cup.facts.status != "finished":
        click.echo(f"{plain(cup.facts.name)} hasn't finished, so these aren't final.", err=True)
    if as_json:
        click.echo(
            json.dumps({"status": cup.facts.status, "files": list(map(str, files.values()))})
        )
