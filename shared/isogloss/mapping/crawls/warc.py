"""The records of a WARC or WET file (ISO 28500), however damaged it is.

The libraries stop at a record with a wrong length, and take a cut file for a whole one. So records
are framed here, and one that does not end where it says it does costs only itself.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from isogloss import limits
from isogloss.mapping.crawls.salvage import Fault, Salvage

START = re.compile(rb"(?:\xef\xbb\xbf)?\s*WARC/\d\.\d+\r?\n")
_VERSION = re.compile(rb"WARC/\d\.\d+\r?\n")
_HEADER_END = re.compile(rb"\n\r?\n")
_FIELD = re.compile(
    rb"\n(warc-type|warc-target-uri|content-(?:type|length)):[ \t]*([^\r\n]*)", re.I
)
_RECORD_END = re.compile(rb"\r?\n\r?\n|\s*(?:WARC/|\Z)")
_HEADER_BYTES = 1 << 16


class Record(NamedTuple):
    """`content` is None if the record is malformed, cut short or too long."""

    kind: bytes
    url: str
    media_type: bytes
    content: bytes | None


class Archive:
    """Streams records. Afterwards, `stream.fault` says whether any part was lost."""

    def __init__(self, stream: Salvage) -> None:
        self._stream, self._chunks = stream, stream.chunks()
        self._buffer, self._at = b"", 0

    def __iter__(self) -> Iterator[Record]:
        cut = False
        while self._seek():
            record, cut = self._record()
            yield record
        if cut or self._buffer[self._at :].strip():
            self._note("truncated")

    def _fill(self, size: int) -> bool:
        """Hold `size` bytes from the present place on, and say whether the file has that many."""
        held = len(self._buffer) - self._at
        if held < size:
            parts = [self._buffer[self._at :]]
            while held < size and (chunk := next(self._chunks, b"")):
                parts.append(chunk)
                held += len(chunk)
            self._buffer, self._at = b"".join(parts), 0
        return held >= size

    def _seek(self) -> bool:
        """Move to the start of the next record."""
        while True:
            more = self._fill(_HEADER_BYTES)
            found = _VERSION.search(self._buffer, self._at)
            if not (found or more):
                return False
            start = found.start() if found else len(self._buffer) - 16
            if self._buffer[self._at : start].strip(b"\0 \r\n\xef\xbb\xbf"):
                self._note("damaged")
            self._at = start
            if found:
                return True

    def _record(self) -> tuple[Record, bool]:
        """The record that starts here, and whether the file ends before it does."""
        more = self._fill(_HEADER_BYTES)
        end = _HEADER_END.search(self._buffer, self._at, self._at + _HEADER_BYTES)
        header = self._buffer[self._at : end.end() if end else self._at + _HEADER_BYTES]
        if again := _VERSION.search(header, 1):  # a header that was cut off by the next record
            header, end, more = header[: again.start()], None, True
        fields = {name.lower(): value.strip() for name, value in _FIELD.findall(header)}
        self._at += len(header)
        length, content, cut = fields.get(b"content-length", b""), None, not (end or more)
        if end and length.isdigit() and len(length) < 16:
            content, cut = self._content(int(length))
        elif not cut:
            self._note("damaged")
        kind, media_type = fields.get(b"warc-type", b""), fields.get(b"content-type", b"")
        url = fields.get(b"warc-target-uri", b"").decode(errors="replace")
        return Record(kind.lower(), url, media_type.lower(), content), cut

    def _content(self, length: int) -> tuple[bytes | None, bool]:
        if length <= limits.RECORD_BYTES:
            self._fill(length + 64)
            end = self._at + length
            if end <= len(self._buffer) and _RECORD_END.match(self._buffer, end):
                content, self._at = self._buffer[self._at : end], end
                return content, False
        return None, self._skip(length)

    def _skip(self, length: int) -> bool:
        """Pass over `length` bytes, or to the next record. Say whether the file ends first."""
        while self._fill(_HEADER_BYTES) and length > _HEADER_BYTES:
            if _VERSION.search(self._buffer, self._at, self._at + _HEADER_BYTES):
                break
            self._at, length = self._at + _HEADER_BYTES - 16, length - _HEADER_BYTES + 16
        found = _VERSION.search(self._buffer, self._at, self._at + length + 16)
        if found and found.start() < self._at + length:
            self._note("damaged")
            self._at = found.start()
            return False
        left = len(self._buffer) - self._at
        self._at += min(left, length)
        return left < length

    def _note(self, fault: Fault) -> None:
        self._stream.fault = self._stream.fault or fault
