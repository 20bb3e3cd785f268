"""Dynamic time warping: the distance between recordings that differ in speed."""

from collections.abc import Sequence

import numpy as np

from isogloss.arrays import Floats, Integers, Singles
from isogloss.compiled import fast_kernel, inline


def warped_distances(features: Sequence[Singles], *, cosine: bool = True) -> Floats:
    """The square matrix for recordings that have a row of features for each frame.

    A diagonal step counts twice, and the least total is divided by the sum of both lengths.
    """
    frames = np.concatenate(features)
    squares = np.einsum("ij,ij->i", frames, frames)
    if cosine:
        frames /= np.sqrt(np.maximum(squares, 1e-12))[:, None]
    out = np.zeros((len(features),) * 2)
    _warp_all(frames, squares, np.cumsum([0, *map(len, features)]), cosine, out)
    return out


@fast_kernel
def _warp_all(
    frames: Singles, squares: Singles, offsets: Integers, cosine: bool, out: Floats
) -> None:
    totals = np.empty(np.diff(offsets).max(), np.float32)
    for a in range(len(out)):
        across = np.ascontiguousarray(frames[offsets[a] : offsets[a + 1]].T)
        own = squares[offsets[a] : offsets[a + 1]]
        for b in range(a):
            apart = frames[offsets[b] : offsets[b + 1]] @ across
            for i in range(len(apart)):
                row, other = apart[i], squares[offsets[b] + i]
                if cosine:
                    for j in range(len(row)):
                        row[j] = np.float32(1) - row[j]
                else:
                    for j in range(len(row)):
                        row[j] = np.sqrt(abs(other + own[j] - row[j] - row[j]))
            out[a, b] = out[b, a] = max(_warp(apart, totals), 0) / (len(apart) + len(own))


@inline
def _warp(apart: Singles, totals: Singles) -> float:
    """The cheapest path from corner to corner. `totals` is room for one row."""
    left = np.float32(0)
    for j in range(apart.shape[1]):
        left = totals[j] = left + apart[0, j]
    for i in range(1, len(apart)):
        row, diagonal, left = apart[i], np.float32(1e30), np.float32(1e30)
        for j in range(len(row)):
            above = totals[j]
            left = totals[j] = min(min(above, diagonal + row[j]), left) + row[j]
            diagonal = above
    return float(left)
