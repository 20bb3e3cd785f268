"""The form of a grammar or a tagger on disk: a JSON manifest and plain arrays."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from isogloss.errors import ConflictError, InputError

FORMAT = 1

Arrays = Mapping[str, NDArray[Any]]


def write(folder: Path, noun: str, fields: Mapping[str, Any], arrays: Arrays) -> None:
    """Write `NOUN.json` and `NOUN.npz`."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    np.savez(Path(folder, f"{noun}.npz"), allow_pickle=False, **arrays)
    Path(folder, f"{noun}.json").write_bytes(orjson.dumps({"format": FORMAT, **fields}))


def read(folder: Path, noun: str) -> tuple[dict[str, Any], Arrays]:
    """Read what `write` wrote."""
    fields = orjson.loads(Path(folder, f"{noun}.json").read_bytes())
    if fields["format"] > FORMAT:
        raise ConflictError(
            "newer_format",
            f"This {noun} has format {fields['format']}, and this isogloss reads up to {FORMAT}. "
            "Upgrade isogloss.",
        )
    with np.load(Path(folder, f"{noun}.npz")) as arrays:
        return fields, dict(arrays)


def within(array: NDArray[Any], least: int, bound: int) -> bool:
    return array.dtype.kind == "i" and bool(((array >= least) & (array < bound)).all())


def require(whole: bool, noun: str) -> None:
    """Refuse arrays that do not fit together, since kernels trust what they are given."""
    if not whole:
        raise InputError("bad_archive", f"This {noun} is damaged: its parts do not fit together.")
