"""Output for people. Users' text is shown as text: it is never markup or a terminal code."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from isogloss.errors import spell
from isogloss.progress import Progress, silent

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RENAMED = {"register_column": "--register", "cost_upload": "a file of costs", "uploads": "FILES"}
_PREFIXES = {
    "reading": "--",
    "cost_reading": "--",
    "coordinate_reading": "--coordinates-",
    "system": "--system-",
}
_STEPS = {"POST /v1/cost-tables": "isogloss costs learn WORDLIST --name NAME"}


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def flag(option: str) -> str:
    """An option as it is typed. An entry of a mapping, such as `prior.pt`, is `--prior pt`."""
    field, _, inner = option.partition(".")
    if inner and field in _PREFIXES:
        return _PREFIXES[field] + inner.replace("_", "-")
    return _RENAMED.get(field, f"--{field.replace('_', '-')} {inner}".strip())


def spelt(message: str) -> str:
    """An error or a note, with flags for its options and commands for its steps."""
    return spell(message, flag, lambda r: _STEPS.get(r, f"isogloss list {r.rpartition('/')[2]}"))


def say(text: str = "") -> None:
    click.echo(printable(text))


def warn(*notes: str) -> None:
    for note in notes:
        click.echo(f"{click.style('Note:', fg='yellow')} {printable(spelt(note))}", err=True)


def cell(value: object) -> str:
    """A value as people read it: three decimals, thousands apart, and a dash for nothing."""
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return printable(str(value))


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Print a table, with its numbers to the right. Nothing is cut off in a narrow window."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    listed = list(rows)
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(columns):
        numeric = any(type(row[index]) in (int, float) for row in listed)
        drawn.add_column(Text(cell(name)), justify="right" if numeric else "left", overflow="fold")
    for row in listed:
        drawn.add_row(*(Text(cell(value)) for value in row))
    console = Console(width=None if sys.stdout.isatty() else 1000)
    if title:
        console.print(Text(printable(title), style="bold"))
    console.print(drawn)
    console.print()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda share, step: bar.update(task, completed=share, description=printable(step))
