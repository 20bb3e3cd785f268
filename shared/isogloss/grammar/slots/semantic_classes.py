"""Semantic classes: clusters of words that keep the same company."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.grammar.slots.neighbours import Forms, neighbours

_DOMAINS, _CONTEXTS, _DIMENSIONS, _WINDOW = 100, 5_000, 100, 5
_FITTED_WORDS = 20_000
"""Dimensions and clusters are fitted to this many of the commonest words, and applied to all."""
_WORDS_PER_DOMAIN = 8


def semantic_classes(forms: Forms, counts: NDArray[np.int64], seed: int) -> NDArray[np.int32]:
    """A class for each word that has a count: PPMI, reduced by SVD and clustered by k-means."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    clusters, fitted = min(_DOMAINS, len(counts) // _WORDS_PER_DOMAIN), slice(_FITTED_WORDS)
    if clusters < 2:
        return np.zeros(len(counts), np.int32)
    near = neighbours(forms, counts, min(_CONTEXTS, len(counts)), _WINDOW, sided=False)
    vectors = normalize(_positive_pmi(near), copy=False)
    # On one thread, sums keep their order, and so a seed gives the same classes every time.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        axes = randomized_svd(vectors[fitted], _DIMENSIONS, n_iter=2, random_state=seed)[2]
        points = normalize(vectors @ axes.T)
        means = KMeans(clusters, n_init=1, max_iter=50, random_state=seed)
        labels = means.fit(points[fitted], sample_weight=np.sqrt(counts[fitted])).predict(points)
    return np.unique(labels, return_inverse=True)[1].astype(np.int32)


def _positive_pmi(matrix: Any) -> Any:
    of_word, smoothed = matrix.sum(axis=1).A1, matrix.sum(axis=0).A1 ** 0.75
    expected = np.repeat(of_word, np.diff(matrix.indptr)) * smoothed[matrix.indices]
    matrix.data = np.log(np.maximum(matrix.data * smoothed.sum() / expected, 1))
    matrix.eliminate_zeros()
    return matrix
