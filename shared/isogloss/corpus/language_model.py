"""py3langid's model as plain arrays. Unpacking it takes most of a second, so it is cached."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

SCALE = 1024
"""The model's half-precision logarithms are exact as 16-bit multiples of 1 / `SCALE`."""


class Model(NamedTuple):
    """An automaton that finds byte n-grams, and each n-gram's log probability in each language."""

    moves: NDArray[np.uint32]
    rows: NDArray[np.int64]
    features: NDArray[np.int32]
    weights: NDArray[np.int16]
    priors: NDArray[np.float32]


@cache
def load() -> tuple[Model, list[str]]:
    """The model and the code of each of its languages."""
    import py3langid

    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    folder = Path(home, "isogloss", f"languages-1-{py3langid.__version__}")
    paths = [folder / f"{name}.npy" for name in (*Model._fields, "codes")]
    try:
        arrays = [np.asarray(np.load(path, mmap_mode="c")) for path in paths]
    except (OSError, ValueError, EOFError):
        arrays = _unpack()
        if folder.is_absolute():  # which it is not for a user with no home
            with suppress(OSError):
                _keep(arrays, paths)
    return Model(*arrays[:-1]), arrays[-1].tolist()


def _unpack() -> list[NDArray[Any]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    source = LanguageIdentifier.from_model_file(MODEL_FILE)
    with np.errstate(all="ignore"):  # a look-up is far quicker than half-precision arithmetic
        scaled = (np.arange(1 << 16, dtype=np.uint16).view(np.float16) * SCALE).astype(np.int16)
    return [
        np.asarray(source.tk_nextmove, np.uint32),
        np.asarray(source.tk_row, np.int64) << 8,
        np.asarray(source.tk_output, np.int32),
        scaled[source.nb_ptc.view(np.uint16)],
        source.nb_pc * np.float32(SCALE),
        np.array(source.nb_classes),
    ]


def _keep(arrays: list[NDArray[Any]], paths: list[Path]) -> None:
    """Each file appears whole, since other processes may be reading or writing it too."""
    paths[0].parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=paths[0].parent) as scratch:
        for array, path in zip(arrays, paths, strict=True):
            np.save(Path(scratch, path.name), array)
            Path(scratch, path.name).replace(path)
