"""Unpacking gzip, with a way past damage that the standard library's reader lacks."""

import zlib
from collections.abc import Iterator
from typing import BinaryIO, Literal

MAGIC = b"\x1f\x8b\x08"
Fault = Literal["truncated", "damaged"]

_READ, _PIECE = 1 << 16, 1 << 18


def unzip(file: BinaryIO) -> Iterator[bytes | Fault]:
    """Pieces of a file's content, and a `Fault` wherever some is lost.

    Crawls pack each record as a gzip member of its own, so reading goes on at the next member.
    A short member is held back until its checksum has been seen.
    """
    raw = b""
    while raw := raw or file.read(_READ):
        if not (raw := raw.lstrip(b"\0")):  # padding
            continue
        start, member, held = file.tell() - len(raw), zlib.decompressobj(31), b""
        try:
            while not member.eof:
                raw = raw or file.read(_READ)
                piece = member.decompress(raw, _PIECE)
                if not (raw or piece or member.eof):
                    yield from (held, "truncated")
                    return
                raw, held = member.unconsumed_tail, held + piece
                if member.eof or len(held) >= _PIECE:
                    yield held
                    held = b""
            raw = member.unused_data
        except zlib.error:
            yield "damaged"
            raw = _next_member(file, start + 1)


def _next_member(file: BinaryIO, start: int) -> bytes:
    file.seek(start)
    raw = b""
    while more := file.read(_READ):
        raw = raw[-2:] + more
        if (found := raw.find(MAGIC)) >= 0:
            return raw[found:]
    return b""
