"""The features of training samples, a batch at a time, so that no corpus is too large."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.corpus import Samples
from isogloss.corpus.spans import running, runs
from isogloss.features.base import FeatureSet
from isogloss.features.characters import grown
from isogloss.features.ngrams import PER_CHARACTER
from isogloss.features.texts import pieces

_BATCH_BYTES = 1 << 22
_KEPT_BYTES = 1 << 25
"""Up to this much text, features are counted once and kept, in about fifteen times the memory."""


class Batch(NamedTuple):
    """Sample `numbers[i]` has the features `ids[offsets[rows[i]]:offsets[rows[i] + 1]]`."""

    numbers: NDArray[np.int64]
    rows: NDArray[np.int64]
    offsets: NDArray[np.int64]
    ids: NDArray[np.uint32]


@kernel
def renumber(
    columns: NDArray[np.uint32], known: NDArray[np.uint32], count: int, ids: NDArray[np.uint32]
) -> int:
    for at in range(len(columns)):
        column = columns[at]
        if not known[column]:
            known[column] = count
            count += 1
        ids[at] = known[column]
    return count


class IdStream:
    """Columns get ids from 1 as they first occur, which puts common ones together in the cache."""

    def __init__(self, features: FeatureSet, samples: Samples) -> None:
        self._features, self._samples = features, samples
        self._sizes = np.diff(running(samples.ends - samples.starts + 1)[samples.spans])
        self._ids = np.zeros(features.width, np.uint32)
        self.size = 1
        """One more than the highest id so far."""
        small = self._sizes.sum() <= _KEPT_BYTES
        self._kept = self._count(samples) if small else None

    def batches(self, order: NDArray[np.int64]) -> Iterator[Batch]:
        """The samples with these numbers, in this order."""
        for run in runs(running(self._sizes[order]), _BATCH_BYTES):
            numbers = order[run]
            if self._kept:
                yield Batch(numbers, numbers, *self._kept)
            else:
                yield Batch(numbers, np.arange(len(numbers)), *self._count(self._samples[numbers]))

    def columns(self) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        """The columns met so far, in rising order, and their ids."""
        columns = np.flatnonzero(self._ids)
        return columns, self._ids[columns]

    def _count(self, samples: Samples) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        ids = np.empty((grown(len(samples.data)) + 2 * len(samples)) * PER_CHARACTER, np.uint32)
        offsets, total = [np.zeros(1, np.int64)], 0
        for piece in pieces(samples):
            counts = self._features.transform(piece)
            self.size = renumber(counts.columns, self._ids, self.size, ids[total:])
            offsets.append(counts.offsets[1:] + total)
            total += len(counts.columns)
        return np.concatenate(offsets), ids[:total]
