"""An open table, whatever its format."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import TYPE_CHECKING, TypeVar

from isogloss import limits
from isogloss.errors import InputError
from isogloss.progress import Progress, silent
from isogloss.schemas.tables import TableOptions, TablePreview
from isogloss.tables.cells import unguard
from isogloss.tables.decoding import Stream
from isogloss.tables.labels import column_key

if TYPE_CHECKING:
    from isogloss.tables.columns import Columns

_Item = TypeVar("_Item")
_RUN_ROWS, _RUN_BYTES = 2048, 1 << 20
_nfc = partial(unicodedata.normalize, "NFC")

Batch = tuple[Sequence[int], list[Sequence[str]]]
"""Row numbers, and the cells of those rows by column."""


@dataclass(frozen=True)
class Reading:
    """What a caller knows about the kind of file that it reads. `open_table` explains each."""

    options: TableOptions
    expect: frozenset[str]
    comments: bool = False
    quotes: bool = True
    nfc: bool = True
    guarded: bool = False


class Table(ABC):
    """Rows of text cells under named columns. It streams, so it can be read only once."""

    columns: list[str]
    """The header. An empty header cell is `""`; with no header the names are `1`, `2`, ..."""
    delimiter: str | None = None

    def __init__(self, stream: Stream, reading: Reading) -> None:
        self.name = stream.name
        self._refuse = stream.refuse
        self._stream = stream
        self._reading = reading

    @abstractmethod
    def _deferred(self, names: Sequence[str] | None) -> Iterator[Callable[[], Batch]]:
        """What parses each run of rows: the named columns or all of them, without empty rows."""

    @abstractmethod
    def preview(self) -> TablePreview:
        """How the file is being read, with its first rows. This uses none of them up."""

    @property
    def share(self) -> float:
        """How much has been read, from 0 to 1."""
        return self._stream.share

    def find(self, *names: str) -> str | None:
        """The first of `names` that is a column, as the file spells it."""
        for name in names:
            found = [column for column in self.columns if column == name] or [
                column for column in self.columns if column_key(column) == column_key(name)
            ]
            if len(found) > 1:
                raise InputError(
                    "repeated_column",
                    f"{self.name} has {len(found)} columns named {name!r}. Rename all but one.",
                )
            if found:
                return found[0]
        return None

    def require(self, *names: str, option: str | None = None) -> str:
        """As `find`, but a missing column is an error that suggests `option`."""
        if (found := self.find(*names)) is not None:
            return found
        shown = ", ".join(repr(column[:30]) for column in self.columns[:12])
        shown += ", …" if len(self.columns) > 12 else ""
        fix = f"Name the column with {option}." if option else "Add it, or rename a column."
        raise InputError(
            "missing_column", f"{self.name} has no column {names[0]!r}, only {shown}. {fix}"
        )

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's number in the file, and a cell for each of `columns`."""
        for numbers, columns in self.blocks():
            yield from zip(numbers, map(list, zip(*columns, strict=True)), strict=True)

    def blocks(self) -> Iterator[Batch]:
        """Stream all of `columns` by their places, for a table whose names may repeat."""
        for numbers, columns in map(call, self._deferred(None)):
            if numbers:
                yield numbers, [self._clean(numbers, column) for column in columns]

    def raw(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not empty, the header too, as far as its last cell."""
        yield 0, self.columns
        yield from self

    def batches(self, *names: str) -> Iterator["Columns"]:
        """Stream the named columns. One that is absent has empty cells: `require` the others."""
        return (batch for batch in map(call, self.unparsed(*names)) if batch.rows)

    def unparsed(self, *names: str) -> Iterator[Callable[[], "Columns"]]:
        """What gives each batch, which may be empty. One that is never called costs little."""

        def finish(parse: Callable[[], Batch]) -> "Columns":
            numbers, columns = parse()
            cleaned = [self._clean(numbers, column) for column in columns]
            return self._columns(numbers, dict(zip(names, cleaned, strict=True)))

        return (partial(finish, parse) for parse in self._deferred(names))

    def read(self, *names: str, progress: Progress = silent) -> "Columns":
        """The named columns, whole."""
        rows: list[int] = []
        cells: dict[str, list[str]] = {name: [] for name in names}
        for batch in self.batches(*cells):
            progress(self.share, "reading")
            rows += batch.rows
            for name, column in cells.items():
                column += batch[name]
        return self._columns(rows, cells)

    def _columns(self, rows: Sequence[int], cells: dict[str, list[str]]) -> "Columns":
        from isogloss.tables.columns import Columns  # NumPy, which reading by rows does without

        return Columns(self.name, rows, cells, self._reading.options.decimal, self.delimiter)

    def _clean(self, numbers: Sequence[int], cells: Sequence[str]) -> list[str]:
        joined = "".join(cells)
        if len(joined) > limits.TEXT_CHARACTERS and not self._stream.skips_rows:
            for number, cell in zip(numbers, cells, strict=True):
                where = f"characters in a cell in row {number} of {self.name}"
                limits.check(len(cell), limits.TEXT_CHARACTERS, where, "Split the text.")
        if self._reading.guarded:
            cells = list(map(unguard, cells))
        if not self._reading.nfc:
            return list(cells)
        stripped = map(str.strip, cells)
        return list(stripped if unicodedata.is_normalized("NFC", joined) else map(_nfc, stripped))

    def _runs(self, items: Iterator[_Item]) -> Iterator[list[_Item]]:
        """Cut rows into runs of about a megabyte, however long the rows are."""
        run, stream = list[_Item](), self._stream
        until = stream.consumed + _RUN_BYTES
        for item in items:
            run.append(item)
            if len(run) == _RUN_ROWS or stream.consumed > until:
                yield run
                run, until = [], stream.consumed + _RUN_BYTES
        if run:
            yield run


def shorten(cells: Sequence[str]) -> list[str]:
    """A row for a preview."""
    return [cell if len(cell) <= 200 else cell[:199] + "…" for cell in map(str.strip, cells)]
