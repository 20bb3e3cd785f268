"""Slow and obvious versions, which the tuned code must equal."""

from functools import cache
from itertools import combinations

import numpy as np


def best_alignment(a, b, costs):
    """The least cost, and the most columns at that cost."""

    @cache
    def rest(i, j):
        moves = []
        if i < len(a):
            moves.append((costs.values[a[i], 0], rest(i + 1, j)))
        if j < len(b):
            moves.append((costs.values[0, b[j]], rest(i, j + 1)))
        if i < len(a) and j < len(b) and costs.allowed[a[i], b[j]]:
            moves.append((costs.values[a[i], b[j]], rest(i + 1, j + 1)))
        return min(((int(step) + cost, less - 1) for step, (cost, less) in moves), default=(0, 0))

    cost, less = rest(0, 0)
    return cost, -less


def word_vectors(wordlist, compare):
    """A row for each word and a column for each pair of sites, with NaN where either lacks it."""
    pairs = list(combinations(range(len(wordlist.sites)), 2))
    vectors = np.full((len(wordlist.words), len(pairs)), np.nan)
    for word, k in np.ndindex(vectors.shape):
        first, second = (wordlist.cell(site, word) for site in pairs[k])
        if first and second:
            vectors[word, k] = compare(first, second)
    return vectors


def cronbach(vectors):
    import pandas as pd

    covariances = pd.DataFrame(vectors.T).cov().to_numpy()
    words = len(covariances)
    variance = np.nanmean(np.diag(covariances))
    covariance = np.nanmean(covariances[~np.eye(words, dtype=bool)])
    return words * covariance / (variance + (words - 1) * covariance)
