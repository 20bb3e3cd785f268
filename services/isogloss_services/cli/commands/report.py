"""Save a result's report as one HTML file, or its figures for a paper."""

from pathlib import Path
from typing import Any, get_args

import click

from isogloss.client.collection import Results
from isogloss.errors import NotFoundError
from isogloss.schemas.base import Schema
from isogloss.schemas.reports import FigureFormat
from isogloss_services.cli.references import reference_argument
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say

_FORMATS = get_args(FigureFormat)


class Written(Schema):
    files: list[Path]


def _pairs(_context: object, _parameter: object, given: tuple[str, ...]) -> dict[str, Any]:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("Write it as NAME=VALUE, such as clusters=5.")
    return dict(pair.split("=", 1) for pair in given)


@click.command()
@reference_argument
@click.option(
    "--output", "-o", type=Path, metavar="FILE", help="The file to write. NAME.html by default."
)
@click.option("--figure", help="Write this figure alone, in the format that --output ends in.")
@click.option("--figures", "folder", type=Path, metavar="FOLDER", help="Write every figure here.")
@click.option(
    "--format",
    "formats",
    type=click.Choice(_FORMATS),
    multiple=True,
    default=["svg", "csv"],
    show_default=True,
    help="A format for --figures. csv and xlsx hold a figure's numbers.",
)
@click.option(
    "--set",
    "options",
    multiple=True,
    callback=_pairs,
    metavar="NAME=VALUE",
    help="An option of this kind of report.",
)
@with_session
def command(
    session: Session,
    reference: tuple[str, str],
    output: Path | None,
    figure: str | None,
    folder: Path | None,
    formats: tuple[str, ...],
    options: dict[str, Any],
) -> None:
    kind, name = reference
    results, files = session.client.results(kind), []
    if output and not figure and output.suffix.lower()[1:] in _FORMATS:
        raise click.UsageError(f"A report is HTML. For a {output.suffix} file, name a --figure.")
    try:
        if figure:
            files.append(results.figure(name, figure, output or f"{figure}.svg", **options))
        elif output or not folder:
            files.append(results.report(name, output or f"{name}.html", **options))
        if folder:
            files += _save_all(results, name, folder, formats, options)
    except NotFoundError as error:
        if error.code != "not_found":  # which is the route's absence, and not the result's
            raise
        raise NotFoundError("no_report", f"There are no reports of {kind}.") from None
    session.show(Written(files=files), _present)


def _present(written: Written) -> None:
    for file in written.files:
        say(f"Wrote {file}.")


def _save_all(
    results: Results, name: str, folder: Path, formats: tuple[str, ...], options: dict[str, Any]
) -> list[Path]:
    figures = [figure.name for figure in results.figures(name, **options)]
    folder.mkdir(parents=True, exist_ok=True)
    return [
        results.figure(name, figure, folder / Path(f"{figure}.{ending}").name, **options)
        for figure in figures
        for ending in formats
    ]
