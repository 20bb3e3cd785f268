"""Word classes and semantic classes, found from the company that words keep."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.grammar.lookup import Keys, Lookup, frequent
from isogloss.grammar.spelling import suffixes
from isogloss.grammar.words import code_points

Forms = NDArray[np.int32]
"""Running text: each word's rank by frequency, `RARE`, or `BREAK` after a sentence."""

RARE, BREAK = -1, -2

_CLASSES, _NEIGHBOURS, _CLASS_DIMENSIONS = 40, 500, 50
_DOMAINS, _CONTEXTS, _DOMAIN_DIMENSIONS, _WINDOW = 100, 5_000, 100, 5
_FITTED_WORDS = 20_000
"""Dimensions and clusters are fitted to this many of the commonest words, and applied to all."""
_WORDS_PER_CLUSTER = 8
_ENDING_SUPPORT = 3


@kernel
def _company(
    forms: Forms,
    starts: NDArray[np.int64],
    contexts: int,
    window: int,
    sided: bool,
) -> tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.int64]]:
    """Count the neighbours of each word, as CSR arrays. `starts` are the words' running counts."""
    words = len(starts) - 1
    places, filled = np.empty(starts[-1], np.int32), starts.copy()
    for at in range(len(forms)):
        if 0 <= forms[at] < words:
            places[filled[forms[at]]] = at
            filled[forms[at]] += 1
    tally, most = np.zeros(2 * contexts + 2, np.float32), 0
    for word in range(words):
        most += min(len(tally), 2 * window * (starts[word + 1] - starts[word]))
    counts, columns = np.empty(most + 1, np.float32), np.empty(most + 1, np.int32)
    offsets, total = np.zeros(words + 1, np.int64), 0
    for word in range(words):
        for place in places[starts[word] : starts[word + 1]]:
            for side in range(2):
                for distance in range(1, window + 1):
                    other = forms[place + (distance if side else -distance)]
                    column = contexts if other == BREAK else other
                    if 0 <= other < contexts or (sided and other == BREAK):
                        column += (contexts + 1) * side * sided
                        columns[total] = column
                        total += tally[column] == 0
                        tally[column] += 1
                    if other == BREAK:  # which also ends the text, and so comes "before" its start
                        break
        for entry in range(offsets[word], total):
            counts[entry], tally[columns[entry]] = tally[columns[entry]], 0
        offsets[word + 1] = total
    return counts[:total], columns[:total], offsets


def word_classes(forms: Forms, counts: NDArray[np.int64], seed: int) -> NDArray[np.int32]:
    """A class for each word that has a count, from the common words to its left and right."""
    vectors = _positive_pmi(forms, counts, _NEIGHBOURS, 1, True)
    return _clusters(vectors, counts, _CLASS_DIMENSIONS, _CLASSES, seed)


def semantic_classes(forms: Forms, counts: NDArray[np.int64], seed: int) -> NDArray[np.int32]:
    """A class for each word that has a count, from the words within five places of it."""
    vectors = _positive_pmi(forms, counts, _CONTEXTS, _WINDOW, False)
    return _clusters(vectors, counts, _DOMAIN_DIMENSIONS, _DOMAINS, seed)


def _positive_pmi(
    forms: Forms, counts: NDArray[np.int64], contexts: int, window: int, sided: bool
) -> Any:
    from scipy.sparse import csr_matrix

    contexts, starts = min(contexts, len(counts)), np.concatenate([[0], counts.cumsum()])
    shape = len(counts), (contexts + 1) * (1 + sided)
    matrix = csr_matrix(_company(forms, starts, contexts, window, sided), shape=shape)
    of_word, smoothed = matrix.sum(axis=1).A1, matrix.sum(axis=0).A1 ** 0.75
    expected = np.repeat(of_word, np.diff(matrix.indptr)) * smoothed[matrix.indices]
    matrix.data = np.log(np.maximum(matrix.data * smoothed.sum() / expected, 1))
    matrix.eliminate_zeros()
    return matrix


def _clusters(
    vectors: Any, counts: NDArray[np.int64], dimensions: int, most: int, seed: int
) -> NDArray[np.int32]:
    """Reduce by SVD and run k-means. Classes are numbered by their commonest members."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    clusters = min(most, len(counts) // _WORDS_PER_CLUSTER)
    if clusters < 2:
        return np.zeros(len(counts), np.int32)
    vectors, fitted = normalize(vectors, copy=False), slice(_FITTED_WORDS)
    # On one thread, sums keep their order, and so a seed gives the same classes every time.
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        axes = randomized_svd(vectors[fitted], dimensions, n_iter=2, random_state=seed)[2]
        points = normalize(vectors @ axes.T)
        means = KMeans(clusters, n_init=1, max_iter=50, random_state=seed)
        labels = means.fit(points[fitted], sample_weight=np.sqrt(counts[fitted])).predict(points)
    _, firsts, places = np.unique(labels, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[places].astype(np.int32)


def ending_classes(
    spellings: Sequence[str], classes: NDArray[np.int32]
) -> tuple[Keys, NDArray[np.int32]]:
    """The endings that several words share, and the commonest class of each and then of all."""
    characters, bounds = code_points(list(spellings))
    keys = suffixes(characters, bounds[:-1], bounds[1:])
    endings = frequent(keys.ravel(), _ENDING_SUPPORT)[0]
    votes = np.zeros((len(endings) + 1, classes.max() + 1), np.int64)
    np.add.at(votes, (Lookup(endings).find(keys), classes[:, None]), 1)
    votes[-1] = np.bincount(classes)
    return endings, votes.argmax(axis=1).astype(np.int32)
