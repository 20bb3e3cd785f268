"""The rows of a spreadsheet."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice, repeat, tee

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from isogloss import limits
from isogloss.errors import InputError
from isogloss.tables import sheet_bands
from isogloss.tables.decoding import Stream, suffix
from isogloss.tables.header import HEAD_ROWS, Row, filled, matches
from isogloss.tables.labels import fold
from isogloss.tables.table import Reading

_REMEDY = "Save the sheet as CSV."
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    RuntimeError,
    EOFError,
    KeyError,
    SyntaxError,
)

_Bands = Callable[[], Iterator[CalamineSheet]]


def sheet_rows(stream: Stream, reading: Reading) -> tuple[str, Iterator[Row]]:
    """The name of the sheet that holds the table, and its rows from row 1."""
    content = io.BytesIO()
    for chunk in stream.chunks():
        content.write(chunk)
        limits.check(stream.consumed, limits.WORKBOOK_BYTES, f"bytes in {stream.name}", _REMEDY)
    with _reading(stream.name):
        large = _large_sheets(content, stream.name) if stream.start.startswith(b"PK") else {}
        content.seek(0)
        return _choose(CalamineWorkbook.from_filelike(content), large, reading, stream.name)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            "damaged_file",
            f"{name} does not open as a workbook: it is damaged, has a password, or is "
            "another kind of archive. Save it again as xlsx or CSV, or unpack it.",
        ) from error


def _large_sheets(content: io.BytesIO, name: str) -> dict[str, tuple[_Bands, int]]:
    """How to load each sheet that is too large to hold whole, and its width, by its name."""
    archive, found = zipfile.ZipFile(content), {}
    size = sum(part.file_size for part in archive.infolist())
    limits.check(size, limits.WORKBOOK_BYTES, f"bytes in {name} once unpacked", _REMEDY)
    for extent in sheet_bands.extents(archive):
        cells = extent.width * extent.height
        remedy = "Delete stray cells far from the table, or save the sheet as CSV."
        limits.check(cells, limits.SHEET_CELLS, f"cells in a sheet of {name}", remedy)
        if cells > 2 * sheet_bands.BAND_CELLS:
            sheet = sheet_bands.sheet_names(archive)[extent.part.rpartition("/")[2]]
            found[sheet] = partial(sheet_bands.bands, archive, extent, sheet), extent.width
    return dict(found)


def _choose(
    book: CalamineWorkbook, large: Mapping[str, tuple[_Bands, int]], reading: Reading, name: str
) -> tuple[str, Iterator[Row]]:
    listed = ", ".join(map(repr, book.sheet_names))

    def load(sheet: str) -> Iterator[Row]:
        with _reading(name):
            if sheet in large:
                bands, width = large[sheet]
                yield from _banded(bands(), width)
            else:
                whole = book.get_sheet_by_name(sheet, load_merged_cells=suffix(name) != ".ods")
                if whole.start and whole.end:
                    yield from _rows(whole.iter_rows(), whole, whole.start[1], whole.end[1] + 1)

    if wanted := reading.options.sheet:
        by_number = {str(i): sheet for i, sheet in enumerate(book.sheet_names, 1)}
        known = by_number | {fold(sheet): sheet for sheet in book.sheet_names}
        if fold(wanted) not in known:
            raise InputError("unknown_sheet", f"{name} has no sheet {wanted!r}, only {listed}.")
        return known[fold(wanted)], load(known[fold(wanted)])

    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    best: dict[str, Iterator[Row]] = {}
    top = (0, False, False)
    for sheet in visible or book.sheet_names:
        rows, ahead = tee(load(sheet))
        head = list(islice(filter(any, ahead), HEAD_ROWS))
        names = max((matches(row, reading.expect) for row in head[:20]), default=0)
        score = (names, sum(filled(row) > 1 for row in head) > 1, bool(head))
        if score > top:
            best, top = {sheet: rows}, score
        elif score == top and head:
            best[sheet] = rows
    if not best:
        raise InputError("empty_file", f"{name} is empty.")
    if len(best) > 1:
        listed = ", ".join(map(repr, best))
        raise InputError(
            "ambiguous_sheet", f"{name} has a table on each of {listed}. Choose one with `sheet`."
        )
    return best.popitem()


def _banded(bands: Iterator[CalamineSheet], width: int) -> Iterator[Row]:
    def cells(sheets: Iterable[CalamineSheet]) -> Iterator[Sequence[object]]:
        done = 0
        for band in sheets:
            if band.start and band.end:
                yield from repeat((), band.start[0] - done)
                before, after = [""] * band.start[1], [""] * (width - band.end[1] - 1)
                yield from ([*before, *row, *after] for row in band.to_python(skip_empty_area=True))
                done = band.end[0] + 1

    first = next(bands)
    return _rows(cells(chain([first], bands)), first, 0, width)


def _rows(
    rows: Iterable[Sequence[object]], sheet: CalamineSheet, start: int, stop: int
) -> Iterator[Row]:
    """Rows of the columns from `start` to `stop`, as text.

    A cell that is merged down a column counts in each of its rows.
    """
    merges: dict[int, list[tuple[int, int]]] = {}
    with suppress(CalamineError):  # not known for ODS
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if left == right and start <= left < stop:
                merges.setdefault(top, []).append((left - stop, bottom))
    carried: list[tuple[int, int, str]] = []
    for number, cells in enumerate(rows):
        row = [cell if type(cell) is str else _text(cell) for cell in cells]
        if carried or number in merges:
            row = row or [""] * (stop - start)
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
