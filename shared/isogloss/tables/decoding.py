"""From a file, gzipped or not, to its bytes and its text."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import IO, BinaryIO, Self

import webencodings

from isogloss import limits
from isogloss.errors import InputError
from isogloss.files import FileLike, as_source

GZIP_START = b"\x1f\x8b\x08"
_CHUNK = 1 << 18
LINE_CHARACTERS = 8 * limits.TEXT_CHARACTERS  # JSON may spell a character in six

_NOT_TEXT = {
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyphei",
    "a PDF": rb"%PDF-",
    "a recording": rb"RIFF.{4}WAVE|fLaC\0|OggS\0|ID3[\2-\4]|.{4}ftyp(M4A|mp4|isom)",
    "a word processor's document": rb"\{\\rtf",
}
"""How files that people mistake for text begin."""


def suffix(name: str) -> str:
    """The lower-case ending that names a file's format: `.csv` for `News.CSV.gz`."""
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


class Stream:
    """An open file, read once from start to end."""

    skips_rows = False
    """Whether `refuse` passes over a malformed row."""

    def __init__(self, file: FileLike) -> None:
        source = as_source(file)
        self.name = source.name
        self.encoding: str | None = None
        self.consumed = 0
        """Bytes read so far, after decompression."""
        try:
            self._file = source.path.open("rb")
        except OSError as error:
            message = f"{self.name} cannot be opened: {error.strerror}."
            raise InputError("unreadable_file", message) from error
        self._size = os.fstat(self._file.fileno()).st_size
        self._in_zip = self.name.lower().endswith((".csv.zip", ".tsv.zip"))  # as CLDF has them
        zipped = self._in_zip or self._file.peek(3).startswith(GZIP_START)
        plain = iter(partial(self._file.read, _CHUNK), b"")
        self._pieces = self._unzip(self._file) if zipped else plain
        self._path, self._measured = source.path, not zipped
        self._first: bytes | None = None
        self._line = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    @property
    def share(self) -> float:
        """How much of the file has been read, from 0 to 1."""
        if self._file.closed:
            return 1.0
        return min(1.0, self._file.tell() / self._size) if self._size else 0.0

    @property
    def start(self) -> bytes:
        """The first bytes, which tell a workbook from text."""
        if self._first is None:
            self._first = self._read()
        return self._first

    def chunks(self) -> Iterator[bytes]:
        """The bytes, decompressed."""
        return chain([self.start], iter(self._read, b""))

    def refuse(self, error: InputError) -> None:
        """Stop at a malformed row."""
        raise error

    def _unzip(self, file: BinaryIO) -> Iterator[bytes]:
        try:
            with _only_member(file) if self._in_zip else gzip.open(file) as content:
                yield from iter(partial(content.read, _CHUNK), b"")
        except (gzip.BadGzipFile, zipfile.BadZipFile, EOFError, RuntimeError, zlib.error) as error:
            message = f"{self.name} is a compressed file that is cut short or damaged."
            raise InputError("damaged_file", message) from error

    def _read(self) -> bytes:
        parts, size = [], 0
        for piece in self._pieces:
            parts.append(piece)
            if (size := size + len(piece)) >= _CHUNK:
                break
        self.consumed += size
        self._check_size(self.consumed)
        if not self._measured and self.consumed > limits.GZIP_RATIO * self._file.tell():
            self._measure()
        return b"".join(parts)

    def _measure(self) -> None:
        """Unpack a file that swells, without parsing it, so that any refusal comes quickly."""
        self._measured, size = True, 0
        with self._path.open("rb") as file:
            for piece in self._unzip(file):
                self._check_size(size := size + len(piece))

    def _check_size(self, size: int) -> None:
        limits.check(size, limits.DECOMPRESSED_BYTES, f"bytes in {self.name}", "Split the file.")
        most = max(limits.GZIP_ANY_RATIO_BYTES, limits.GZIP_RATIO * self._size)
        where = f"bytes in {self.name}, which unpacks to over {limits.GZIP_RATIO} times its size"
        limits.check(size, most, where, "Unpack it first.")

    def text(self, encoding: str | None = None) -> Iterator[str]:
        """The text in pieces, with every kind of line end as a line feed."""
        for kind, signature in _NOT_TEXT.items():
            if re.match(signature, self.start, re.DOTALL):
                detail = f"{self.name} is {kind}. Choose a table or a file of plain text."
                raise InputError("not_text", detail)
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        try:
            for decoded, final in self._decode(encoding):
                text = newlines.decode(decoded, final)
                if self._line == 1 and "\0" in text[:100].lstrip("\n").partition("\n")[0]:
                    raise InputError(
                        "not_text",
                        f"{self.name} starts with zero bytes, so it is not text, or is UTF-16 with "
                        "no byte-order mark. For UTF-16, set `encoding` to utf-16le or utf-16be.",
                    )
                self._line += text.count("\n")
                yield text
        except UnicodeDecodeError as error:
            line = self._line + error.object[: error.start].count(b"\n")
            raise self._undecodable(error.encoding, line, error.object[error.start]) from error

    def blocks(self, encoding: str | None = None) -> Iterator[str]:
        """The text in blocks of whole lines."""
        return self._blocks(self.text(encoding))

    def _blocks(self, pieces: Iterable[str]) -> Iterator[str]:
        unfinished, length = list[str](), 0
        for text in pieces:
            if end := text.rfind("\n") + 1:
                yield "".join([*unfinished, text[:end]])
                unfinished, length = [], 0
            unfinished.append(text[end:])
            length += len(text) - end
            where = f"characters on line {self._line:,} of {self.name}"
            limits.check(length, LINE_CHARACTERS, where, "Split the line.")
        yield "".join(unfinished)

    def _undecodable(self, encoding: str, line: int, byte: int) -> InputError:
        return InputError(
            "undecodable_file",
            f"{self.name} is not {encoding.upper()}: line {line:,} has the byte 0x{byte:02X}. "
            "Save it as UTF-8, or name its encoding with `encoding`, such as windows-1252.",
        )

    def _decode(self, encoding: str | None) -> Iterator[tuple[str, bool]]:
        if not (known := webencodings.lookup(encoding or "utf-8")):
            raise InputError(
                "unknown_encoding",
                f"There is no encoding {encoding!r}. Use a name such as utf-8, utf-16le, "
                "windows-1252, latin1 or macintosh.",
            )
        decoder = webencodings.IncrementalDecoder(
            known, "surrogateescape" if self.skips_rows else "strict"
        )
        for chunk in self.chunks():
            text = decoder.decode(chunk)
            self.encoding = decoder.encoding and decoder.encoding.name
            yield text, False
        yield decoder.decode(b"", final=True), True

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """The lines, each with its line feed."""
        return self.lines_in(self.text(encoding))

    def lines_in(self, pieces: Iterable[str]) -> Iterator[str]:
        """As `lines`, of the pieces that `text` has given."""
        return self.legible(chain.from_iterable(map(_split, self._blocks(pieces))))

    def legible(self, rows: Iterator[str]) -> Iterator[str]:
        """A stream that `skips_rows` takes out those with bytes that did not decode."""
        return rows


def _only_member(file: BinaryIO) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    if len(names) != 1:
        raise InputError("not_a_table", f"A zipped table holds one file, not {len(names):,}.")
    return archive.open(names[0])


def _split(block: str) -> list[str]:
    # str.splitlines would also break at U+2028 and its kin, which belong to a cell.
    # Files that were joined end to end have byte-order marks further down.
    *lines, last = block.removeprefix("\ufeff").replace("\n\ufeff", "\n").split("\n")
    return [line + "\n" for line in lines] + ([last] if last else [])


def read_text(file: FileLike, encoding: str | None = None, most: int = LINE_CHARACTERS) -> str:
    """A file's whole text, of at most `most` characters.

    A byte-order mark overrides `encoding`, which is UTF-8 by default.
    """
    with Stream(file) as stream:
        blocks, length = [], 0
        for block in stream.blocks(encoding):
            blocks.append(block)
            length += len(block)
            limits.check(length, most, f"characters in {stream.name}", "Split the file.")
        return "".join(blocks)


def read_lines(file: FileLike, encoding: str | None = None) -> Iterator[str]:
    """Stream a file's lines, without their ends. Decoding is as for `read_text`."""
    with Stream(file) as stream:
        for block in stream.blocks(encoding):
            if block:
                yield from block.removesuffix("\n").split("\n")
