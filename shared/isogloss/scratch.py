"""Temporary folders that do not outlive their process, since they may hold a user's text.

A killed process cannot clean up. It does lose its locks, so the next one can tell what it left.
"""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from isogloss.errors import UnavailableError

_PREFIX = "isogloss-"
_HELD = ".held"


@contextmanager
def holding(path: Path) -> Iterator[None]:
    """Make a file that `is_abandoned` as soon as this process dies."""
    draft = path.with_name(f"{path.name}#0")
    with draft.open("wb") as file:
        _lock(file.fileno())
        draft.rename(path)
        yield


def is_abandoned(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return _lock(file.fileno())
    return False


def _lock(descriptor: int) -> bool:
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new empty folder for its owner alone. If the disk fills, the error says which one."""
    with naming_full_disk(), _held_folder() as folder:
        yield folder


@contextmanager
def own_temporary_folder() -> Iterator[None]:
    """Keep every temporary file of this process in one scratch folder, whatever makes it."""
    clear_abandoned()
    with ExitStack() as lifetime:
        with suppress(UnavailableError):  # it is for work that needs the room to say so
            folder = lifetime.enter_context(_held_folder())
            lifetime.callback(setattr, tempfile, "tempdir", tempfile.tempdir)
            tempfile.tempdir = str(folder)
        yield


@contextmanager
def _held_folder() -> Iterator[Path]:
    with ExitStack() as lifetime:
        try:
            outer = Path(tempfile.mkdtemp(prefix=_PREFIX))
            lifetime.callback(shutil.rmtree, outer, ignore_errors=True)
            lifetime.enter_context(holding(outer / _HELD))
            (outer / "files").mkdir()
        except OSError as error:
            raise _no_room(error) from error
        yield outer / "files"


def clear_abandoned() -> None:
    """Delete the scratch folders of processes that were killed."""
    with suppress(OSError):
        for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_HELD}"):
            if is_abandoned(lock):
                shutil.rmtree(lock.parent, ignore_errors=True)


def is_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def naming_full_disk() -> Iterator[None]:
    """For work that writes only to the temporary folder and to the store, which names itself."""
    try:
        yield
    except OSError as error:
        if not is_full(error):
            raise
        raise _no_room(error) from error


def _no_room(error: OSError) -> UnavailableError:
    return UnavailableError(
        "temporary_folder_full",
        f"The temporary folder cannot be written: {os.strerror(error.errno or 0)}. "
        "Make room there, or set TMPDIR to a folder that has more.",
    )
