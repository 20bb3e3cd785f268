"""Align two transcriptions, an older and a newer one with the standard, or all of one word."""

from contextlib import ExitStack
from typing import Any

import click
import orjson

from isogloss.client.resources.atlases import cost_input
from isogloss.schemas.phonetics.alignment_requests import AlignRequest
from isogloss.schemas.phonetics.alignments import Alignment, MultipleAlignment
from isogloss.schemas.phonetics.triples import TripleAlignment
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say, table, warn
from isogloss_services.cli.wordlists import cost_file_flags


@click.command()
@click.argument("forms", nargs=-1, metavar="A B [STANDARD]")
@click.option("--input", "file", help="Align each row of a table of two or three columns.")
@click.option("--multiple", is_flag=True, help="Align any number of forms of one word in a table.")
@click.option(
    "--costs",
    help="`unit`, `phonetic`, a stored cost table or a file.  [default: unit, or with --multiple "
    "phonetic]",
)
@cost_file_flags
@flags(AlignRequest, skip=["inputs", "costs"])
@with_session
def command(
    session: Session,
    forms: tuple[str, ...],
    file: str | None,
    multiple: bool,
    costs: str | None,
    cost_reading: dict[str, Any],
    options: dict[str, Any],
) -> None:
    if multiple and (file or not forms):
        raise click.UsageError("--multiple takes the forms themselves, and no --input.")
    if not multiple and len(forms) not in ((0,) if file else (2, 3)):
        raise click.UsageError("Give two forms, three forms, --multiple or --input.")
    inputs = _rows(file) if file else [list(forms)]
    fields, cost_file = cost_input(costs) if costs else ({}, None)
    with ExitStack() as cleanup:
        if cost_file:
            tables = session.client.cost_tables
            fields = {"costs": session.finish(tables.create(cost_file, **cost_reading)).id}
            cleanup.callback(tables.delete, fields["costs"])
        if multiple:
            many = session.client.alignments.align_many(*forms, **fields, **options)
            session.show(many, _present_many)
            return
        answer = session.client.alignments.align_all(inputs, **fields, **options)
    for alignment in answer.alignments:
        if session.as_json:
            click.echo(
                orjson.dumps(alignment.model_dump() | ({} if file else {"notes": answer.notes}))
            )
        else:
            _present(alignment)
    if file or not session.as_json:
        warn(*answer.notes)


def _rows(file: str) -> list[list[str]]:
    from isogloss.tables import open_table

    with open_table(file) as rows:
        if len(rows.columns) not in (2, 3):
            raise click.UsageError("--input needs a header row, and two or three columns.")
        return [row for _, row in rows]


def _present_many(found: MultipleAlignment) -> None:
    rows = [[form, *row] for form, row in zip(found.forms, found.rows, strict=True)]
    table(["", *map(str, range(1, len(rows[0])))], rows)
    warn(*found.notes)


def _present(found: Alignment | TripleAlignment) -> None:
    columns = [column.model_dump() for column in found.columns]
    sides = [side for side in columns[0] if side != "operation"]
    rows = [[side, *(_shown(column[side]) for column in columns)] for side in sides]
    table(["", *map(str, range(1, len(columns) + 1))], rows)
    result = f"Cost {found.cost:g} in {found.length} columns: "
    if isinstance(found, Alignment):
        say(f"{result}distance {found.distance:.3f}.")
    else:
        say(
            f"{result}convergence {found.convergence:.3f}, divergence {found.divergence:.3f}, "
            f"neutral change {found.neutral:.3f}."
        )


def _shown(value: str | float | None) -> str | None:
    return f"{value:.3g}" if isinstance(value, float) else value
