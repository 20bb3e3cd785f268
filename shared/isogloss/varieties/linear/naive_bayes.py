"""Naive Bayes's view of each feature: how far more often a variety uses it than the others do."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.corpus import Samples
from isogloss.progress import Progress
from isogloss.varieties.linear.batches import IdStream

SMOOTHING = 0.5


@kernel
def tally(
    rows: NDArray[np.int64],
    offsets: NDArray[np.int64],
    ids: NDArray[np.uint32],
    groups: NDArray[np.int64],
    truth: NDArray[np.bool_],
    totals: NDArray[np.float32],
) -> None:
    """For each run of one group, add to its varieties the root of how many samples hold each id."""
    counts, met = np.zeros(totals.shape[1], np.float32), np.empty(totals.shape[1] + 1, np.uint32)
    found = np.uint64(0)
    for at in range(len(rows)):
        for feature in ids[offsets[rows[at]] : offsets[rows[at] + 1]]:
            met[found] = feature
            found += np.uint64(counts[feature] == 0)
            counts[feature] += 1
        if at + 1 == len(rows) or groups[at + 1] != groups[at]:
            for variety in range(len(totals)):
                if truth[at, variety]:
                    own = totals[variety]
                    for feature in met[:found]:
                        own[feature] += np.sqrt(counts[feature])
            for feature in met[:found]:
                counts[feature] = 0
            found = np.uint64(0)


def _counts(
    stream: IdStream, samples: Samples, strata: NDArray[np.int32], width: int, progress: Progress
) -> Iterator[NDArray[np.float32]]:
    """For each stratum, the count of each id (columns) in each variety (rows).

    A word that one site repeats counts for less than one that many sites use once.
    """
    corpus, done = samples.corpus, 0
    labels = corpus.index.label_sets[samples.documents]
    groups = labels.astype(np.int64) * len(corpus) + corpus.groups[samples.documents]
    order = groups.argsort(kind="stable")
    for stratum in np.unique(strata):
        totals = np.zeros((len(corpus.varieties), width + 1), np.float32)
        for numbers, rows, offsets, ids in stream.batches(order[strata[order] == stratum]):
            progress(done / len(samples), "Counting features")
            tally(rows, offsets, ids, groups[numbers], samples.truth[numbers], totals)
            done += len(numbers)
        yield totals[:, : stream.size]


def log_ratios(
    stream: IdStream, samples: Samples, strata: NDArray[np.int32], width: int, progress: Progress
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each id's log of observed over expected count (varieties, ids), and its count overall.

    The expected count is what the other varieties of the same stratum would have in as much text.
    """
    observed = expected = np.zeros((len(samples.corpus.varieties), 1), np.float32)
    for counts in _counts(stream, samples, strata, width, progress):
        sizes = counts.sum(axis=1, keepdims=True)
        others = counts.sum(axis=0) - counts
        others *= sizes / np.maximum(sizes.sum() - sizes, 1)
        counts[:, : observed.shape[1]] += observed
        others[:, : expected.shape[1]] += expected
        observed, expected = counts, others
    overall = observed.sum(axis=0)
    for lone in np.flatnonzero(~expected.any(axis=1)):  # which shares a stratum with no other
        size = observed[lone].sum()
        expected[lone] = (overall - observed[lone]) * size / max(overall.sum() - size, 1)
    observed += SMOOTHING
    expected += SMOOTHING
    return np.log(np.divide(observed, expected, out=expected), out=expected), overall
