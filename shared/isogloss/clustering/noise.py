"""Clustering with noise (Nerbonne et al. 2008), which tells firm borders from chance ones."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from isogloss.arrays import Codes, Floats, Integers, Singles
from isogloss.compiled import fast_kernel, inline

_FAR = np.float32(3e38)


def noisy(pairs: Floats, times: int, noise: float, seed: int) -> Iterator[Floats]:
    """The distances, each raised by up to `noise` of their standard deviation."""
    random, most = np.random.default_rng(seed), noise * pairs.std()
    return (pairs + random.uniform(0, most, len(pairs)) for _ in range(times))


def noisy_cophenetic(square: Floats, trees: int = 50, seed: int = 0, noise: float = 0.5) -> Floats:
    """The mean height at which each pair joins, in `trees` noisy trees of each of WPGMA and UPGMA.

    This is the matrix behind Gabmap's fuzzy clusters.
    """
    count, cells = len(square), square.size - len(square)
    variance = np.vdot(square, square) / cells - (square.sum() / cells) ** 2
    most = np.float32(noise * max(variance, 0) ** 0.5)

    def heights(by_size: bool) -> Singles:
        random = np.random.default_rng([seed, by_size])
        total, work = (np.zeros((count, count), np.float32) for _ in range(2))
        for _ in range(trees):
            _shake(square, int(random.integers(1 << 62)), most, work)
            _add_heights(*_agglomerate(work, by_size), total)
        return total

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(heights, (False, True))
    first += second
    del second
    return np.divide(first, 2 * trees, dtype=np.float64)


@fast_kernel
def _shake(square: Floats, key: int, most: np.float32, out: Singles) -> None:
    """A pair's noise is a hash of its two items, so that both halves are filled row by row."""
    codes = np.empty(len(square), np.uint32)
    for item in range(len(codes)):
        code = np.uint64(key + item) * np.uint64(0x9E3779B97F4A7C15)
        codes[item] = ((code ^ code >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)) >> np.uint64(
            32
        )
    step = np.float32(most / 2**24)
    for a in range(len(codes)):
        row, given, own = out[a], square[a], codes[a]
        for b in range(len(codes)):
            mixed = np.uint32(own + codes[b])
            mixed = np.uint32(np.uint32(mixed ^ mixed >> np.uint32(16)) * np.uint32(0x7FEB352D))
            mixed = np.uint32(np.uint32(mixed ^ mixed >> np.uint32(15)) * np.uint32(0x846CA68B))
            row[b] = np.float32(given[b]) + step * np.float32(np.int32(mixed >> np.uint32(8)))
        row[a] = _FAR


@inline
def _nearest(row: Codes, gone: Codes) -> int:
    """Floats that are not negative sort as their bits do, and a minimum of integers vectorises."""
    least = np.int32(0x7FFFFFFF)
    for k in range(len(row)):
        least = min(least, np.int32(row[k] | gone[k]))
    k = 0
    while row[k] != least or gone[k]:
        k += 1
    return k


@fast_kernel
def _agglomerate(work: Singles, by_size: bool) -> tuple[Integers, Singles]:
    """Each merge's two clusters, of which the first lives on, and its height.

    It follows chains of nearest neighbours (Murtagh 1983), and overwrites `work`.
    """
    count, bits = len(work), work.view(np.int32)
    merges, heights = np.empty((count - 1, 2), np.int64), np.empty(count - 1, np.float32)
    sizes, gone = np.ones(count, np.float32), np.zeros(count, np.int32)
    chain, length, alive = np.zeros(count + 1, np.int64), 1, np.arange(count)
    for merge in range(count - 1):
        while True:
            a = chain[length - 1]
            b = _nearest(bits[a], gone)
            if length > 1 and work[a, chain[length - 2]] <= work[a, b]:
                break
            chain[length], length = b, length + 1
        b, length = chain[length - 2], max(length - 2, 0)
        merges[merge, 0], merges[merge, 1], heights[merge] = a, b, work[a, b]
        share = sizes[a] / (sizes[a] + sizes[b]) if by_size else np.float32(0.5)
        sizes[a] += sizes[b]
        kept, other, gone[b] = work[a], work[b], 0x7FFFFFFF
        for k in range(count):
            kept[k] = share * kept[k] + (np.float32(1) - share) * other[k]
        kept[a], left = _FAR, 0
        for k in alive[: count - merge]:
            work[k, a], alive[left] = kept[k], k
            left += k != b
        if not length:
            chain[0], length = a, 1
    return merges, heights


@fast_kernel
def _add_heights(merges: Integers, heights: Singles, total: Singles) -> None:
    """Add the height at which each pair joins.

    With the leaves in order, that is the highest of the joins between neighbours from one leaf to
    the other.
    """
    count = len(total)
    last, following, joins = (
        np.arange(count),
        np.zeros(count, np.int64),
        np.zeros(count, np.float32),
    )
    for merge in range(count - 1):
        a, b = merges[merge]
        following[last[a]], joins[last[a]] = b, heights[merge]
        last[a] = last[b]
    order, places = np.empty(count, np.int64), np.empty(count, np.uint32)
    leaf = merges[-1, 0]
    for place in range(count):
        order[place], places[leaf], leaf = leaf, place, following[leaf]
    row = np.zeros(count, np.float32)
    for place in range(count):
        # The leaves before this one: each is as high as it was for the last leaf, or this join.
        join = joins[order[place - 1]]
        for k in range(place):
            row[k] = max(row[k], join)
        row[place] = 0
        end, highest = place + 1, np.float32(0)
        while end < count:
            highest = max(highest, joins[order[end - 1]])
            if place and highest > join:
                break
            row[end], end = highest, end + 1
        own = total[order[place]]
        for k in range(count):
            own[k] += row[places[k]]
