"""Unmasking on matrices: fit, score, and remove each variety's strongest features."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from isogloss.arrays import Singles
from isogloss.schemas.models.classification import Score
from isogloss.simd import LANES
from isogloss.unmasking.by_features import FeatureSolver
from isogloss.unmasking.by_samples import SampleSolver
from isogloss.unmasking.solving import DIRECTIONS, Solver, State
from isogloss.unmasking.sparse_products import take_out, times
from isogloss.varieties import metrics

Columns = NDArray[np.int64]

_LOOSEST, _TIGHTEST = 1e-3, 1e-5
_SAFETY = 2
"""A decision is safe once its gap is this many times the solver's error."""
_TIED = 1e-6
"""Weights this close, as a share, are equal: those of features that always occur together."""
_EXAMPLES = 8
_MOST_PAIRED = 8_000
"""The most samples whose products are kept, in 256 MB."""


class Labelled(NamedTuple):
    """Samples as the SVM sees them."""

    matrix: Any
    """A SciPy CSR matrix with a row for each sample."""
    truth: metrics.Labels


class Step(NamedTuple):
    """One round, with features as columns of the given matrices."""

    score: Score
    features: int
    positive: Columns
    """Each variety's highest-weighted feature."""
    negative: Columns
    examples: NDArray[np.int64]
    """A few training samples for each of those features, in which it occurs."""
    converged: bool

    @property
    def removed(self) -> list[int]:
        return list(dict.fromkeys(np.c_[self.positive, self.negative].ravel().tolist()))


class Unmasker:
    """Each `step` gives what refitting `LinearSVC(C=cost, class_weight="balanced")` would.

    Samples are never scaled again. A feature that no training sample has takes no part, and of
    features with equal weights the one in the lowest column goes first.
    """

    def __init__(
        self, train: Labelled, test: Labelled, cost: float, seed: int = 0, threads: int = 1
    ) -> None:
        self.steps, self._seed = 0, seed
        random = np.random.default_rng(seed)
        self._samples = random.permutation(len(train.truth))
        # Common features lie together, where they stay in the processor's cache.
        counts = np.bincount(train.matrix.indices, minlength=train.matrix.shape[1])
        self._columns = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        self._matrix = matrix = _arranged(train.matrix[self._samples], self._columns)
        self._test = Labelled(_arranged(test.matrix, self._columns), test.truth)
        self._removed_after = np.zeros(len(self._columns), np.int32)
        self._lists = bool((train.truth.sum(axis=1) > 1).any())
        truth = train.truth[self._samples]
        signs, ridges = np.where(truth, 1, -1).astype(np.float32), _ridges(truth, self._lists, cost)
        noise = random.standard_normal((len(truth), DIRECTIONS), np.float32)
        self._solver: Solver = (
            SampleSolver(matrix, signs, ridges, noise)
            if _pairs_pay(len(truth), truth.shape[1], matrix.nnz)
            else FeatureSolver(matrix, signs, ridges, noise, threads)
        )
        self._solver.begin()

    @property
    def features(self) -> int:
        """How many are left."""
        return int(np.count_nonzero(self._removed_after == 0))

    def step(self, pulse: Callable[[], None] = lambda: None) -> Step:
        """Do one round, while some `features` are left. `pulse` is called often, and may raise."""
        features, (picks, margins) = self.features, self._fit(pulse)
        answers = metrics.likeliest(margins) | (self._lists & (margins > 0))
        score = metrics.score(self._test.truth, answers)
        converged = bool(self._solver.errors.max() <= _LOOSEST)
        self.steps += 1
        self._removed_after[picks] = self.steps
        examples = self._strike(self.steps)
        self._solver.begin()
        positive, negative = self._columns[picks]
        return Step(score, features, positive, negative, examples, converged)

    def state(self) -> State:
        """All that a new unmasker of the same samples needs to go on with the same results."""
        return {**self._solver.state(), "removed_after": self._removed_after}

    def restore(self, state: State) -> None:
        self._removed_after = state["removed_after"].copy()
        self.steps = int(self._removed_after.max())
        for step in range(1, self.steps + 1):
            self._strike(step)
        self._solver.restore(state)

    def _fit(self, pulse: Callable[[], None]) -> tuple[Columns, Singles]:
        """Solve until more precision would change no pick, and hardly an answer.

        Return the picks, of shape (2, varieties), and the margins of the test samples.
        """
        solver, varieties = self._solver, self._test.truth.shape[1]
        alive, tolerances = np.flatnonzero(self._removed_after == 0), np.full(varieties, _LOOSEST)
        while True:
            weights = solver.solve(tolerances, [self._seed, self.steps], pulse)
            margins = times(self._test.matrix, weights)[:, :varieties]
            places, gaps = _extremes(weights.T[:varieties, alive])
            wanted = (np.minimum(gaps, _closest_call(margins)) / _SAFETY).clip(_TIGHTEST, _LOOSEST)
            gave_up = solver.errors > tolerances
            if ((solver.errors <= wanted) | gave_up).all():
                return alive[places], margins
            tolerances = np.minimum(tolerances, 0.8 * wanted)

    def _strike(self, step: int) -> NDArray[np.int64]:
        """Set the features that a step removed to zero, and return some samples that had each."""
        columns = np.flatnonzero(self._removed_after == step)
        values = take_out(self._matrix, columns)
        self._solver.forget(columns, values)
        examples = np.concatenate([np.flatnonzero(column)[:_EXAMPLES] for column in values.T])
        return np.unique(self._samples[examples])


def _pairs_pay(samples: int, varieties: int, entries: int) -> bool:
    """Whether a pass over the products of all pairs of samples is the quicker."""
    blocks = -(-varieties // LANES)
    return samples <= _MOST_PAIRED and samples**2 * (8 + varieties) < 50 * entries * blocks


def _arranged(matrix: Any, columns: Columns) -> Any:
    """Those columns of a matrix, and then one of ones for the bias, which LinearSVC penalises."""
    ones = sparse.csr_matrix(np.ones((matrix.shape[0], 1), np.float32))
    return sparse.hstack([matrix[:, columns], ones], format="csr", dtype=np.float32)


def _ridges(truth: metrics.Labels, lists: bool, cost: float) -> Singles:
    """1 / 2C for each sample and variety, with classes balanced as LinearSVC does it."""
    samples, varieties = truth.shape
    sizes = truth.sum(axis=0)
    if lists or varieties == 2:
        balance = samples / (2 * np.maximum(np.where(truth, sizes, samples - sizes), 1))
    else:  # With more classes, it weights only the one that it is fitting.
        balance = np.where(truth, samples / (varieties * np.maximum(sizes, 1)), 1)
    return np.asarray(0.5 / (cost * balance), np.float32)


def _extremes(weights: Singles) -> tuple[Columns, Singles]:
    """Where each row is highest and lowest, and the smaller of the gaps to the runners-up."""
    places, gaps = [], []
    for signed in (np.ascontiguousarray(weights), np.negative(weights, order="C")):
        best = signed.max(axis=1, keepdims=True)
        tied = signed >= best - _TIED * np.abs(best)
        places.append(tied.argmax(axis=1))
        gaps.append(best[:, 0] - np.where(tied, -np.inf, signed).max(axis=1))
    return np.array(places), np.minimum(*gaps)


def _closest_call(margins: Singles) -> float:
    """The gap between the two likeliest varieties that all but 1 sample in 2,000 exceed."""
    top = np.sort(margins, axis=1)[:, -2:]
    return float(np.sort(top[:, 1] - top[:, 0])[len(top) // 2_000])
