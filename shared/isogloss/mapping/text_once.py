"""Keeps a map's text once, in the corpus that was read from it.

A row of the map's JSON Lines starts with its text. Where the corpus has the same bytes, the row has
`[SKIP, LENGTH]` there instead: so many bytes after the last row's text, and so many long.
"""

import mmap
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import orjson

_START = b'{"text":'
_PLACE = re.compile(rb'\{"text":\[(\d+),(\d+)\]')
_FURTHEST = 1 << 24


def leave_out_texts(rows: Path, texts: Path) -> None:
    """Rewrite `rows` without what `texts`, the file of a corpus's text, holds."""
    slim, place, missed = rows.with_suffix(".slim"), 0, 0
    with (
        rows.open("rb") as lines,
        slim.open("wb") as file,
        texts.open("rb") as stored,
        mmap.mmap(stored.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        for row in map(orjson.loads, lines):
            text = row["text"].encode()
            found = data.find(text, place, place + len(text) + min(2 * missed + 64, _FURTHEST))
            if found < 0:  # the corpus dropped or changed it
                missed += len(text)
            else:
                row["text"], place, missed = [found - place, len(text)], found + len(text), 0
            file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
    slim.replace(rows)


def with_texts(rows: IO[bytes], texts: IO[bytes]) -> Iterator[bytes]:
    """The rows as they were, in chunks. `texts` is read only if a row needs it."""
    while lines := rows.readlines(1 << 16):
        for index, line in enumerate(lines):
            if place := _PLACE.match(line):
                skip, length = map(int, place.groups())
                text = texts.read(skip + length)[skip:].decode()
                lines[index] = _START + orjson.dumps(text) + line[place.end() :]
        yield b"".join(lines)
