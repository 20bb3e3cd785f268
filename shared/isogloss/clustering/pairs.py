"""A symmetric matrix as a list of pairs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.errors import InputError

_CHUNK = 1 << 16
"""Values are centred this many at a time, since a copy of millions is slow to make."""


def condensed(square: NDArray[np.floating]) -> Floats:
    """The values above the diagonal, row by row, as SciPy takes them."""
    rows = [row[place + 1 :] for place, row in enumerate(square)]
    return np.concatenate(rows, dtype=np.float64)


def checked_pairs(labels: Sequence[str], distances: NDArray[np.floating]) -> Floats:
    """The distance of each pair, if there are pairs and each has one."""
    if len(labels) < 2:
        raise InputError("too_few_items", "Clusters and layouts need at least two items.")
    pairs = condensed(distances)
    if not np.isfinite(pairs).all():
        first, second = np.argwhere(np.triu(~np.isfinite(distances), 1))[0]
        raise InputError(
            "missing_distance",
            f"{labels[first]!r} and {labels[second]!r} have no distance. Leave one of them out.",
        )
    return pairs


def varies(values: Floats) -> bool:
    """Whether values differ by more than rounding."""
    low, high = (values.min(), values.max()) if len(values) else (0, 0)
    return bool(high - low > 1e-12 * max(high, -low))


def correlation(first: Floats, second: Floats) -> float | None:
    """Pearson's r, or None if either side does not vary."""
    if not (varies(first) and varies(second)):
        return None
    means, sums = (first.mean(), second.mean()), np.zeros(3)
    for start in range(0, len(first), _CHUNK):
        x, y = first[start : start + _CHUNK] - means[0], second[start : start + _CHUNK] - means[1]
        sums += x @ y, x @ x, y @ y
    return float(np.clip(sums[0] / np.sqrt(sums[1] * sums[2]), -1, 1))
