"""Arrays that take long to derive, kept in the user's cache folder if that can be written."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = list[NDArray[Any]]


def cached(key: str, names: Sequence[str], make: Callable[[], Arrays]) -> Arrays:
    """What `make` gives, with an array for each name. `key` must change whenever that does."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    folder = Path(home, "isogloss", key)
    paths = [folder / f"{name}.npy" for name in names]
    with suppress(OSError, ValueError, EOFError):
        return [np.asarray(np.load(path, mmap_mode="c")) for path in paths]
    arrays = make()
    if folder.is_absolute():  # which it is not for a user with no home
        with suppress(OSError):
            _keep(arrays, paths)
    return arrays


def _keep(arrays: Arrays, paths: list[Path]) -> None:
    """Each file appears whole, since other processes may be reading or writing it too."""
    paths[0].parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=paths[0].parent) as scratch:
        for array, path in zip(arrays, paths, strict=True):
            np.save(Path(scratch, path.name), array)
            Path(scratch, path.name).replace(path)
