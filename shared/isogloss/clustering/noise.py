"""Clustering with noise (Nerbonne et al. 2008), which tells firm borders from chance ones."""

from collections.abc import Iterator

import numpy as np

from isogloss.arrays import Floats


def noisy(pairs: Floats, times: int, noise: float, seed: int) -> Iterator[Floats]:
    """The distances, each raised by up to `noise` of their standard deviation."""
    random, most = np.random.default_rng(seed), noise * pairs.std()
    return (pairs + random.uniform(0, most, len(pairs)) for _ in range(times))


def noisy_cophenetic(pairs: Floats, trees: int = 100, seed: int = 0) -> Floats:
    """The mean height at which each pair joins, over noisy WPGMA and UPGMA trees in turn.

    This is the matrix behind Gabmap's fuzzy clusters. Both sides are `condensed`.
    """
    from scipy.cluster import hierarchy

    total = np.zeros_like(pairs)
    for run, shaken in enumerate(noisy(pairs, trees, 0.5, seed)):
        total += hierarchy.cophenet(hierarchy.linkage(shaken, "average" if run % 2 else "weighted"))
    return total / trees
