"""Draws the rows whose true variety is worth finding out."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from isogloss.arrays import Codes, Flags
from isogloss.audit.rows import Places, Rows
from isogloss.audit.statistics.metrics import Metric

SAMPLE_SIZE, FEWEST_SAMPLED = 300, 20

_MOST_STRATA = 9
_MOST_SKIPPED = 0.05
_SALT = 0x150_6105
"""Keeps the draw unrelated to a table that was itself made with NumPy and the same seed."""


@dataclass(frozen=True)
class Draw:
    """An order of the rows, such that any start of it is a stratified random sample.

    Strata are outcomes, and take turns until they run out. The order follows from the seed, so a
    sample can be checked, and extended later.
    """

    strata: Codes
    """Each row's stratum, or -1 if it is in no metric's denominator."""
    order: Places

    @classmethod
    def of(cls, rows: Rows, metrics: list[Metric], seed: int) -> Self:
        return cls.within(_strata(rows, metrics), seed)

    @classmethod
    def within(cls, strata: Codes, seed: int) -> Self:
        # NumPy keeps a bit generator's raw stream the same from release to release.
        keys = np.random.PCG64([seed, _SALT]).random_raw((2, len(strata)))
        shuffled = np.lexsort((keys[0], strata))
        shuffled = shuffled[strata[shuffled] >= 0]
        turn = np.arange(len(shuffled)) - strata[shuffled].searchsorted(strata[shuffled])
        return cls(strata, shuffled[np.lexsort((keys[1][shuffled], turn))])

    def next(self, labelled: Flags, size: int) -> Places:
        """The first rows that have no label yet."""
        return self.order[~labelled[self.order]][:size]

    def sample(self, labelled: Flags, *, at_random: bool) -> Places:
        """The labelled rows of the longest start of the order in which few were skipped.

        If they were chosen `at_random` by other means, they all count.
        """
        done = labelled[self.order]
        if at_random:
            return self.order[done]
        enough = done.cumsum() >= (1 - _MOST_SKIPPED) * np.arange(1, len(done) + 1)
        end = np.flatnonzero(enough)[-1] + 1 if enough.any() else 0
        return self.order[:end][done[:end]]


def _strata(rows: Rows, metrics: list[Metric]) -> Codes:
    """Rows are alike if every rate treats them alike. With no rates, a measure's quartiles do."""
    needed = np.logical_or.reduce([metric.counted for metric in metrics])
    pattern = np.zeros(len(rows), np.int64)
    for metric in metrics:
        if metric.is_rate:
            pattern = pattern * 3 + metric.counted * (1 + metric.values)
        if pattern.max() > 1 << 60:
            pattern = np.unique(pattern, return_inverse=True)[1]
    mean = next((m for m in metrics if not m.is_rate and m.counted.any()), None)
    if mean and len(np.unique(pattern[mean.counted])) == 1:
        quartiles = np.quantile(mean.values[mean.counted], [0.25, 0.5, 0.75])
        pattern = np.where(mean.counted, -1 - quartiles.searchsorted(mean.values), pattern)
    _, which, sizes = np.unique(pattern[needed], return_inverse=True, return_counts=True)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    strata = np.full(len(rows), -1, np.int32)
    strata[needed] = np.minimum(rank, _MOST_STRATA)[which]
    return strata
