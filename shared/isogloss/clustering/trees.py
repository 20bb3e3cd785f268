"""Agglomerative clustering, and how often resampled data gives the same clusters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.clustering.pairs import checked_pairs, correlation
from isogloss.errors import InputError
from isogloss.schemas.clustering import Dendrogram, Linkage, Merge


def dendrogram(
    labels: Sequence[str],
    distances: NDArray[np.floating],
    linkage: Linkage = "average",
    resampled: Iterable[NDArray[np.floating]] = (),
) -> Dendrogram:
    """Cluster items by their `distances`, a square matrix with a finite value for every pair.

    `resampled` gives such matrices from resampled data, one at a time, and each merge then has its
    support. `ward` squares the distances, as SciPy and R's `ward.D2` do.
    """
    from scipy.cluster import hierarchy

    others = (hierarchy.linkage(checked_pairs(labels, other), linkage) for other in resampled)
    return supported(labels, distances, linkage, others)


def supported(
    labels: Sequence[str],
    distances: NDArray[np.floating],
    linkage: Linkage,
    others: Iterable[Floats],
) -> Dendrogram:
    """The same, from the trees of the resampled data as SciPy makes them."""
    from scipy.cluster import hierarchy

    pairs = checked_pairs(labels, distances)
    tree = hierarchy.linkage(pairs, linkage)
    found: Counter[int] = Counter()
    trials = 0
    for other in others:
        found.update(_members(other))
        trials += 1
    shares = [found[members] / trials for members in _members(tree)] if trials else repeat(None)
    merges = [
        Merge(
            left=int(left),
            right=int(right),
            height=height,
            size=int(size),
            support=share,
        )
        for (left, right, height, size), share in zip(tree.tolist(), shares, strict=False)
    ]
    return Dendrogram(
        labels=list(labels),
        linkage=linkage,
        merges=merges,
        order=hierarchy.leaves_list(tree).tolist(),
        cophenetic_correlation=correlation(pairs, hierarchy.cophenet(tree)),
    )


def cut(tree: Dendrogram, clusters: int) -> list[int]:
    """Each label's cluster, when the highest merges are undone to leave exactly `clusters`.

    Clusters are numbered from 0, in the tree's `order`.
    """
    items = len(tree.labels)
    if not 1 <= clusters <= items:
        raise InputError(
            "invalid_clusters",
            f"{items:,} items make from 1 to {items:,} clusters, not {clusters}.",
        )
    root = list(range(2 * items - clusters))
    for node in reversed(range(items, len(root))):
        merge = tree.merges[node - items]
        root[merge.left] = root[merge.right] = root[node]
    numbers: dict[int, int] = {}
    for item in tree.order:
        numbers.setdefault(root[item], len(numbers))
    return [numbers[root[item]] for item in range(items)]


def _members(tree: Floats) -> list[int]:
    """The items under each merge, as the set bits of an integer."""
    items = len(tree) + 1
    members = [1 << item for item in range(items)]
    for left, right in tree[:, :2].astype(int).tolist():
        members.append(members[left] | members[right])
    return members[items:]
