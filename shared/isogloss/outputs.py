"""Writing a user's file: it appears whole or not at all, and never in the place of an input."""

import os
import shutil
import stat
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from isogloss.errors import InputError

_Identity = tuple[int, int, int, int]


def _identity(path: Path) -> _Identity | None:
    """The same by every path and link to a file, until the file changes."""
    with suppress(OSError, ValueError):  # a command's argument may be any text
        if stat.S_ISREG((found := path.stat()).st_mode):
            return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns
    return None


class Inputs:
    """The files that a program has read, or the `latest` so many, apart from those it wrote."""

    def __init__(self, latest: int | None = None) -> None:
        self._read: deque[_Identity | None] = deque(maxlen=latest)
        self._written: deque[_Identity | None] = deque(maxlen=latest)

    def read(self, path: Path) -> None:
        self._read.append(_identity(path))

    def wrote(self, path: Path) -> None:
        self._written.append(_identity(path))

    def protect(self, target: Path) -> None:
        if (found := _identity(target)) and found in self._read and found not in self._written:
            raise InputError(
                "output_is_input",
                f"{str(target)!r} is an input, and would be overwritten. Write to another file.",
            )


_current: ContextVar[Inputs | None] = ContextVar("inputs", default=None)
# What the library reads outside a command or a client. A server reads without end, hence the bound.
_library = Inputs(latest=10_000)


@contextmanager
def protecting(inputs: Inputs | None = None) -> Iterator[Inputs]:
    """Until this ends, `replacing` spares whatever `as_source` is given. The outermost holds."""
    inputs = _current.get() or inputs or Inputs()
    token = _current.set(inputs)
    try:
        yield inputs
    finally:
        _current.reset(token)


def note_input(path: Path) -> None:
    (_current.get() or _library).read(path)


@contextmanager
def replacing(target: Path, *, private: bool = False, merges: bool = False) -> Iterator[Path]:
    """A draft with the same ending, which takes the target's place if no error is raised.

    A `private` file is for its owner alone, and any other keeps the permissions that it had. A
    draft that `merges` holds all that the target did, so it may replace an input.
    """
    if target.exists() and not target.is_file():  # a pipe, a device, or a folder that will refuse
        yield target
        return
    inputs = Inputs() if merges else _current.get() or _library
    inputs.protect(target)
    place = target.resolve()
    draft = place.with_name(f".{os.urandom(8).hex()}.partial{''.join(target.suffixes[-2:])[-20:]}")
    try:
        draft.touch(0o600 if private else 0o666)
        if place.exists() and not private:
            shutil.copymode(place, draft)
            draft.chmod(draft.stat().st_mode | 0o200)
        yield draft
        inputs.protect(target)  # rows may be read only as they are written
        draft.replace(place)
        for each in {inputs, _library}:  # a program may edit what its client has saved
            each.wrote(place)
    except OSError as error:
        if error.filename in (None, draft, str(draft)):
            error.filename = str(target)
        raise
    finally:
        if draft.exists():
            draft.unlink()


def write_file(target: str | Path, content: bytes) -> None:
    with replacing(Path(target)) as draft:
        draft.write_bytes(content)
