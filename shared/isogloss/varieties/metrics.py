"""Scores of answers against the truth. Both are boolean arrays of shape (samples, varieties)."""

import numpy as np
from numpy.typing import NDArray

from isogloss.schemas.models.classification import ReliabilityBin, Score, Spread

Labels = NDArray[np.bool_]

_BINS = 10


def likeliest(values: NDArray[np.floating]) -> Labels:
    """The answer that names each row's highest value."""
    return np.asarray(np.eye(values.shape[1], dtype=np.bool_)[values.argmax(axis=1)])


def precision_recall_f1(truth: Labels, answers: Labels) -> NDArray[np.float64]:
    """Shape (3, varieties). A share of nothing is 0."""
    right, given, true = (truth & answers).sum(axis=0), answers.sum(axis=0), truth.sum(axis=0)
    return np.asarray(right / np.maximum([given, true, (given + true) / 2], 0.5))


def score(truth: Labels, answers: Labels) -> Score:
    """Mean F1 over the varieties that have samples."""
    f1, support = precision_recall_f1(truth, answers)[2], truth.sum(axis=0)
    return Score(weighted_f1=f1 @ support / support.sum(), macro_f1=f1[support > 0].mean())


def constant_score(truth: Labels, label_lists: bool) -> Score:
    """The score of always naming the commonest variety or, with label lists, every variety."""
    answer = np.ones_like(truth[:1]) if label_lists else likeliest(truth.mean(axis=0)[None])
    return score(truth, np.broadcast_to(answer, truth.shape))


def confusion(truth: Labels, answers: Labels) -> NDArray[np.int64]:
    """How many samples of each variety (rows) were given each answer (columns)."""
    return (truth.T.astype(np.float64) @ answers).astype(np.int64)


def reliability(truth: Labels, probabilities: NDArray[np.floating]) -> list[ReliabilityBin]:
    """The top probability beside its accuracy, in bins of equal width. Empty bins are left out.

    Probabilities sum to 1, so one of a text's two true labels counts as half right.
    """
    stated, right = probabilities.max(axis=1), truth[likeliest(probabilities)] / truth.sum(axis=1)
    bins = np.minimum(stated * _BINS, _BINS - 1).astype(np.int64)
    return [
        ReliabilityBin(
            samples=own.sum(), probability=stated[own].mean(), accuracy=right[own].mean()
        )
        for own in np.unique(bins)[:, None] == bins
    ]


def calibration_error(bins: list[ReliabilityBin]) -> float:
    """The mean gap between the top probability and its accuracy."""
    gaps = sum(own.samples * abs(own.probability - own.accuracy) for own in bins)
    return gaps / sum(own.samples for own in bins)


def spread(values: list[float]) -> Spread:
    return Spread(minimum=min(values), mean=sum(values) / len(values), maximum=max(values))
