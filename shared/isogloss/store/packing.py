"""A result's files in a zip file, as exports and backups hold them."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from isogloss import limits
from isogloss.errors import InputError
from isogloss.formats import format_of, require_format
from isogloss.scratch import is_full
from isogloss.store.catalog import RESULT, Record

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError),
    *(LookupError, TypeError, ValueError),
)
_RECORD_BYTES = 64 << 20

_GRAMMAR = r"(grammar|tagger)\.(json|npz)"
_FIRST_FILES = {
    "audits": r"audit\.json|rows\.(json|npz)",
    "changes": r"change\.(json|npz)",
    "corpora": r"corpus\.json|text\.bin|(bytes_before|fingerprints|groups|label_sets|registers"
    r"|sentences|splits|words_before)\.npy",
    "cost-tables": r"costs\.(json|npz)",
    "distance-matrices": r"(matrix|wordlist|costs)\.(json|npz)",
    "grammars": _GRAMMAR,
    "language-maps": r"[a-z]{2,3}\.jsonl",
    "models": rf"model\.(json|npz)|function-words\.json|{_GRAMMAR}",
    "predictions": r"predictions\.jsonl",
    "taggers": r"tagger\.(json|npz)",
    "wordlists": r"wordlist\.(json|npz)",
}
"""The files of each kind in release 0.1.0, whose archives do not list them. This never changes."""


class Packed(Record):
    """A record as an archive holds it."""

    files: dict[str, str] | None = None
    """The SHA-256 digest of each of the result's files."""

    def record(self) -> Record:
        return Record(**self.model_dump(exclude={"files"}))


@contextmanager
def reading(name: str, what: str) -> Iterator[None]:
    """Report whatever a damaged or foreign archive raises as one error."""
    try:
        yield
    except _DAMAGE as error:
        if is_full(error):
            raise
        detail = f"{name} is damaged, or is not {what} that isogloss wrote."
        raise InputError("bad_archive", detail) from error


def pack(
    archive: zipfile.ZipFile, member: str, chunks: Iterable[bytes], digests: dict[str, str]
) -> Iterator[None]:
    """Add a file and note its digest, pausing after each chunk."""
    digest = hashlib.sha256()
    with archive.open(member, "w", force_zip64=True) as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
            yield
    digests[member] = digest.hexdigest()


def read_json(archive: zipfile.ZipFile, member: str) -> bytes:
    with archive.open(member) as file:
        return file.read(_RECORD_BYTES)


def read_record(archive: zipfile.ZipFile, member: str, name: str) -> Packed:
    fields = orjson.loads(read_json(archive, member))
    require_format(fields["format"], name, format_of(fields.get("kind")))
    return Packed.model_validate(fields)


def own_files(
    archive: zipfile.ZipFile, packed: Packed, prefix: str, name: str, *, any_size: bool = False
) -> list[str]:
    """The result's files, once each is known to be whole. Nothing else in the archive is read."""
    if packed.files is None:
        known = re.compile(_FIRST_FILES.get(packed.kind, "(?!)"))
        inside = [n.removeprefix(prefix) for n in archive.namelist() if n.startswith(prefix)]
        files = [RESULT, *filter(known.fullmatch, inside)]
    else:
        files = list(packed.files)
    if RESULT not in files or any({"", ".", ".."} & set(file.split("/")) for file in files):
        raise ValueError("these are not a result's files")
    size = 0 if any_size else sum(archive.getinfo(prefix + file).file_size for file in files)
    limits.check(size, limits.DECOMPRESSED_BYTES, f"bytes in a result in {name}", "Check the file.")
    for file in files:
        with archive.open(prefix + file) as content:
            digest = hashlib.file_digest(content, "sha256").hexdigest()  # type: ignore[call-overload]
        if packed.files and digest != packed.files[file]:
            raise ValueError(f"{file} has changed")
    return files


def require_lines(path: Path, lines: int) -> None:
    """For a kind's `verify`: a file of lines that was cut short still opens."""
    with path.open("rb") as file:
        if sum(line.endswith(b"\n") for line in file) != lines:
            raise ValueError(f"{path.name} does not have {lines} lines")
