"""Count words per country and language, and build a corpus for each language.

FILES are WARC or WET files, or tables with a column `text` and either `url`, `country`, or `lat`
and `lon`.
"""

import shlex
from collections import Counter
from pathlib import Path
from typing import Any

import click

from isogloss.errors import InputError
from isogloss.schemas.text.map_requests import StoredLanguageMap
from isogloss.schemas.text.mapping import MapOptions, PostOptions
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table, warn

_ROWS = 30


@click.command(cls=Sectioned)
@click.argument("files", nargs=-1)
@name_option
@click.option("--inbox", multiple=True, help="A file or folder in the store's inbox to map.")
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also save each corpus in this folder, as LANGUAGE.jsonl.",
)
@flags(MapOptions)
@flags(PostOptions, "reading")
@with_job_session
def command(
    session: Session,
    files: tuple[str, ...],
    output: Path | None,
    options: dict[str, Any],
    **rest: Any,
) -> None:
    if output:
        if session.no_wait or options.get("corpora") is False:
            raise click.UsageError("--output goes with neither --no-wait nor --no-corpora.")
        _prepare(output, files)
    maps = session.client.language_maps
    found = session.wait(maps.create(*files, **options, **rest))
    if output:
        for language in (corpus.language for corpus in found.corpora):
            maps.download_corpus(found.id, language, output / found.corpus_filename(language))
    session.show(found, _present)


def _prepare(output: Path, files: tuple[str, ...]) -> None:
    """Make the folder. A corpus could replace a file that is being mapped, such as `en.jsonl`."""
    for path in map(Path, files):
        if output.resolve() in (path.resolve(), path.resolve().parent) and (
            path.is_dir() or (path.suffix == ".jsonl" and len(path.stem) <= 3)
        ):
            raise click.UsageError(f"--output could overwrite {path}. Choose another folder.")
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"{str(output)!r} cannot be made: {error.strerror}."
        raise InputError("unwritable_file", message) from error


def _present(found: StoredLanguageMap) -> None:
    say(f"Kept {found.texts:,} of {found.records:,} texts, with {found.words:,} words.")
    say()
    if found.countries:
        more = len(found.countries) - _ROWS
        table(
            ["Country", "", "Language", "Words", "Texts", "In use", "Variety"],
            [
                (r.country, r.country_name, r.language, r.words, r.texts, r.in_use, r.variety)
                for r in found.countries[:_ROWS]
            ],
            f"The largest {_ROWS}; --json lists {more:,} more" if more > 0 else "",
        )
        table(
            ["Region", "% of words", "% of people"],
            [
                (r.region, 100 * r.word_share, 100 * r.population_share)
                for r in found.regions
                if r.words
            ],
        )
    if found.dropped:
        table(["Dropped", "Texts", "Most in"], _dropped(found))
    warn(*found.warnings)
    say(f"Stored the language map {found.name or found.id}.")
    for corpus in [corpus for corpus in found.corpora if corpus.corpus][:7]:
        held = "chosen varieties" if corpus.chosen else "countries (too little text to choose)"
        say(
            f"To train on {corpus.language} in {len(corpus.varieties)} {held}: "
            f"isogloss train --corpus {shlex.quote(str(corpus.name or corpus.corpus))}"
        )


def _dropped(found: StoredLanguageMap) -> list[tuple[str, int, list[str]]]:
    totals = Counter[str]()
    for row in found.dropped:
        totals[row.reason] += row.texts
    return [
        (reason, total, [r.country for r in found.dropped if r.reason == reason and r.country][:5])
        for reason, total in totals.most_common()
    ]
