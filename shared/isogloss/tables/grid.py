"""A table made from rows of cells: delimited text, or a sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import itemgetter

from isogloss import limits
from isogloss.errors import InputError
from isogloss.schemas.tables import TablePreview
from isogloss.tables.decoding import Stream
from isogloss.tables.delimited import split_rows
from isogloss.tables.header import MOST_HEAD_ROWS, Row, extent, find_header, is_enough
from isogloss.tables.table import Batch, Reading, Table, shorten

_MARKDOWN_RULE = re.compile(r"\s*(:?--+:?\s*)?")


class Grid(Table):
    """Reads `lines` of delimited text or, if there are none, the stream as a workbook."""

    def __init__(self, stream: Stream, reading: Reading, lines: Iterator[str] | None) -> None:
        super().__init__(stream, reading)
        self._sheet = None
        if lines is None:
            from isogloss.tables.workbook import sheet_rows

            self._sheet, rows = sheet_rows(stream, reading)
        else:
            self.delimiter, rows = split_rows(lines, reading, self.name, self._refuse)
        if reading.comments:
            rows = ([] if row and row[0].startswith("#") else row for row in rows)
        head = self._head(rows)
        self._header_number = self._locate_header(head)
        self._header = head[self._header_number - 1] if self._header_number else None
        self._above, self._first = head[: self._header_number], head[self._header_number :]
        if self.delimiter == "|" and self._first and _is_rule(self._first[0]):
            self._first[0] = []
        self._rest = rows
        self._lay_out([row for row in self._first if extent(row)])

    def _head(self, rows: Iterator[Row]) -> list[Row]:
        head, used = list(islice(rows, self._reading.options.header or 0)), 0
        for row in islice(rows, MOST_HEAD_ROWS):
            limits.check(len(row), limits.COLUMNS, f"columns in {self.name}", "Check `delimiter`.")
            head.append(row)
            used += any(row)
            if is_enough(used, self._stream.consumed // 8 if self.delimiter else 0):
                break
        return head

    def _locate_header(self, head: list[Row]) -> int:
        options = self._reading.options
        found = find_header(head, self._reading.expect)
        if found is None:
            raise InputError("empty_file", f"{self.name} is empty.")
        if options.header is None:
            return 0 if options.column_names else found + 1
        if options.header and not any(map(extent, head[options.header - 1 : options.header])):
            raise InputError(
                "empty_header", f"Row {options.header} of {self.name} is empty. Check `header`."
            )
        return options.header

    def _lay_out(self, body: list[Row]) -> None:
        """Choose the columns: those with a name or, among the first rows, a value."""
        header = self._header or []
        self._width = len(header) or max(map(len, body), default=0)
        # R leaves the column of row names out of the header. One bad row looks the same.
        wider = all(len(row) == extent(row) == len(header) + 1 for row in body)
        if header and wider and len(body) > 2 and self.delimiter == "\t":
            header, self._width = ["", *header], self._width + 1
        used = sorted(
            {
                i
                for row in (header, *body)
                for i, cell in enumerate(row[: self._width])
                if cell.strip()
            }
        )
        if header:
            self._places = used
            self.columns = self._clean([self._header_number] * len(used), [header[i] for i in used])
            self.columns = [name.strip() for name in self.columns]
        else:
            self._places = list(range(used[0], used[-1] + 1))
            self.columns = [str(i + 1) for i in range(len(self._places))]
        if names := self._reading.options.column_names:
            if len(names) > len(self.columns):
                raise InputError(
                    "wrong_column_names",
                    f"{len(names)} column names were given, and {self.name} has "
                    f"{len(self.columns)} columns. Check `column_names` and `delimiter`.",
                )
            self.columns[: len(names)] = names

    def preview(self) -> TablePreview:
        rows = islice((row + [""] * self._width for row in self._first if extent(row)), 8)
        return TablePreview(
            file=self.name,
            file_format="csv" if self._sheet is None else "xlsx",
            encoding=self._stream.encoding,
            delimiter=self.delimiter,
            sheet=self._sheet,
            header=self._header_number or None,
            columns=shorten(self.columns),
            rows=[shorten([row[i] for i in self._places]) for row in rows],
        )

    def raw(self) -> Iterator[tuple[int, Row]]:
        rows = chain(self._above, self._first, self._rest)
        return ((n, row[: extent(row)]) for n, row in enumerate(rows, 1) if extent(row))

    def _deferred(self, names: Sequence[str] | None) -> Iterator[Callable[[], Batch]]:
        places = list[int | None](self._places) if names is None else list(map(self._place, names))
        number = self._header_number + 1
        for rows in self._runs(chain(self._first, self._rest)):
            yield partial(self._batch, range(number, number + len(rows)), rows, places)
            number += len(rows)

    def _batch(self, numbers: Sequence[int], rows: list[Row], places: list[int | None]) -> Batch:
        if not self._regular(rows):
            numbers, rows = self._repair(numbers, rows)
        blank = [""] * len(rows)
        return numbers, [blank if i is None else list(map(itemgetter(i), rows)) for i in places]

    def _place(self, name: str) -> int | None:
        found = self.find(name)
        return None if found is None else self._places[self.columns.index(found)]

    def _regular(self, rows: list[Row]) -> bool:
        return (
            set(map(len, rows)) == {self._width}
            and all(map(str.strip, map(itemgetter(self._places[0]), rows)))
            and not self._repeats_header(rows)
        )

    def _repeats_header(self, rows: list[Row]) -> bool:
        """Files that were joined end to end have their header again further down."""
        return len(self._places) > 1 and self._header in rows

    def _repair(self, numbers: Sequence[int], rows: list[Row]) -> tuple[list[int], list[Row]]:
        """Drop empty rows, pad short ones, and refuse those with cells that have no column."""
        kept_numbers, kept = [], []
        for number, row in zip(numbers, rows, strict=True):
            if not any(map(str.strip, row)) or self._repeats_header([row]):
                continue
            if len(row) > self._width and extent(row) > self._places[-1] + 1:
                message = (
                    f"Row {number} of {self.name} has {len(row)} cells, where the table has "
                    f"{self._width} columns. Put quotation marks around a cell that contains "
                    f"{self.delimiter!r}, or check `delimiter` and `header`."
                )
                self._refuse(InputError("too_many_cells", message))
                continue
            kept_numbers.append(number)
            kept.append(row + [""] * (self._width - len(row)))
        return kept_numbers, kept


def _is_rule(row: Row) -> bool:
    """Whether a row is the line that Markdown draws under a header."""
    return all(map(_MARKDOWN_RULE.fullmatch, row))
