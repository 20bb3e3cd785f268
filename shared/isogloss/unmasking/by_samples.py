"""The solver for few samples with many features each. It keeps the products of all pairs of
samples, so that a step costs the same however many features there are."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import sgemm

from isogloss.arrays import Floats, Singles
from isogloss.compiled import fast_kernel
from isogloss.simd import LANES
from isogloss.unmasking import solving
from isogloss.unmasking.solving import DIRECTIONS, MOST_PASSES, State
from isogloss.unmasking.sparse_products import times, transposed_times

_STRETCH = 1_024
_ROUNDING = 1e-6
_EXACT = 32
"""The weights of this many of the commonest columns are small sums of large terms."""


@fast_kernel
def _sweep(
    gram: Singles,
    order: NDArray[np.int64],
    pending: NDArray[np.int64],
    scores: Singles,
    held: Singles,
    norms: Singles,
    signs: Singles,
    ridges: Singles,
    overshoot: float,
    duals: Floats,
    margins: Singles,
    correction: Singles,
    errors: Floats,
) -> None:
    """Visit each sample for the `pending` varieties, and note their largest projected gradients."""
    errors[pending] = 0
    for row in order:
        for variety in pending:
            margin = margins[variety, row]
            for i in range(DIRECTIONS):
                margin += scores[row, i] * correction[variety, i]
            dual, sign, ridge = duals[row, variety], signs[row, variety], ridges[row, variety]
            curvature = norms[row] + ridge
            change = max(-dual, -overshoot * (sign * margin - 1 + dual * ridge) / curvature)
            if change != 0:
                duals[row, variety] = dual + change
                errors[variety] = max(errors[variety], abs(change) * curvature / overshoot)
                step, own, products = np.float32(sign * change), margins[variety], gram[row]
                for other in range(len(own)):
                    own[other] += step * products[other]
                for i in range(DIRECTIONS):
                    correction[variety, i] -= step * scores[row, i] * held[i]


class SampleSolver:
    """A `Solver`. `signs` (samples, varieties) are 1 or -1, and `ridges` are 1 / 2C."""

    def __init__(self, matrix: Any, signs: Singles, ridges: Singles, noise: Singles) -> None:
        self._matrix, self._gram = matrix, _gram(matrix)
        self._signs, self._ridges = np.ascontiguousarray(signs), np.ascontiguousarray(ridges)
        self._common = np.argsort(-np.bincount(matrix.indices), kind="stable")[:_EXACT]
        self._exact: Floats = matrix[:, self._common].toarray().astype(np.float64)
        self._duals = np.zeros(signs.shape)
        self._correction = np.zeros((signs.shape[1], DIRECTIONS), np.float32)
        self._errors: Floats = np.empty(signs.shape[1])
        self._scores = noise
        for _ in range(3):
            self._refine(self._scores)

    @property
    def errors(self) -> Floats:
        return self._errors

    def solve(self, tolerances: Floats, seed: list[int], pulse: Callable[[], None]) -> Singles:
        weights = self._descend(tolerances, seed, pulse)
        # Large duals magnify the rounding of the products, so the margins are checked once.
        if _ROUNDING * np.linalg.norm(self._duals, axis=0).max() > tolerances.min():
            true = times(self._matrix, weights)[:, : len(tolerances)].T
            drift = true - self._margins - self._correction @ self._scores.T
            self._margins += drift
            self._errors = np.maximum(self._errors, np.abs(drift).max(axis=1))
            if (self._errors > tolerances).any():
                return self._descend(tolerances, seed, pulse)
        return weights

    def _descend(self, tolerances: Floats, seed: list[int], pulse: Callable[[], None]) -> Singles:
        random, norms = np.random.default_rng([*seed, self._passes]), self._gram.diagonal()
        held, norms = solving.holding(self._scores, norms, self._duals, self._ridges)
        problem = self._scores, held, norms, self._signs, self._ridges
        state = self._duals, self._margins, self._correction, self._errors
        while (self._errors > tolerances).any() and self._passes < MOST_PASSES:
            pulse()
            pending, order = (
                np.flatnonzero(self._errors > tolerances),
                random.permutation(len(norms)),
            )
            self._correction[pending] *= held
            overshoot = solving.overshoot_after(self._passes)
            _sweep(self._gram, order, pending, *problem, overshoot, *state)
            self._passes += 1
        amounts = self._duals * self._signs + self._mixes @ self._correction.T
        padded = np.pad(amounts.astype(np.float32), ((0, 0), (0, -len(tolerances) % LANES)))
        weights = transposed_times(self._matrix, padded)
        weights[self._common, : len(tolerances)] = self._exact.T @ amounts
        return weights

    def forget(self, columns: NDArray[np.int64], values: Singles) -> None:
        self._exact[:, np.isin(self._common, columns)] = 0
        # In place, which BLAS does in Fortran's order. The matrix is its own transpose.
        sgemm(-1, values, values, 1, self._gram.T, trans_b=True, overwrite_c=True)

    def begin(self) -> None:
        before = self._mixes
        self._refine(self._scores)
        self._correction = self._correction @ (before.T @ self._scores)

    def state(self) -> State:
        return {
            "duals": self._duals,
            "correction": self._correction,
            "scores": self._earlier_scores,
        }

    def restore(self, state: State) -> None:
        self._duals[:], self._correction[:] = state["duals"], state["correction"]
        self._refine(state["scores"])

    def _refine(self, scores: Singles) -> None:
        """One step of subspace iteration, with directions as mixes of samples. Margins are new."""
        self._earlier_scores, mixes = scores, solving.unit_columns(scores)
        both = self._gram @ np.hstack([mixes, self._duals * self._signs], dtype=np.float32)
        scores, self._margins = both[:, :DIRECTIONS], np.ascontiguousarray(both[:, DIRECTIONS:].T)
        turn = solving.whitening(mixes.T.astype(np.float64) @ scores).astype(np.float32)
        turn = turn @ solving.uncorrelating(scores @ turn)
        self._mixes: Singles = mixes @ turn
        self._scores = scores @ turn
        self._errors[:] = np.inf
        self._passes = 0


def _gram(matrix: Any) -> Singles:
    """`matrix @ matrix.T`, with the common columns multiplied as dense ones."""
    samples, by_column = matrix.shape[0], matrix.tocsc()
    common = np.diff(by_column.indptr) > samples / 24
    gram, rare = np.empty((samples, samples), np.float32), by_column[:, ~common]
    rows = rare.tocsr()
    for first in range(0, samples, _STRETCH):
        gram[first : first + _STRETCH] = (rows[first : first + _STRETCH] @ rare.T).toarray()
    columns = np.flatnonzero(common)
    for first in range(0, len(columns), _STRETCH):
        dense = by_column[:, columns[first : first + _STRETCH]].toarray()
        gram += dense @ dense.T
    return gram
