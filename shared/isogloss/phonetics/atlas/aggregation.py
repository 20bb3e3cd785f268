"""From the distances of each word to those of whole sites."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats, Integers
from isogloss.compiled import fast_kernel, kernel
from isogloss.phonetics.atlas.words import WordDistances

_CHUNK_VALUES = 12_000_000


@dataclass(frozen=True)
class Aggregate:
    distances: Floats
    """Each pair's mean over the words that both sites have, or NaN."""
    words: NDArray[np.int32]
    alpha: float | None


def aggregate(words: Iterable[WordDistances], sites: int) -> Aggregate:
    """Average over the words, and find Cronbach's alpha on the way."""
    totals, squares = np.zeros((sites, sites)), 0.0
    present, means = list[Integers](), list[float]()
    for word in words:
        first, second = _add(word.distances, word.sites, word.cells, totals)
        pairs = len(word.sites) * (len(word.sites) - 1) / 2
        squares += second - first**2 / pairs
        means.append(first / pairs)
        present.append(word.sites)
    totals += totals.T
    has = np.zeros((len(present), sites), np.float32)
    for row, own in zip(has, present, strict=True):
        row[own] = 1
    shared = (has.T @ has).astype(np.int32)
    weighted = has * np.sqrt(means)[:, None]
    alpha = _alpha(totals - weighted.T @ weighted, shared, squares, len(means))
    distances = np.divide(totals, shared, out=np.full_like(totals, np.nan), where=shared > 0)
    np.fill_diagonal(distances, 0)
    return Aggregate(distances, shared, alpha)


def _alpha(centred: Floats, shared: NDArray[np.int32], squares: float, words: int) -> float | None:
    """Cronbach's alpha from the mean variance and covariance, pooled over the pairs present.

    The square of a pair's sum of centred distances holds every product of two words.
    """
    counts = shared.astype(np.float64)
    for square in (counts, centred):
        np.fill_diagonal(square, 0)
    values = counts.sum() / 2
    products = np.vdot(counts, counts) / 2 - values
    if not products or squares < 1e-9:
        return None
    variance = squares / values
    covariance = (np.vdot(centred, centred) / 2 - squares) / products
    whole = variance + (words - 1) * covariance
    return min(1.0, float(words * covariance / whole)) if whole > 1e-9 * variance else None


def resampled_totals(
    words: Iterable[WordDistances], weights: NDArray[np.float32], sites: int
) -> NDArray[np.float32]:
    """For each row of `weights`, the weighted sum over the words for each pair of sites."""
    from scipy.linalg.blas import sgemm

    pairs = sites * (sites - 1) // 2
    totals = np.zeros((len(weights), pairs), dtype=np.float32)
    chunk = np.empty(
        (min(weights.shape[1], max(8, _CHUNK_VALUES // pairs)), pairs), dtype=np.float32
    )
    remaining: Iterator[WordDistances] = iter(words)
    for start in range(0, weights.shape[1], len(chunk)):
        filled = 0
        for filled, word in enumerate(islice(remaining, len(chunk)), 1):
            _spread(word.distances, word.sites, word.cells, sites, chunk[filled - 1])
        part = weights[:, start : start + filled]
        sgemm(1, chunk[:filled].T, part.T, beta=1, c=totals.T, overwrite_c=True)
    return totals


@kernel
def _by_cell(cells: Integers, count: int) -> tuple[Integers, Integers]:
    """Chains through the places that have each cell: the last of each, and each one's previous."""
    last, previous = np.full(count, -1, dtype=np.int64), np.empty_like(cells)
    for k in range(len(cells)):
        previous[k], last[cells[k]] = last[cells[k]], k
    return last, previous


@kernel
def _expand(distances: Floats, sites: Integers, cells: Integers, end: int, row: Floats) -> None:
    """One cell's distance to each site before `sites[end]`. Those without the word keep 0."""
    for k in range(end):
        row[np.uint64(sites[k])] = distances[np.uint64(cells[k])]


@fast_kernel
def _add(
    distances: Floats, sites: Integers, cells: Integers, totals: Floats
) -> tuple[float, float]:
    """Add a word below the diagonal. Return the sum of its distances, and of their squares."""
    last, previous = _by_cell(cells, len(distances))
    row, counts = np.zeros(len(totals)), np.zeros(len(distances))
    for cell in cells:
        counts[cell] += 1
    first = second = 0.0
    for cell in range(len(distances)):
        own, k = distances[cell], last[cell]
        one, two = own[cell] * (counts[cell] - 1) / 2, own[cell] ** 2 * (counts[cell] - 1) / 2
        for other in range(cell):
            one += counts[other] * own[other]
            two += counts[other] * own[other] ** 2
        first, second = first + counts[cell] * one, second + counts[cell] * two
        _expand(own, sites, cells, k, row)
        while k >= 0:
            target = totals[sites[k]]
            for j in range(sites[k]):
                target[j] += row[j]
            k = previous[k]
    return first, second


@kernel
def _spread(
    distances: Floats, sites: Integers, cells: Integers, count: int, out: NDArray[np.float32]
) -> None:
    """Write a word's distances below the diagonal, row by row."""
    last, previous = _by_cell(cells, len(distances))
    row = np.zeros(count)
    out[:] = 0
    for cell in range(len(distances)):
        k = last[cell]
        _expand(distances[cell], sites, cells, k, row)
        while k >= 0:
            target = out[sites[k] * (sites[k] - 1) // 2 :]
            for j in range(sites[k]):
                target[j] = row[j]
            k = previous[k]
