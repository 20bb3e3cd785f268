"""Look into a stored distance matrix: its areas, a word, or two sites. Or save any map of it."""

from typing import Any

import click

from isogloss.schemas.phonetics.exploring import (
    AreaOptions,
    Areas,
    PairEvidence,
    ViewFileOptions,
    WordForms,
)
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import cell, flag, say, table


@click.command()
@click.argument("matrix")
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    help="Save the map as .svg, .pdf, .png or .geojson, or its numbers as .csv or .xlsx. "
    "With --site and --word, .wav saves a recording.",
)
@flags(ViewFileOptions)
@with_session
def command(session: Session, matrix: str, output: str | None, options: dict[str, Any]) -> None:
    matrices, given = session.client.distance_matrices, set(options)
    if output:
        if not output.lower().endswith(".wav"):
            matrices.save_map(matrix, output, **options)
        elif given == {"site", "word"}:
            matrices.recording(matrix, output, **options)
        else:
            raise click.UsageError("A recording needs --site and --word, and nothing else.")
        if not session.as_json:
            say(f"Wrote {output}.")
    elif given == {"site", "second"}:
        session.show(matrices.alignments(matrix, options["site"], options["second"]), _pair)
    elif given == {"word"}:
        session.show(matrices.word(matrix, options["word"]), _word)
    elif given <= AreaOptions.model_fields.keys():
        session.show(matrices.areas(matrix, **options), _areas)
    else:
        raise click.UsageError(f"{', '.join(map(flag, options))}: that is a map. Give --output.")


def _areas(found: Areas) -> None:
    for area in found.areas:
        say(f"Area {area.area}: {', '.join(area.sites)}")
        if area.forms:
            rows = [(m.word, m.form, f"{m.inside:.0%}", f"{m.outside:.0%}") for m in area.forms]
            table(["Word", "Form", "Inside", "Outside"], rows)
        if area.values:
            table(
                ["Word", "Inside", "Outside"], [(m.word, m.inside, m.outside) for m in area.values]
            )


def _word(found: WordForms) -> None:
    if found.forms:
        columns = range(1, len(found.forms[0].segments or ()) + 1)
        rows = [(form.form, form.sites, *(form.segments or ())) for form in found.forms]
        table(["Form", "Sites", *map(str, columns)], rows)
    table(["Site", found.word], [(site.site, " / ".join(site.forms)) for site in found.sites])


def _pair(found: PairEvidence) -> None:
    rows = [(word.word, *word.sides(), word.distance) for word in found.words]
    table(["Word", found.first, found.second, "Distance"], rows)
    say(f"Distance: {cell(found.distance)}.")
