"""The best alignment of two forms, column by column."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from isogloss.arrays import Codes, Integers
from isogloss.compiled import kernel
from isogloss.phonetics.alignment.costs import UNIT, Costs
from isogloss.phonetics.alignment.guide import align_guided
from isogloss.phonetics.sounds.segments import Segmented


@dataclass(frozen=True)
class Paths:
    """Alignments end to end."""

    cost: Integers
    """In millionths."""
    length: Integers
    ends: Integers
    codes: Codes
    """A row of two codes for each column."""

    @classmethod
    def of(cls, codes: Codes, length: Integers, costs: Costs) -> Self:
        """Alignments of these lengths, with the sums of their columns' costs."""
        ends = np.cumsum(length)
        running = np.concatenate([[0], np.cumsum(costs.values[codes[:, 0], codes[:, 1]])])
        return cls(running[ends] - running[ends - length], length, ends, codes)

    def columns(self, pair: int) -> Codes:
        return self.codes[self.ends[pair] - self.length[pair] : self.ends[pair]]


def align_pairs(forms: Segmented, costs: Costs, first: ArrayLike, second: ArrayLike) -> Paths:
    """Align form `first[k]` with form `second[k]`, for each k.

    Of the cheapest alignments this takes the longest, then the best by `Costs.finer`, and then
    that whose gaps are latest.
    """
    first, second = np.array(first, dtype=np.int64), np.array(second, dtype=np.int64)
    room = int(forms.lengths[first].sum() + forms.lengths[second].sum())
    codes, length = np.empty((room, 2), dtype=np.int32), np.empty_like(first)
    if (guide := costs.guide) is None:
        _align(forms.codes, forms.offsets, costs.path_steps(), first, second, codes, length)
        return Paths.of(codes[: length.sum()], length, costs)
    # Guided alignments that tie may differ in cost, so the order of two forms must not count.
    turned = forms.ranks[first] > forms.ranks[second]
    first, second = np.where(turned, (second, first), (first, second))
    tables = costs.values / UNIT, costs.allowed, guide.amounts, guide.values
    align_guided(forms.codes, forms.offsets, *tables, first, second, codes, length)
    codes = codes[: length.sum()]
    return Paths.of(np.where(turned.repeat(length)[:, None], codes[:, ::-1], codes), length, costs)


def align_columns(steps: Integers) -> Codes:
    """The best alignment of two rows of anything, as pairs of places from 1, with 0 for a gap.

    `steps[i, j]` is as in `Costs.steps`, for the ith of one row and the jth of the other.
    """
    first, second = (np.arange(1, size, dtype=np.int32) for size in steps.shape)
    path = np.empty((sum(steps.shape), 2), np.int32)
    return path[: _trace(first, second, steps, np.zeros_like(steps), path)][::-1]


def count_columns(
    forms: Segmented, costs: Costs, pairs: Codes, weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """How often each segment meets each other, if row k of `pairs` counts `weights[k]` times."""
    counts = np.zeros(costs.values.shape)
    _count(forms.codes, forms.offsets, costs.path_steps(), pairs, weights, counts)
    return counts + counts.T


@kernel
def _trace(a: Codes, b: Codes, steps: Integers, best: Integers, path: Codes) -> int:
    """Write the columns into `path` from last to first, and return their number."""
    for i in range(len(a)):
        left = 0
        for j in range(len(b)):
            left = min(best[i, j] + steps[np.uint32(a[i]), np.uint32(b[j])], best[i, j + 1], left)
            best[i + 1, j + 1] = left
    i, j, length = len(a), len(b), 0
    while i or j:
        deletes = i > 0 and best[i - 1, j] == best[i, j]
        inserts = not deletes and best[i, j - 1] == best[i, j]
        path[length, 0] = 0 if inserts else a[i - 1]
        path[length, 1] = 0 if deletes else b[j - 1]
        i, j, length = i - (not inserts), j - (not deletes), length + 1
    return length


@kernel
def _workspace(offsets: Integers) -> tuple[Integers, Codes]:
    size = 1
    for form in range(len(offsets) - 1):
        size = max(size, offsets[form + 1] - offsets[form] + 1)
    return np.zeros((size, size), dtype=np.int64), np.empty((2 * size, 2), dtype=np.int32)


@kernel
def _align(
    codes: Codes,
    offsets: Integers,
    steps: Integers,
    first: Integers,
    second: Integers,
    columns: Codes,
    lengths: Integers,
) -> None:
    best, path = _workspace(offsets)
    used = 0
    for k in range(len(first)):
        a = codes[offsets[first[k]] : offsets[first[k] + 1]]
        b = codes[offsets[second[k]] : offsets[second[k] + 1]]
        lengths[k] = _trace(a, b, steps, best, path)
        for column in range(lengths[k] - 1, -1, -1):
            columns[used, 0], columns[used, 1] = path[column, 0], path[column, 1]
            used += 1


@kernel
def _count(
    codes: Codes,
    offsets: Integers,
    steps: Integers,
    pairs: Codes,
    weights: NDArray[np.float64],
    counts: NDArray[np.float64],
) -> None:
    best, path = _workspace(offsets)
    for k in range(len(pairs)):
        a = codes[offsets[pairs[k, 0]] : offsets[pairs[k, 0] + 1]]
        b = codes[offsets[pairs[k, 1]] : offsets[pairs[k, 1] + 1]]
        for column in range(_trace(a, b, steps, best, path)):
            counts[path[column, 0], path[column, 1]] += weights[k]
