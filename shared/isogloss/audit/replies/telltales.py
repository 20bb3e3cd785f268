"""Finds replies whose wording gives the prompt's variety away, in whatever words or language.

This is a classifier two-sample test. Each reply is marked by what was learned from the other folds,
so where varieties get the same replies, they are marked equally often.
"""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from isogloss.arrays import Codes, Flags, Floats
from isogloss.audit.rows import Places
from isogloss.audit.statistics.intervals import quantile

_FOLDS = 5
_FEWEST_USES = 8
_ALPHA = 0.05
_NAMED = 8


def presence(texts: Iterable[list[str]], vocabulary: dict[str, int]) -> csr_array:
    """Which words of the vocabulary each text has."""
    found = [sorted({vocabulary[word] for word in text if word in vocabulary}) for text in texts]
    ends = np.cumsum([0, *map(len, found)])
    columns = np.fromiter((column for own in found for column in own), np.int32, ends[-1])
    return csr_array((np.ones(len(columns)), columns, ends), (len(found), len(vocabulary)))


def telltale(
    replies: csr_array, prompts: csr_array, own: Places, reference: Places, clusters: Codes
) -> Flags:
    """For every row, whether its reply is more like those to `own` than those to `reference`."""
    marked, folds = np.zeros(replies.shape[0], bool), clusters % _FOLDS
    for fold in range(_FOLDS):
        one, other = own[folds[own] != fold], reference[folds[reference] != fold]
        if (weights := _weights(replies, prompts, one, other)).any():
            scores = replies @ weights
            middle = (scores[one].mean() + scores[other].mean()) / 2
            marked |= (folds == fold) & (scores > middle)
    return marked


def strongest(replies: csr_array, prompts: csr_array, own: Places, other: Places) -> list[int]:
    """The words that most mark the replies to `own`."""
    weights = _weights(replies, prompts, own, other)
    return [int(word) for word in np.argsort(-weights, kind="stable")[:_NAMED] if weights[word] > 0]


def _weights(replies: csr_array, prompts: csr_array, one: Places, other: Places) -> Floats:
    """Log odds ratios of the words that surely differ, and not because the prompts' words do."""
    if not len(one) or not len(other):
        return np.zeros(replies.shape[1])
    here, there = replies[one].sum(axis=0), replies[other].sum(axis=0)
    gap, pooled = here / len(one) - there / len(other), (here + there) / (len(one) + len(other))
    error = np.sqrt(pooled * (1 - pooled) * (1 / len(one) + 1 / len(other)))
    tested = here + there >= _FEWEST_USES
    sure = tested & (np.abs(gap) > quantile(_ALPHA / max(tested.sum(), 1)) * error)
    echoed = prompts[one].sum(axis=0) / len(one) - prompts[other].sum(axis=0) / len(other)
    odds = (here + 0.5) / (len(one) - here + 0.5) * (len(other) - there + 0.5) / (there + 0.5)
    return np.where(sure & (echoed * gap < gap**2 / 2), np.log(odds), 0)
