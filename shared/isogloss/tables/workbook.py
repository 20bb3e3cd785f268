"""The rows of a spreadsheet."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from isogloss import limits
from isogloss.errors import InputError
from isogloss.tables.decoding import Stream, suffix
from isogloss.tables.header import HEAD_ROWS, Row, filled, matches
from isogloss.tables.labels import fold
from isogloss.tables.table import Reading

_REMEDY = "Save the sheet as CSV."
_CELL_WITH_VALUE = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def sheet_rows(stream: Stream, reading: Reading) -> tuple[str, Iterator[Row]]:
    """The name of the sheet that holds the table, and its rows from row 1."""
    content = io.BytesIO()
    for chunk in stream.chunks():
        content.write(chunk)
        limits.check(stream.consumed, limits.WORKBOOK_BYTES, f"bytes in {stream.name}", _REMEDY)
    try:
        if stream.start.startswith(b"PK"):
            _check_size(content, stream.name)
        content.seek(0)
        sheet = _choose(CalamineWorkbook.from_filelike(content), reading, stream.name)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(
            "damaged_file",
            f"{stream.name} does not open as a workbook: it is damaged, has a password, or is "
            "another kind of archive. Save it again as xlsx or CSV, or unpack it.",
        ) from error
    return sheet.name, _rows(sheet)


def _check_size(content: io.BytesIO, name: str) -> None:
    """Refuse what would not fit in memory: a sheet is held whole, as a rectangle of cells."""
    with zipfile.ZipFile(content) as archive:
        size = sum(part.file_size for part in archive.infolist())
        limits.check(size, limits.WORKBOOK_BYTES, f"bytes in {name} once unpacked", _REMEDY)
        for part in archive.namelist():
            if "worksheets/" not in part:
                continue
            letters, height = set[bytes](), 0
            with archive.open(part) as xml:
                while block := xml.read(1 << 22) + xml.readline(200):
                    if cells := _CELL_WITH_VALUE.findall(block):
                        columns, rows = zip(*cells, strict=True)
                        letters.update(columns)
                        height = max(height, *map(int, set(rows)))
            width = max(map(_column_number, letters), default=0)
            remedy = "Delete stray cells far from the table, or save the sheet as CSV."
            limits.check(width * height, limits.SHEET_CELLS, f"cells in a sheet of {name}", remedy)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _choose(book: CalamineWorkbook, reading: Reading, name: str) -> CalamineSheet:
    listed = ", ".join(map(repr, book.sheet_names))
    load = partial(book.get_sheet_by_name, load_merged_cells=suffix(name) != ".ods")
    if wanted := reading.options.sheet:
        by_number = {str(i): sheet for i, sheet in enumerate(book.sheet_names, 1)}
        known = by_number | {fold(sheet): sheet for sheet in book.sheet_names}
        if fold(wanted) not in known:
            raise InputError("unknown_sheet", f"{name} has no sheet {wanted!r}, only {listed}.")
        return load(known[fold(wanted)])

    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    best: list[CalamineSheet] = []
    top = (0, False, False)
    for sheet in map(load, visible or book.sheet_names):
        head = list(islice(filter(any, _rows(sheet)), HEAD_ROWS))
        names = max((matches(row, reading.expect) for row in head[:20]), default=0)
        score = (names, sum(filled(row) > 1 for row in head) > 1, bool(head))
        if score > top:
            best, top = [sheet], score
        elif score == top and head:
            best.append(sheet)
    if not best:
        raise InputError("empty_file", f"{name} is empty.")
    if len(best) > 1:
        listed = ", ".join(repr(sheet.name) for sheet in best)
        raise InputError(
            "ambiguous_sheet", f"{name} has a table on each of {listed}. Choose one with `sheet`."
        )
    return best[0]


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    """The rows as text. A cell that is merged down a column counts in each of its rows."""
    if sheet.start is None or sheet.end is None:
        return
    merges: dict[int, list[tuple[int, int]]] = {}
    with suppress(CalamineError):  # not known for ODS
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if left == right and sheet.start[1] <= left <= sheet.end[1]:
                merges.setdefault(top, []).append((left - sheet.end[1] - 1, bottom))
    carried: list[tuple[int, int, str]] = []
    for number, cells in enumerate(sheet.iter_rows()):
        row = [cell if type(cell) is str else _text(cell) for cell in cells]
        carried = [merge for merge in carried if merge[1] >= number]
        for column, _, value in carried:
            row[column] = value
        carried += [(column, bottom, row[column]) for column, bottom in merges.get(number, ())]
        yield row


def _text(value: object) -> str:
    """A typed cell as a CSV file would have it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e18:
        return str(int(value))
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value)
