"""A large sheet of an xlsx file, a band of rows at a time.

Calamine holds a sheet as a full rectangle, so one cell far from the table can take gigabytes.
Each band is therefore given to it as a workbook of its own.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass

from defusedxml import ElementTree
from python_calamine import CalamineSheet, CalamineWorkbook

BAND_CELLS = 2_000_000

_CELL_WITH_VALUE = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_ROW = re.compile(rb'<(?:\w+:)?row\b[^<>]*? r="(\d{1,9})"')
_END = re.compile(rb"</(?:\w+:)?sheetData>")


@dataclass(frozen=True)
class Extent:
    """The rectangle from A1 that holds a sheet's values."""

    part: str
    width: int
    height: int
    tail: bytes
    """The XML after the rows, which lists the merged cells."""


def extents(archive: zipfile.ZipFile) -> list[Extent]:
    found = []
    for part in (name for name in archive.namelist() if "worksheets/" in name):
        letters, height, tail = set[bytes](), 0, b""
        for block in _blocks(archive, part):
            if cells := _CELL_WITH_VALUE.findall(block):
                columns, rows = zip(*cells, strict=True)
                letters.update(columns)
                height = max(height, *map(int, set(rows)))
            if tail:
                tail += block
            elif end := _END.search(block):
                tail = block[end.start() :]
        found.append(Extent(part, max(map(_column_number, letters), default=0), height, tail))
    return found


def sheet_names(archive: zipfile.ZipFile) -> dict[str, str]:
    """The name of the sheet in each file, by that file's own name, such as `sheet1.xml`."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
    return {
        files[value]: sheet.get("name", "")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for attribute, value in sheet.items()
        if attribute.endswith("}id")
    }


def bands(archive: zipfile.ZipFile, extent: Extent, sheet: str) -> Iterator[CalamineSheet]:
    shared = io.BytesIO()
    with zipfile.ZipFile(shared, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in archive.namelist():
            if "worksheets/" not in name:
                with copy.open(name, "w") as target:
                    target.writelines(_blocks(archive, name))
    for xml in _cut(archive, extent):
        book = io.BytesIO(shared.getvalue())
        with zipfile.ZipFile(book, "a") as copy:
            copy.writestr(extent.part, xml)
        book.seek(0)
        yield CalamineWorkbook.from_filelike(book).get_sheet_by_name(sheet, load_merged_cells=True)


def _cut(archive: zipfile.ZipFile, extent: Extent) -> Iterator[bytes]:
    """Whole sheets, each with the next few rows."""
    head, held, limit = b"", bytearray(), 0
    for block in _blocks(archive, extent.part):
        start = 0
        for row in _ROW.finditer(block):
            if int(row[1]) > limit:
                held += block[start : row.start()]
                if head:
                    yield head + held + extent.tail
                head, held, start = head or bytes(held), bytearray(), row.start()
                limit = int(row[1]) + BAND_CELLS // extent.width
        held += block[start:]
    yield head + held


def _blocks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    """A file in blocks that split no tag."""
    with archive.open(part) as file:
        rest = b""
        while block := file.read(1 << 22):
            whole, mark, unfinished = (rest + block).rpartition(b"<")
            rest = mark + unfinished if mark else b""
            yield whole if mark else unfinished
        yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
