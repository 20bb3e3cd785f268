"""From a file, gzipped or not, to its bytes and its text."""

import io
import os
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import Self

import webencodings

from isogloss import limits
from isogloss.errors import InputError
from isogloss.files import FileLike, as_source
from isogloss.tables.unzipping import MAGIC, Fault, unzip

_CHUNK = 1 << 18
_LINE_CHARACTERS = 8 * limits.TEXT_CHARACTERS  # JSON may spell a character in six


def suffix(name: str) -> str:
    """The lower-case ending that names a file's format: `.csv` for `News.CSV.gz`."""
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


class Stream:
    """An open file, read once from start to end.

    With `salvage`, what can be read of a damaged gzip file is read, and `fault` is set.
    """

    def __init__(self, file: FileLike, *, salvage: bool = False) -> None:
        source = as_source(file)
        self.name = source.name
        self.encoding: str | None = None
        self.fault: Fault | None = None
        self.garbled = 0
        """How many lines `salvage` has blanked because they do not decode."""
        self.consumed = 0
        """Bytes read so far, after decompression."""
        try:
            self._file = source.path.open("rb")
        except OSError as error:
            message = f"{self.name} cannot be opened: {error.strerror}."
            raise InputError("unreadable_file", message) from error
        self._size = os.fstat(self._file.fileno()).st_size
        zipped = self._file.peek(3).startswith(MAGIC)
        self._pieces = unzip(self._file) if zipped else iter(partial(self._file.read, _CHUNK), b"")
        self._path, self._salvage, self._measured = source.path, salvage, not zipped
        self._first: bytes | None = None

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

    def _read(self) -> bytes:
        parts, size = [], 0
        for piece in self._pieces:
            if isinstance(piece, str):
                if not self._salvage:
                    message = f"{self.name} is a gzip file that is cut short or damaged."
                    raise InputError("damaged_file", message)
                self.fault, piece = self.fault or piece, b"\n" * (piece == "damaged")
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
            for piece in unzip(file):
                self._check_size(size := size + len(piece))

    def _check_size(self, size: int) -> None:
        limits.check(size, limits.DECOMPRESSED_BYTES, f"bytes in {self.name}", "Split the file.")
        most = max(limits.GZIP_ANY_RATIO_BYTES, limits.GZIP_RATIO * self._size)
        where = f"bytes in {self.name}, which unpacks to over {limits.GZIP_RATIO} times its size"
        limits.check(size, most, where, "Unpack it first.")

    def blocks(self, encoding: str | None = None, errors: str = "strict") -> Iterator[str]:
        """The text in blocks of whole lines, with every kind of line end as a line feed."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        line, unfinished, length = 1, list[str](), 0
        try:
            for decoded, final in self._decode(encoding, errors):
                text = newlines.decode(decoded, final)
                if line == 1 and "\0" in text[:100].lstrip("\n").partition("\n")[0]:
                    raise InputError(
                        "not_text",
                        f"{self.name} starts with zero bytes, so it is not text, or is UTF-16 with "
                        "no byte-order mark. For UTF-16, give --encoding utf-16le or utf-16be.",
                    )
                end = len(text) if final else text.rfind("\n") + 1
                if end or final:
                    yield "".join([*unfinished, text[:end]])
                    line += text.count("\n")
                    unfinished, length = [], 0
                unfinished.append(text[end:])
                length += len(text) - end
                where = f"characters on line {line:,} of {self.name}"
                limits.check(length, _LINE_CHARACTERS, where, "Split the line.")
        except UnicodeDecodeError as error:
            line += error.object[: error.start].count(b"\n")
            raise self._undecodable(error.encoding, line, error.object[error.start]) from error

    def _undecodable(self, encoding: str, line: int, byte: int) -> InputError:
        return InputError(
            "undecodable_file",
            f"{self.name} is not {encoding.upper()}: line {line:,} has the byte 0x{byte:02X}. "
            "Save it as UTF-8, or name its encoding, as in --encoding windows-1252.",
        )

    def _decode(self, encoding: str | None, errors: str) -> Iterator[tuple[str, bool]]:
        decoder = webencodings.IncrementalDecoder(_known(encoding or "utf-8"), errors)
        for chunk in self.chunks():
            text = decoder.decode(chunk)
            self.encoding = decoder.encoding and decoder.encoding.name
            yield text, False
        yield decoder.decode(b"", final=True), True

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """The lines, each with its line feed."""
        blocks = self.blocks(encoding, "surrogateescape" if self._salvage else "strict")
        lines = chain.from_iterable(map(_split, blocks))
        return self._legible(lines) if self._salvage else lines

    def _legible(self, lines: Iterator[str]) -> Iterator[str]:
        """Blank a stray line that does not decode. If that is the rule, the encoding is wrong."""
        sound, refusal = 0, None
        for number, line in enumerate(lines, 1):
            try:
                sound += not line.isascii() and bool(line.encode())
            except UnicodeEncodeError as error:
                byte = ord(line[error.start]) & 0xFF
                refusal = refusal or self._undecodable(self.encoding or "utf-8", number, byte)
                self.garbled += 1
                if self.garbled > sound + 100 or (number == 1 and not line.startswith("{")):
                    raise refusal from None
                line = "\n"
            yield line
        if refusal and self.garbled > max(sound, 1):
            raise refusal


def _split(block: str) -> list[str]:
    # str.splitlines would also break at U+2028 and its kin, which belong to a cell.
    # Files that were joined end to end have byte-order marks further down.
    *lines, last = block.removeprefix("\ufeff").replace("\n\ufeff", "\n").split("\n")
    return [line + "\n" for line in lines] + ([last] if last else [])


def _known(label: str) -> object:
    """The encoding with this label, also as Python spells it (`latin-1`, `utf-8-sig`)."""
    label = label.lower().replace("_", "-").removesuffix("-sig")
    spellings = (label, label.replace("-", ""), "".join(label.rsplit("-", 1)))
    for spelling in (*spellings, label.replace("mac-roman", "macintosh")):
        if found := webencodings.lookup(spelling):
            return found
    raise InputError(
        "unknown_encoding",
        f"There is no encoding {label!r}. Use a name such as utf-8, windows-1252 or macintosh.",
    )


def read_text(file: FileLike, encoding: str | None = None, most: int = _LINE_CHARACTERS) -> str:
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
