"""Splitting lines into cells: CSV, TSV and their kin."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from isogloss import limits
from isogloss.errors import InputError
from isogloss.tables.header import MOST_HEAD_ROWS, Row, extent, find_header, is_enough, matches
from isogloss.tables.table import Reading

_DELIMITERS = "\t;,|"  # in order of preference: text and decimal marks are full of commas
_SETTING = re.compile(r"@\w+ ?:[^\t]*\s*")
_BLOCK = re.compile(r"<(\w+)( [^<>\t]*)?>\s*")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')


def split_rows(
    lines: Iterator[str], reading: Reading, name: str, refuse: Callable[[InputError], None]
) -> tuple[str, Iterator[Row]]:
    """A file's delimiter and its rows. A line that is passed over leaves an empty row."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARACTERS + 1))
    if reading.comments:
        lines = _uncommented(lines)
    head, used, size = [], 0, 0
    for line in lines:
        head.append(line)
        used, size = used + bool(line.strip(_DELIMITERS + " \n")), size + len(line)
        if is_enough(used, size) or len(head) >= MOST_HEAD_ROWS:
            break
    delimiter = reading.options.delimiter
    if head and (hint := _EXCEL_HINT.fullmatch(head[0])):
        head[0], delimiter = "\n", delimiter or hint[1]
    if delimiter in ("tab", "\\t"):
        delimiter = "\t"
    delimiter = delimiter or max(_DELIMITERS, key=lambda mark: _fit(head, mark, reading))
    lines = chain(head, lines)
    if not reading.quotes:
        return delimiter, (line.removesuffix("\n").split(delimiter) for line in lines)
    if delimiter == "\t":
        return delimiter, _tab_rows(lines)
    return delimiter, _csv_rows(lines, delimiter, name, refuse)


def _uncommented(lines: Iterator[str]) -> Iterator[str]:
    """Blank the comments, and LingPy's `@key: value` lines and `<tag>` … `</tag>` blocks."""
    end, started = "", False
    for line in lines:
        if end:
            end = "" if line.startswith(end) else end
        elif line[0] == "<" and (block := _BLOCK.fullmatch(line)):
            end = f"</{block[1]}>"
        elif line[0] != "#" and not (not started and _SETTING.fullmatch(line)):
            started |= not line.isspace()
            yield line
            continue
        yield "\n"


def _fit(head: list[str], delimiter: str, reading: Reading) -> tuple[int, float]:
    """How well a delimiter explains the first lines: by expected names, then by regular rows."""
    if delimiter != "\t" and not any(delimiter in line for line in head):
        return 0, 0
    rows: list[Row] = []
    with suppress(csv.Error):
        lines = iter(head)
        rows += _tab_rows(lines) if delimiter == "\t" else _reader(lines, delimiter, strict=False)
    start = find_header(rows, reading.expect)
    if start is None:
        return 0, 0
    names, width = matches(rows[start], reading.expect), len(rows[start])
    if width == 1:  # A single column is read as tab-separated, which leaves its commas alone.
        return names, 0.5 if delimiter == "\t" else 0
    used = [row for row in rows if extent(row)]
    # Tabs are seldom part of a text, so they count even where the rows are ragged.
    regular = sum(
        len(row) > 1 and (delimiter == "\t" or extent(row) <= width + 1)
        for row in rows[start:]
        if extent(row)
    )
    return names, regular / len(used)


def _reader(lines: Iterator[str], delimiter: str, *, strict: bool) -> Iterator[Row]:
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)


def _csv_rows(
    lines: Iterator[str], delimiter: str, name: str, refuse: Callable[[InputError], None]
) -> Iterator[Row]:
    reader = _reader(lines, delimiter, strict=True)
    number = 0
    while True:
        try:
            for row in reader:
                number += 1
                yield row
            return
        except csv.Error as error:
            number += 1
            if "field limit" in str(error):
                cause = f"has a cell of over {limits.TEXT_CHARACTERS:,} characters, or a quotation"
            else:
                cause = "has a quotation"
            message = (
                f"Row {number} of {name} {cause} mark that opens a cell and does not close it. "
                'Quote the whole cell, and double each " inside it.'
            )
            refuse(InputError("unclosed_quote", message))
            yield []


def _tab_rows(lines: Iterator[str]) -> Iterator[Row]:
    """Rows of TSV, which spreadsheets write with quoting and most programs without.

    A quotation mark is markup only where it closes properly, and does not swallow whole rows.
    Elsewhere it is text: speech, or the stress mark of X-SAMPA.
    """
    returned: deque[str] = deque()

    def take() -> str | None:
        return returned.popleft() if returned else next(lines, None)

    def onward(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        while (line := take()) is not None:
            taken.append(line)
            yield line

    while (line := take()) is not None:
        if line[0] == '"' or '\t"' in line:
            taken = [line]
            with suppress(csv.Error):
                row = next(csv.reader(onward(taken), delimiter="\t", strict=True))
                if not _swallows_rows(row, taken):
                    yield row
                    continue
            returned.extendleft(reversed(taken[1:]))
        yield line.removesuffix("\n").split("\t")


def _swallows_rows(row: Row, lines: list[str]) -> bool:
    """Whether lines that quoting joins into one row look rather like a row each."""
    if len(lines) == 1 or len({line.count("\t") for line in lines}) > 1:
        return False
    all_quoted = "\t".join('"' + cell.replace('"', '""') + '"' for cell in row)
    return any("\t" in cell for cell in row) and all_quoted != "".join(lines).removesuffix("\n")
