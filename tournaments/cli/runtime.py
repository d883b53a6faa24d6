"""The sandbox's runtime, for commands that play games."""

import click
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from engine.sandbox import Runtime, SandboxError


def load_runtime() -> Runtime:
    """The local runtime. If it has to be built first, progress shows on standard error."""
    console = Console(stderr=True)
    columns = SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn()
    progress = Progress(*columns, console=console, transient=True)
    task = progress.add_task("")

    def show(step: str) -> None:
        text = f"{step}, once only"
        if console.is_terminal:
            progress.update(task, description=text)
            progress.start()
        else:
            click.echo(text, err=True)

    try:
        return Runtime.local(show)
    except SandboxError as error:
        raise click.ClickException(str(error)) from error
    finally:
        if progress.live.is_started:
            progress.stop()
