"""The texts of a file that is to be judged, a batch at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import call
from typing import NamedTuple

from isogloss import tables
from isogloss.client.batches import batches
from isogloss.errors import InputError
from isogloss.files import FileLike, Source, as_source
from isogloss.schemas.models.requests import TextFileOptions


class TextBatch(NamedTuple):
    rows: Sequence[int]
    """Where each text stands in the file."""
    texts: list[str]
    kept: dict[str, list[str]]
    share: float
    """How much of the file has been read, from 0 to 1."""


def text_batches(
    file: FileLike, options: TextFileOptions, keep: Sequence[str] = ()
) -> Iterator[TextBatch]:
    """Read a table's column of texts, with the columns in `keep`, or the lines of a `.txt`."""
    source, found = as_source(file), False
    for batch in map(call, unparsed_batches(source, options, keep)):
        found = found or bool(batch.texts)
        yield batch
    if not found:
        raise no_text(source)


def no_text(source: Source) -> InputError:
    return InputError("no_text", f"{source.name} holds no texts.")


def unparsed_batches(
    source: Source, options: TextFileOptions, keep: Sequence[str]
) -> Iterator[Callable[[], TextBatch]]:
    """What gives each batch, so that a worker pays little for those that others take."""
    if tables.suffix(source.name) == ".txt" and options.text is None:
        if keep:
            message = f"{source.name} is read as a text a line, so it has no column {keep[0]!r}."
            raise InputError("missing_column", message)
        row, done, size = 1, 0, max(source.path.stat().st_size, 1)
        for texts in batches(tables.read_lines(source, options.encoding)):
            done += sum(map(len, texts))
            yield partial(TextBatch, range(row, row + len(texts)), texts, {}, min(done / size, 1))
            row += len(texts)
        return
    wanted = options.text or "text"
    with tables.open_table(source, options, expect=[wanted], nfc=False) as table:
        column = table.require(wanted, option="`text`")
        kept = {name: table.require(name) for name in keep}

        def finish(parse: "Callable[[], tables.Columns]", share: float) -> TextBatch:
            batch = parse()
            others = {name: batch[found] for name, found in kept.items()}
            return TextBatch(batch.rows, batch[column], others, share)

        for parse in table.unparsed(*dict.fromkeys([column, *kept.values()])):
            yield partial(finish, parse, table.share)
