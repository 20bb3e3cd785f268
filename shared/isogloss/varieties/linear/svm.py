"""The paper's classifier: scikit-learn's linear SVM (Dunn 2019, 2.3)."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from isogloss.corpus import Samples
from isogloss.features.base import FeatureSet
from isogloss.features.counts import Counts
from isogloss.progress import Progress, silent
from isogloss.varieties.linear.weights import damped

_BATCH_BYTES = 1 << 20

# A solution that is not quite converged still serves, and a user could do nothing about it.
warnings.filterwarnings("ignore", "Liblinear failed to converge", ConvergenceWarning)


def matrix_of(features: FeatureSet, samples: Samples, progress: Progress = silent) -> Any:
    """A SciPy CSR matrix of float32, with each sample's counts damped and scaled to unit length."""
    parts, done = [], 0
    for batch in samples.batches(_BATCH_BYTES):
        progress(done / len(samples), "Counting features")
        parts.append(features.transform(batch))
        done += len(batch)
    if not parts:
        return features.transform(samples).to_scipy()
    matrix = Counts.join(parts).to_scipy()
    matrix.data = damped(matrix.data)
    return normalize(matrix, copy=False)


def fit_svm(
    matrix: Any, truth: NDArray[np.bool_], cost: float
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Fit each variety against the rest, with balanced classes.

    `truth` has shape (samples, varieties). Return the weights (varieties, columns) and the biases.
    A variety with no sample gets no weights and a bias of -1.
    """
    weights = np.zeros((truth.shape[1], matrix.shape[1]), np.float32)
    bias = np.where(truth.all(axis=0), 1, -1).astype(np.float32)
    contested = np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0))
    used = np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]))
    if not len(contested) or not len(used):
        return weights, bias
    if len(used) < matrix.shape[1]:
        matrix = matrix[:, used]
    # The primal solver draws no random numbers, so fits on several threads repeat exactly.
    svm = LinearSVC(C=cost, class_weight="balanced", dual=False, tol=1e-3)
    if (truth.sum(axis=1) > 1).any():
        for variety in contested:
            svm.fit(matrix, truth[:, variety])
            weights[variety, used], bias[variety] = svm.coef_[0], svm.intercept_[0]
    else:
        svm.fit(matrix, truth.argmax(axis=1))
        signs = np.array([-1, 1]) if len(contested) == 2 else np.ones(len(contested))
        weights[np.ix_(contested, used)] = signs[:, None] * svm.coef_
        bias[contested] = signs * svm.intercept_
    return weights, bias
