"""Writing a table in the format that its name asks for."""

import csv
import gzip
import math
import os
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import IO

import orjson

from isogloss import limits
from isogloss.errors import InputError
from isogloss.outputs import replacing
from isogloss.tables.cells import guard
from isogloss.tables.decoding import suffix

Rows = Iterable[Sequence[object]]

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".jsonl")
_EXCEL_REMEDY = "Write CSV, which has no such limit."


def write_table(
    path: str | os.PathLike[str], columns: Sequence[str], rows: Rows, *, marked: bool = False
) -> None:
    """Write `.csv`, `.tsv`, `.txt` (tabs), `.jsonl`, any of those with `.gz`, or `.xlsx`.

    Text is UTF-8. None and NaN are empty cells. No text becomes a formula in a spreadsheet: in
    delimited files it gets a leading apostrophe, which `open_table(guarded=True)` removes. The file
    appears only once it is whole. Excel needs delimited text to be `marked` with a byte-order mark.
    """
    path = Path(path)
    kind, zipped = suffix(path.name), path.suffix.lower() == ".gz"
    if kind not in _SUFFIXES or (zipped and kind == ".xlsx"):
        raise InputError(
            "unknown_format",
            f"{path.name!r} does not name a format. End it with .csv, .tsv, .xlsx or .jsonl.",
        )
    try:
        with replacing(path) as partial:
            if kind == ".xlsx":
                _write_workbook(partial, columns, rows)
            else:
                with _open(partial, zipped) as file:
                    if kind == ".jsonl":
                        _write_records(file, columns, rows)
                    else:
                        file.write("\ufeff" * marked)
                        _write_delimited(
                            file, "," if kind == ".csv" else "\t", chain([columns], rows)
                        )
    except (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError) as error:
        message = f"{str(path)!r} cannot be written: {error.strerror}."
        raise InputError("unwritable_file", message) from error


def _open(path: Path, zipped: bool) -> IO[str]:
    if zipped:
        return gzip.open(path, "wt", compresslevel=4, encoding="utf-8", newline="")
    return path.open("w", encoding="utf-8", newline="")


def _plain(value: object) -> object:
    """A value as None, a bool, a finite number or text."""
    if hasattr(value, "tolist"):  # from NumPy
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple | dict):
        return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return value if value is None or isinstance(value, int) else str(value)


def _cell(value: object) -> object:
    if type(value) is float and math.isfinite(value):
        return value
    if isinstance(value := _plain(value), str):
        # The csv module would leave a lone carriage return unquoted, and so start a new row.
        return guard(value.replace("\r\n", "\n").replace("\r", "\n"))
    return str(value).lower() if isinstance(value, bool) else value


def _write_delimited(file: IO[str], delimiter: str, rows: Rows) -> None:
    plain = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    if delimiter != "\t":
        plain.writerows(map(_cell, row) for row in rows)
        return
    # TSV is often unquoted, so a row of several lines leaves no doubt that its marks are quoting.
    quoted = csv.writer(file, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = list(map(_cell, row))
        broken = any(isinstance(cell, str) and "\n" in cell for cell in cells)
        (quoted if broken else plain).writerow(cells)


def _write_records(file: IO[str], columns: Sequence[str], rows: Rows) -> None:
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
    for row in rows:
        file.write(orjson.dumps(dict(zip(columns, row, strict=True)), option=options).decode())


def _write_workbook(path: Path, columns: Sequence[str], rows: Rows) -> None:
    import xlsxwriter

    limits.check(len(columns), 16_384, "columns for a workbook", _EXCEL_REMEDY)
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for r, row in enumerate(chain([columns], rows)):
            limits.check(r + 1, 1_048_576, "rows for a workbook", _EXCEL_REMEDY)
            for c, value in enumerate(map(_plain, row)):
                if isinstance(value, str):
                    where = f"characters in a cell in row {r + 1} of a workbook"
                    limits.check(len(value), 32_767, where, _EXCEL_REMEDY)
                    sheet.write_string(r, c, value)
                elif value is not None:
                    sheet.write(r, c, value)
