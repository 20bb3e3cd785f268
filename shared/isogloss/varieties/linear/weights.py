"""A linear model over sparse counts: what every way of fitting produces."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.features.counts import Counts
from isogloss.features.texts import Texts, pieces
from isogloss.simd import LANES, add, load, multiply, prefetch, spread, store

Arrays = Mapping[str, NDArray[Any]]

_NO_COUNTS = np.empty(0, np.float32)
_AHEAD = np.uint64(64)
"""Weights are fetched from memory so many features before they are needed."""
_LARGEST = 32767
_FAMILIARITY_LEVELS = 75
_KNOWN_FROM, _COMMON_FROM = (0, 3, 12), (0, 3e-4, 2e-3)
"""The counts, and the shares of the highest count, above which a feature is more familiar."""
_FAMILIARITY = np.array([0, 1 / 15, 7 / 15, 1], np.float32)


class Scores(NamedTuple):
    """What a linear model makes of a batch of texts."""

    margins: NDArray[np.float32]
    """Shape (texts, varieties). Higher speaks for the variety; these are not probabilities."""
    familiarity: NDArray[np.float32]
    """How common each text's features were in training, on average. It is 0 if none was seen."""
    words: NDArray[np.int32]
    terms: NDArray[np.float32] | None = None
    """Where the margins combine several kinds of evidence, each of those."""
    heed: NDArray[np.float32] | None = None
    """With the terms: the share of its names' weight that is left in each text's margins."""

    @classmethod
    def join(cls, parts: "list[Scores]") -> "Scores":
        """One or more batches, end to end, without their terms."""
        if len(parts) == 1:
            return parts[0]
        return cls(*map(np.concatenate, zip(*(part[:3] for part in parts), strict=True)))


def damped(counts: NDArray[Any]) -> NDArray[np.float32]:
    """One plus the log of each count, so that the commonest features do not drown the rest."""
    values: NDArray[np.float32] = 1 + np.log(counts, dtype=np.float32)
    return values


@kernel
def _score(
    offsets: NDArray[np.int64],
    columns: NDArray[np.uint32],
    counts: NDArray[np.float32],
    words: NDArray[np.int32],
    table: NDArray[np.int16],
    steps: NDArray[np.float32],
    bias: NDArray[np.float32],
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    rows, varieties, blocks = len(offsets) - 1, len(bias), table.shape[1] // LANES
    margins, familiarity = np.empty((rows, varieties), np.float32), np.empty(rows, np.float32)
    sums, final = np.empty(table.shape[1], np.float32), np.uint64(len(columns) - 1)
    for row in range(rows):
        first, last = offsets[row], offsets[row + 1]
        total = squares = float(last - first)
        if len(counts):
            total, squares = float(words[row]), 0.0
            for count in counts[first:last]:
                squares += float(count) ** 2
        for block in range(0, blocks, 2):  # two sums take hardly longer than one
            other = min(block + 1, blocks - 1)
            left = right = spread(0.0)
            for at in range(np.uint64(first), np.uint64(last)):
                prefetch(table, columns[min(at + _AHEAD, final)] * blocks + other)
                start = columns[at] * blocks
                one, two = load(table, start + block), load(table, start + other)
                if len(counts):
                    one, two = multiply(one, spread(counts[at])), multiply(two, spread(counts[at]))
                left, right = add(left, one), add(right, two)
            store(sums, block, left)
            store(sums, other, right)
        scale = 1 / np.sqrt(max(squares, 1.0))
        for variety in range(varieties):
            margins[row, variety] = sums[variety] * steps[variety] * scale + bias[variety]
        familiarity[row] = sums[varieties] * steps[varieties] / max(total, 1.0)
    return margins, familiarity


@dataclass(frozen=True)
class LinearModel:
    """A text's margins are `weights @ x + bias`, where x is its damped counts at unit length.

    Weights are 16-bit multiples of a step, with those of one column side by side, so that scoring a
    feature is one read from memory. The column's familiarity follows the last variety.
    """

    table: NDArray[np.int16]
    """Shape (columns, a multiple of LANES)."""
    steps: NDArray[np.float32]
    bias: NDArray[np.float32]

    @classmethod
    def of(
        cls,
        width: int,
        columns: NDArray[np.int64],
        weights: NDArray[np.float32],
        bias: NDArray[np.float32],
        familiarity: NDArray[np.float32],
    ) -> Self:
        """Round `weights` (varieties, len(columns)). All other columns have no weight."""
        values = np.vstack([weights, familiarity], dtype=np.float32)
        steps = np.abs(values).max(axis=1, initial=1e-9) / np.float32(_LARGEST)
        steps[-1] = 1 / _FAMILIARITY_LEVELS
        values /= steps[:, None]
        return cls._spread(width, columns, np.rint(values, out=values), steps, bias)

    @classmethod
    def _spread(
        cls,
        width: int,
        columns: NDArray[np.int64],
        values: NDArray[Any],
        steps: NDArray[np.float32],
        bias: NDArray[np.float32],
    ) -> Self:
        table = np.zeros((width, -(-len(steps) // LANES) * LANES), np.int16)
        table[columns, : len(values)] = values.T
        return cls(table, steps.astype(np.float32), bias.astype(np.float32))

    def weights(self, columns: NDArray[Any] | slice = slice(None)) -> NDArray[np.float32]:
        """Shape (varieties, columns)."""
        varieties = len(self.bias)
        return np.multiply(self.table[columns][:, :varieties].T, self.steps[:-1, None], order="C")

    def write(self, path: Path) -> None:
        """Save `columns` that have any weight and their `weights`, as `np.savez` would.

        It is done a few varieties at a time, since all would take twice the table's memory.
        """
        count = len(self.bias)
        columns = np.flatnonzero(self.table[:, :count].any(axis=1))
        np.savez(path, columns=columns)
        header = {"descr": "<f4", "fortran_order": False, "shape": (count, len(columns))}
        with (
            ZipFile(path, "a") as zipped,
            zipped.open("weights.npy", "w", force_zip64=True) as file,
        ):
            np.lib.format.write_array_header_1_0(file, header)
            for first in range(0, count, LANES):
                own = slice(first, min(first + LANES, count))
                file.write((self.table[columns, own] * self.steps[own]).T.astype("<f4").tobytes())

    def score(self, counts: Counts) -> Scores:
        """Score texts whose features have been counted."""
        values = _NO_COUNTS if counts.counts is None else damped(counts.counts)
        rows = counts.offsets, counts.columns, values, counts.words
        return Scores(*_score(*rows, self.table, self.steps, self.bias), counts.words)

    def read(self, features: FeatureSet, texts: Texts) -> Scores:
        """Score texts, with the same result as counting their features first."""
        return Scores.join([self.score(features.transform(piece)) for piece in pieces(texts)])

    def pruned(self, most: int) -> Self:
        """Keep the weights of the columns that move margins most, rounded to fewer levels."""
        columns = np.flatnonzero(self.table[:, len(self.bias)])
        weights, familiarity = self.weights(columns), self.table[columns, len(self.bias)]
        strength = weights.var(axis=0) * familiarity
        weights[:, np.argsort(-strength, kind="stable")[most:]] = 0
        step = max(np.sqrt(np.square(weights).sum() / max(np.count_nonzero(weights), 1)) / 2, 1e-9)
        levels = np.rint(weights / step).clip(-_LARGEST, _LARGEST)
        steps = np.r_[np.full(len(self.bias), step), self.steps[-1]]
        values = np.vstack([levels, familiarity])
        return self._spread(len(self.table), columns, values, steps, self.bias)

    def rearranged(self, old: list[str], new: list[str]) -> Self:
        """The model for another list of varieties. One that it did not have gets no weights."""
        rows = np.array([*(old.index(name) if name in old else -1 for name in new), len(old)])
        columns, known = np.flatnonzero(self.table[:, len(old)]), rows >= 0
        values = (self.table[columns][:, rows] * known).T
        bias = np.where(known[:-1], self.bias[rows[:-1]], -1)
        return self._spread(len(self.table), columns, values, self.steps[rows], bias)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """The stored form, which leaves out the columns that have no weight."""
        varieties = len(self.bias)
        used = self.table[:, :varieties].any(axis=1)
        values = np.ascontiguousarray(self.table[used, :varieties].T)
        return {
            "used": np.packbits(used),
            "values": values.astype(np.int8) if np.abs(values).max(initial=0) < 128 else values,
            "familiarity": self.table[:, varieties].astype(np.uint8),
            "steps": self.steps,
            "bias": self.bias,
        }

    @classmethod
    def from_arrays(cls, width: int, varieties: int, arrays: Arrays) -> Self:
        """Read the stored form, and check its shape, since the kernel trusts it."""
        columns = np.flatnonzero(np.unpackbits(arrays["used"]).view(np.bool_))
        values, steps, bias = arrays["values"], arrays["steps"], arrays["bias"]
        if (len(values), steps.shape, bias.shape) != (varieties, (varieties + 1,), (varieties,)):
            raise InputError("damaged_model", "This model's weights do not fit its card.")
        linear = cls._spread(width, columns, values, steps, bias)
        linear.table[:, len(linear.bias)] = arrays["familiarity"]
        return linear


def familiarity_of(counts: NDArray[Any]) -> NDArray[np.float32]:
    """Of each column, from 0 to 1: how surely its count in training makes it a known feature."""
    # In a large corpus every hashed column is met now and then, so a few times mean little.
    edges = np.maximum(_KNOWN_FROM, np.multiply(_COMMON_FROM, counts.max(initial=0)))
    return np.asarray(_FAMILIARITY[edges.searchsorted(counts)])
