"""Opening a file as the kind of table that it is."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice

from isogloss.files import FileLike
from isogloss.schemas.tables import TableOptions
from isogloss.tables.decoding import Stream, suffix
from isogloss.tables.grid import Grid
from isogloss.tables.labels import column_key
from isogloss.tables.records import Records
from isogloss.tables.table import Reading, Table

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile(r"\s*`{3,}\w*\s*")
_PROSE_LINES = 8
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"(\\.|[^"\\])*"\s*:')


@contextmanager
def open_table(
    file: FileLike,
    options: TableOptions | None = None,
    *,
    expect: Iterable[str] = (),
    comments: bool = False,
    quotes: bool = True,
    nfc: bool = True,
    guarded: bool = False,
) -> Iterator[Table]:
    """Open CSV, TSV, a workbook or JSON Lines, gzipped or not.

    Args:
        expect: Names that the header may have. They help to find it, the delimiter and the sheet.
        comments: Pass over lines that start with `#`, and LingPy's settings and blocks.
        quotes: Whether quotation marks may enclose a cell.
        nfc: Strip each cell and normalise it to NFC. If false, cells are exactly as written.
        guarded: Remove the apostrophe that `write_table` puts before text such as `=` or `@`.

    Example:
        >>> with open_table("examples/town_notes.csv", expect=["text"]) as table:
        ...     table.require("text")
        'text'
    """
    options = options or TableOptions()
    names = frozenset(column_key(name) for name in expect if name)
    reading = Reading(options, names, comments, quotes, nfc, guarded)
    with Stream(file) as stream:
        yield table_in(stream, reading)


def table_in(stream: Stream, reading: Reading) -> Table:
    """The table in a file that is already open."""
    chosen = reading.options.file_format
    if chosen == "xlsx" or (not chosen and stream.start.startswith(_WORKBOOK_STARTS)):
        return Grid(stream, reading, None)
    pieces = stream.text(reading.options.encoding)
    start = next(pieces)
    if _is_json(start, stream, chosen) and start.lstrip().startswith("["):  # which may be one line
        return Records(stream, reading, chain([start], pieces), array=True)
    lines, head = _unfenced(stream.lines_in(chain([start], pieces))), []
    for line in lines:
        head.append(line)
        if line.strip("[{ \t\n") or len(head) > 1000:
            break
    start, lines = "".join(head).lstrip(), chain(head, lines)
    if _is_json(start, stream, chosen):
        return Records(stream, reading, lines, array=start.startswith("["))
    return Grid(stream, reading, lines)


def _is_json(start: str, stream: Stream, chosen: str | None) -> bool:
    if chosen:
        return chosen == "jsonl"
    named = suffix(stream.name) in (".jsonl", ".ndjson", ".json")
    return named or bool(_JSON_START.match(start.lstrip()[:1000]))


def _unfenced(lines: Iterator[str]) -> Iterator[str]:
    """Take off the Markdown fence, and the words around it, from a table copied from a chat."""
    above: list[str] = []
    for line in islice(lines, _PROSE_LINES):
        if _FENCE.fullmatch(line) and _introduces(above):
            return chain(["\n"] * (len(above) + 1), _before_closing_fence(lines))
        above.append(line)
        if len(line) > 1000:
            break
    return chain(above, lines)


def _introduces(lines: list[str]) -> bool:
    """Whether lines are blank, or prose such as "Here is the table:" and no part of a table."""
    text = "".join(lines).strip()
    return not text or (text.endswith(":") and _is_prose(text))


def _is_prose(text: str) -> bool:
    return not any(mark in text for mark in ('"', "\t", "```"))


def _before_closing_fence(lines: Iterator[str]) -> Iterator[str]:
    """Only a fence near the end closes it, since a quoted cell may hold a fence of its own."""
    held: list[str] = []
    for line in lines:
        if held and line.strip() and not (_is_prose(line) and len(held) < _PROSE_LINES):
            yield from held
            held = []
        if held or _FENCE.fullmatch(line):
            held.append(line)
        else:
            yield line
