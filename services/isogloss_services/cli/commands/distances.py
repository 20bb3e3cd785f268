"""Measure the distance between every two sites, from transcriptions or other data.

WORDLIST is a Gabmap table, a long table, a workbook, a CLDF folder, a ready matrix, a folder or
zip of recordings, or a stored word list.
"""

from typing import Any

import click

from isogloss.client.formats import format_of
from isogloss.schemas.phonetics.atlases import DistanceOptions, StoredMatrix
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table, warn
from isogloss_services.cli.wordlists import (
    coordinate_flags,
    cost_file_flags,
    costs_option,
    reading_flags,
    say_roles,
    wordlist_input,
)


@click.command(cls=Sectioned)
@click.argument("wordlist")
@name_option
@click.option("--output", "-o", help="Write the matrix: .csv, .tsv, .xlsx, or .l04 for RuG/L04.")
@costs_option("`unit`, `phonetic`, `pmi` to learn them, a stored cost table or a file.")
@cost_file_flags
@flags(DistanceOptions)
@reading_flags
@coordinate_flags
@with_job_session
def command(
    session: Session, wordlist: str, output: str | None, options: dict[str, Any], **rest: Any
) -> None:
    if output:
        format_of(output, "l04")
    files, stored = wordlist_input(wordlist)
    matrices = session.client.distance_matrices
    matrix = session.wait(matrices.create(*files, **stored, **options, **rest))
    if output:
        matrices.download(matrix.id, output)
    session.show(matrix, lambda found: _present(found, output))


def _present(matrix: StoredMatrix, output: str | None) -> None:
    words = matrix.words_per_pair
    rows = [
        ("Sites", len(matrix.sites)),
        ("Words", matrix.words),
        ("Forms", matrix.forms),
        ("Gaps", matrix.gaps),
        ("Words behind a pair", f"{words.least:,} to {words.most:,}"),
        ("Mean distance", matrix.mean_distance),
        ("Cronbach's alpha", matrix.cronbach_alpha),
        ("Local incoherence", matrix.local_incoherence),
    ]
    say_roles(matrix)
    table([matrix.file, ""], rows[:1] + rows[5::2] if matrix.data_kind == "matrix" else rows)
    warn(*matrix.notes)
    written = f", and wrote {output}" if output else ""
    say(f"Stored the distance matrix {matrix.name or matrix.id}{written}.")
