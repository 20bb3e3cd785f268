"""Reading what is left of a damaged crawl. Every other file is refused at its first fault."""

import zlib
from collections.abc import Iterator
from typing import BinaryIO, Literal

from isogloss.errors import InputError
from isogloss.tables.decoding import GZIP_START, Stream

Fault = Literal["truncated", "damaged"]

_READ, _PIECE = 1 << 16, 1 << 18


class Salvage(Stream):
    """A file that is read past damaged gzip members and malformed rows."""

    skips_rows = True
    fault: Fault | None = None
    bad_rows = 0

    def refuse(self, error: InputError) -> None:
        self.bad_rows += 1

    def _unzip(self, file: BinaryIO) -> Iterator[bytes]:
        for piece in unzip(file):
            if isinstance(piece, str):
                self.fault, piece = self.fault or piece, b"\n" * (piece == "damaged")
            yield piece

    def legible(self, rows: Iterator[str]) -> Iterator[str]:
        """Blank the lines that do not decode. If only ASCII does, the encoding is wrong."""
        proven, refusals = False, list[InputError]()
        for number, line in enumerate(rows, 1):
            try:
                proven |= not line.isascii() and bool(line.encode())
            except UnicodeEncodeError as error:
                byte = ord(line[error.start]) & 0xFF
                refusal = self._undecodable(self.encoding or "utf-8", number, byte)
                if number == 1 and not line.startswith("{"):  # a header cannot be spared
                    raise refusal from None
                self.refuse(refusal)
                refusals, line = [*refusals[:1], refusal], "\n"
            yield line
        if len(refusals) > 1 and not proven:
            raise refusals[0]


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
        if (found := raw.find(GZIP_START)) >= 0:
            return raw[found:]
    return b""
