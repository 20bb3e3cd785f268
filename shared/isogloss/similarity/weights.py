"""The paper's measures on a model's weights: cosines (3.3) and rank correlations (3.4)."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats

_STRETCH = 1 << 14


class WeightMeasures(NamedTuple):
    """Two square arrays. A variety whose weights are all the same has 0 with every other."""

    cosine: Floats
    spearman: Floats

    @classmethod
    def of(cls, weights: NDArray[np.float32]) -> Self:
        """From weights of shape (varieties, columns).

        Columns with no weight are left out. They were never seen in training, and as ties they
        would make the ranks depend on the size of the hash table.
        """
        if not (used := weights.any(axis=0)).all():
            weights = weights.compress(used, axis=1)
        ranks = np.empty_like(weights)
        for variety, row in enumerate(weights):
            ranks[variety] = _centred_ranks(row)
        return cls(cosines(weights), cosines(ranks))

    def summed(self, compared: list[bool]) -> Floats:
        """Each variety's rank correlations with the others that are `compared`, summed."""
        summed: Floats = self.spearman[:, compared].sum(axis=1) - compared
        return summed


def cosines(vectors: NDArray[np.floating]) -> Floats:
    """Between each pair of rows."""
    products = np.zeros((len(vectors), len(vectors)))
    for first in range(0, vectors.shape[1], _STRETCH):
        stretch = vectors[:, first : first + _STRETCH].astype(np.float64)
        products += stretch @ stretch.T
    lengths = np.sqrt(products.diagonal())
    found: Floats = (products / np.maximum(np.outer(lengths, lengths), 1e-300)).clip(-1, 1)
    np.fill_diagonal(found, 1)
    return found


def _centred_ranks(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """Ranks less their mean, with ties sharing theirs."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: NDArray[np.float32] = (counts.cumsum() - (counts + len(values)) / 2).astype(np.float32)
    return ranks[places]
