"""Finding many 64-bit keys at once."""

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel

Keys = NDArray[np.uint64]

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF, _ONE = np.uint64(32), np.uint64(1)


@kernel
def _probe(keys: Keys, cells: NDArray[np.int32], wanted: Keys, insert: bool) -> NDArray[np.int32]:
    mask, found = np.uint64(len(cells) - 1), np.empty(len(wanted), np.int32)
    for at in range(len(wanted)):
        key = wanted[at]
        cell = (key ^ key >> _HALF) * MULTIPLIER >> _HALF & mask
        while cells[cell] >= 0 and keys[np.uint32(cells[cell])] != key:
            cell = cell + _ONE & mask
        if insert:
            cells[cell] = at
        found[at] = cells[cell]
    return found


class Lookup:
    """A hash table of distinct keys."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self._cells = np.full(4 << len(keys).bit_length(), -1, np.int32)
        _probe(keys, self._cells, keys, True)

    def find(self, wanted: Keys) -> NDArray[np.int32]:
        """The place of each among `keys`, or -1."""
        return _probe(self.keys, self._cells, wanted.ravel(), False).reshape(wanted.shape)


def frequent(keys: Keys, least: int) -> tuple[Keys, NDArray[np.int64]]:
    """The keys other than 0 that occur `least` times or more, commonest first, and their counts."""
    ordered = np.sort(keys)
    ahead = ordered[least - 1 :]
    distinct, runs = np.unique(
        ahead[(ahead == ordered[: len(ahead)]) & (ahead != 0)], return_counts=True
    )
    order = np.argsort(-runs, kind="stable")
    return distinct[order], runs[order] + (least - 1)
