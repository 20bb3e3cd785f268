"""The texts of a file that is to be judged, a batch at a time."""

from collections.abc import Iterator, Sequence
from itertools import count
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
    for batch in _batches(source, options, keep):
        found = found or bool(batch.texts)
        yield batch
    if not found:
        raise InputError("no_text", f"{source.name} holds no texts.")


def _batches(source: Source, options: TextFileOptions, keep: Sequence[str]) -> Iterator[TextBatch]:
    if tables.suffix(source.name) == ".txt" and options.text is None:
        if keep:
            message = f"{source.name} is read as a text a line, so it has no column {keep[0]!r}."
            raise InputError("missing_column", message)
        numbers, done, size = count(1), 0, max(source.path.stat().st_size, 1)
        for texts in batches(tables.read_lines(source, options.encoding)):
            done += sum(map(len, texts))
            yield TextBatch([next(numbers) for _ in texts], texts, {}, min(done / size, 1))
        return
    wanted = options.text or "text"
    with tables.open_table(source, options, expect=[wanted], nfc=False) as table:
        column = table.require(wanted, option="`text`")
        kept = {name: table.require(name) for name in keep}
        for batch in table.batches(*dict.fromkeys([column, *kept.values()])):
            others = {name: batch[found] for name, found in kept.items()}
            yield TextBatch(batch.rows, batch[column], others, table.share)
