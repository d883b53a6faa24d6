"""Bots as commands take them: a file's path, or an example bot's name."""

import os
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from engine.botfile import BadBotFile, BotFile, check_file
from engine.examples import EXAMPLES
from engine.limits import Limits


class _BotType(click.ParamType):
    """Refused input exits with status 1, where click's own `fail` would mean wrong usage."""

    name = "bot"

    def convert(
        self, value: str | BotFile, param: click.Parameter | None, ctx: click.Context | None
    ) -> BotFile:
        if isinstance(value, BotFile):
            return value
        if ctx:
            ctx.meta.setdefault(__name__, []).append(value)
        # An example's name always means the example. A file of that name is ./name.
        return EXAMPLES.get(value) or _read(Path(value))

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        names = [CompletionItem(name) for name in EXAMPLES if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


def as_typed(ctx: click.Context) -> list[str]:
    """The command's bots, as the user named them."""
    return list(ctx.meta.get(__name__, []))


def _read(path: Path) -> BotFile:
    limits, shown = Limits(), click.format_filename(path)
    try:
        with path.open("rb") as file:
            bot = BotFile(_name(path), file.read(limits.source_bytes + 1))
        check_file(bot, limits)
    except FileNotFoundError:
        raise click.ClickException(
            f"{shown} is neither a file nor an example bot ({', '.join(EXAMPLES)})."
        ) from None
    except OSError as error:
        raise click.ClickException(f"Can't read {shown}: {error.strerror}.") from None
    except BadBotFile as error:
        raise click.ClickException(f"{shown}: {error}") from None
    return bot


def _name(path: Path) -> str:
    stem = os.fsencode(path.stem).decode(errors="replace")
    return "".join(letter if letter.isprintable() else " " for letter in stem).strip() or "bot"


BOT = _BotType()
