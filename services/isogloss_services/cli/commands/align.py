"""Align two transcriptions, or an older and a newer one with the standard."""

from contextlib import ExitStack
from typing import Any

import click
import orjson

from isogloss.client.resources.atlases import cost_input
from isogloss.schemas.phonetics.alignment_requests import AlignRequest
from isogloss.schemas.phonetics.alignments import Alignment
from isogloss.schemas.phonetics.triples import TripleAlignment
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say, table, warn
from isogloss_services.cli.wordlists import cost_file_flags, costs_option


@click.command()
@click.argument("forms", nargs=-1, metavar="A B [STANDARD]")
@click.option("--input", "file", help="Align each row of a table of two or three columns.")
@costs_option("`unit`, a stored cost table or a file.")
@cost_file_flags
@flags(AlignRequest, skip=["inputs", "costs"])
@with_session
def command(
    session: Session,
    forms: tuple[str, ...],
    file: str | None,
    costs: str,
    cost_reading: dict[str, Any],
    options: dict[str, Any],
) -> None:
    if len(forms) not in ((0,) if file else (2, 3)):
        raise click.UsageError("Give two forms, three forms, or --input.")
    inputs = _rows(file) if file else [list(forms)]
    fields, cost_file = cost_input(costs)
    with ExitStack() as cleanup:
        if cost_file:
            tables = session.client.cost_tables
            fields = {"costs": session.finish(tables.create(cost_file, **cost_reading)).id}
            cleanup.callback(tables.delete, fields["costs"])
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
