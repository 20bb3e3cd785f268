"""Say which variety each text is in."""

from collections.abc import Iterator
from typing import Any

import click

from isogloss.schemas.models import Prediction, PredictOptions
from isogloss.schemas.tables import TableOptions
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("model")
@click.argument("texts", nargs=-1)
@click.option("--input", "file", help="A table with a `text` column, or a .txt with a text a line.")
@flags(PredictOptions)
@flags(TableOptions, "reading")
@with_session
def command(
    session: Session,
    model: str,
    texts: tuple[str, ...],
    file: str | None,
    options: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    if bool(texts) == bool(file):
        raise click.UsageError("Give texts as arguments, or a file with --input.")
    given = _read(file, TableOptions(**reading)) if file else texts
    for prediction in session.client.models.stream(model, given, **options):
        session.show(prediction, _present)


def _read(file: str, options: TableOptions) -> Iterator[str]:
    if tables.suffix(file) == ".txt":
        yield from tables.read_lines(file, options.encoding)
        return
    with tables.open_table(file, options, expect=["text"], nfc=False) as table:
        column = table.require("text")
        for batch in table.batches(column):
            yield from batch[column]


def _present(prediction: Prediction) -> None:
    if prediction.variety is None:
        say(f"declined: {prediction.reason}")
    else:
        candidates = ", ".join(prediction.candidates)
        say(f"{prediction.variety}  {prediction.probability:.3f}  (candidates: {candidates})")
