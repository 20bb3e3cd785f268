"""Unmasking on matrices: fit, score, and remove each variety's strongest features."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from isogloss.schemas.models import Score
from isogloss.unmasking.descent import MOST_PASSES, Block
from isogloss.unmasking.directions import COUNT, refined
from isogloss.unmasking.products import Floats, rows_of, times
from isogloss.varieties import metrics
from isogloss.varieties.lanes import LANES

Columns = NDArray[np.int64]

_LOOSEST, _TIGHTEST = 1e-3, 1e-5
_SAFETY = 2
"""A decision is safe once its gap is this many times the solver's error."""
_TIED = 1e-6
"""Weights this close, as a share, are equal: those of features that always occur together."""
_EXAMPLES = 8
_STATE = ("duals", "table", "correction")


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
        self.steps = 0
        self._seed, self._threads = seed, threads
        random = np.random.default_rng(seed)
        self._samples = random.permutation(len(train.truth))
        # Common features lie together, where they stay in the processor's cache.
        counts = np.bincount(train.matrix.indices, minlength=train.matrix.shape[1])
        self._columns = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        self._matrix = _arranged(train.matrix[self._samples], self._columns)
        self._test = Labelled(_arranged(test.matrix, self._columns), test.truth)
        self._alive = np.ones(len(self._columns), np.bool_)
        self._lists = bool((train.truth.sum(axis=1) > 1).any())
        self._blocks = _blocks(train.truth[self._samples], self._lists, cost, self._matrix.shape[1])
        scores = random.standard_normal((len(self._samples), COUNT), np.float32)
        for _ in range(3):
            scores = refined(self._matrix, scores).scores
        self._prepare(scores)

    @property
    def features(self) -> int:
        """How many are left."""
        return int(np.count_nonzero(self._alive))

    def step(self, pulse: Callable[[], None] = lambda: None) -> Step:
        """Do one round, while some `features` are left. `pulse` is called often, and may raise."""
        features, truth = self.features, self._test.truth
        picks, margins = self._fit(pulse)
        answers = metrics.likeliest(margins) | (self._lists & (margins > 0))
        converged = all(b.error <= _LOOSEST or b.passes < MOST_PASSES for b in self._blocks)
        examples = self._remove(picks.ravel())
        self.steps += 1
        positive, negative = self._columns[picks]
        return Step(
            metrics.score(truth, answers), features, positive, negative, examples, converged
        )

    def state(self) -> dict[str, NDArray[Any]]:
        """All that a new unmasker of the same samples needs to go on with the same results."""
        solved = {name: np.stack([getattr(b, name) for b in self._blocks]) for name in _STATE}
        return solved | {
            "alive": self._alive,
            "scores": self._scores,
            "steps": np.array(self.steps),
        }

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        for name in _STATE:
            for block, array in zip(self._blocks, state[name], strict=True):
                getattr(block, name)[:] = array
        self._strike(np.flatnonzero(~state["alive"]))
        self._prepare(state["scores"])
        self.steps = int(state["steps"])

    def _fit(self, pulse: Callable[[], None]) -> tuple[Columns, Floats]:
        """Solve until more precision would change no pick, and hardly an answer.

        Return the picks, of shape (2, varieties), and the margins of the test samples.
        """
        blocks, varieties = self._blocks, self._test.truth.shape[1]
        rows = rows_of(self._matrix)
        alive = np.flatnonzero(self._alive)
        owners = np.arange(varieties) // LANES

        def solve(number: int, tolerance: float) -> Floats:
            block = blocks[number]
            random = np.random.default_rng([self._seed, self.steps, number, block.passes])
            block.solve(rows, self._norms, self._directions, tolerance, random, pulse)
            return block.weights(self._directions)

        tolerances = np.full(len(blocks), _LOOSEST)
        with ThreadPoolExecutor(self._threads) as pool:
            each = pool.map if self._threads > 1 and len(blocks) > 1 else map
            while True:
                weights = np.hstack(list(each(solve, range(len(blocks)), tolerances)))
                margins = times(self._test.matrix, weights)[:, :varieties]
                places, gaps = _extremes(weights.T[:varieties, alive])
                wanted = np.full(len(blocks), _closest_call(margins) / _SAFETY)
                np.minimum.at(wanted, owners, gaps / _SAFETY)
                wanted = wanted.clip(_TIGHTEST, _LOOSEST)
                if all(
                    block.error <= tolerance or block.passes >= MOST_PASSES
                    for block, tolerance in zip(blocks, wanted, strict=True)
                ):
                    return alive[places], margins
                tolerances = np.minimum(tolerances, 0.8 * wanted)

    def _remove(self, picks: Columns) -> NDArray[np.int64]:
        """Take features out, and return some samples that had them."""
        entries = self._strike(picks)
        entries = entries[np.argsort(self._matrix.indices[entries], kind="stable")]
        columns = self._matrix.indices[entries]
        entries = entries[np.arange(len(entries)) - columns.searchsorted(columns) < _EXAMPLES]
        basis = self._directions.basis
        self._prepare(self._directions.scores)
        turn = self._directions.basis.T @ basis
        for block in self._blocks:
            block.table[picks] = 0
            block.correction = turn @ block.correction
            block.error, block.passes = np.inf, 0
        return np.unique(self._samples[self._matrix.indptr.searchsorted(entries, "right") - 1])

    def _strike(self, columns: Columns) -> NDArray[np.int64]:
        self._alive[columns] = False
        doomed = np.zeros(self._matrix.shape[1], np.bool_)
        doomed[columns] = True
        entries = np.flatnonzero(doomed.take(self._matrix.indices))
        self._matrix.data[entries] = 0
        return entries

    def _prepare(self, scores: Floats) -> None:
        self._scores = scores
        self._directions = refined(self._matrix, scores)
        self._norms = np.add.reduceat(np.square(self._matrix.data), self._matrix.indptr[:-1])


def _arranged(matrix: Any, columns: Columns) -> Any:
    """Those columns of a matrix, and then one of ones for the bias, which LinearSVC penalises."""
    ones = sparse.csr_matrix(np.ones((matrix.shape[0], 1), np.float32))
    return sparse.hstack([matrix[:, columns], ones], format="csr", dtype=np.float32)


def _blocks(truth: metrics.Labels, lists: bool, cost: float, width: int) -> list[Block]:
    samples, varieties = truth.shape
    sizes = truth.sum(axis=0)
    if lists or varieties == 2:
        balance = samples / (2 * np.maximum(np.where(truth, sizes, samples - sizes), 1))
    else:  # With more classes, LinearSVC weights only the one that it is fitting.
        balance = np.where(truth, samples / (varieties * np.maximum(sizes, 1)), 1)
    blocks = []
    for first in range(0, varieties, LANES):
        lanes = np.resize(np.arange(first, min(first + LANES, varieties)), LANES)
        blocks.append(
            Block(
                signs=np.ascontiguousarray(np.where(truth[:, lanes], 1, -1), np.float32),
                ridges=np.ascontiguousarray(0.5 / (cost * balance[:, lanes]), np.float32),
                duals=np.zeros((samples, LANES), np.float32),
                table=np.zeros((width, LANES), np.float32),
                correction=np.zeros((COUNT, LANES), np.float32),
            )
        )
    return blocks


def _extremes(weights: Floats) -> tuple[Columns, Floats]:
    """Where each row is highest and lowest, and the smaller of the gaps to the runners-up."""
    places, gaps = [], []
    for signed in (np.ascontiguousarray(weights), np.negative(weights, order="C")):
        best = signed.max(axis=1, keepdims=True)
        tied = signed >= best - _TIED * np.abs(best)
        places.append(tied.argmax(axis=1))
        gaps.append(best[:, 0] - np.where(tied, -np.inf, signed).max(axis=1))
    return np.array(places), np.minimum(*gaps)


def _closest_call(margins: Floats) -> float:
    """The gap between the two likeliest varieties that all but 1 sample in 2,000 exceed."""
    top = np.sort(margins, axis=1)[:, -2:]
    return float(np.sort(top[:, 1] - top[:, 0])[len(top) // 2_000])
