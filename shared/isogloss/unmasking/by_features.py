"""The solver for many samples. It keeps the weights, and fits eight varieties in one pass."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats, Singles
from isogloss.compiled import kernel
from isogloss.simd import LANES, add, divide, is_zero, load, maximum, multiply, spread, store
from isogloss.unmasking import solving
from isogloss.unmasking.solving import DIRECTIONS, MOST_PASSES, State
from isogloss.unmasking.sparse_products import rows_of, times, transposed_times

_STATE = ("duals", "table", "correction")


@kernel
def _sweep(
    offsets: NDArray[np.int64],
    columns: NDArray[np.uint32],
    values: Singles,
    starts: NDArray[np.int64],
    run: int,
    scores: Singles,
    back: Singles,
    norms: Singles,
    signs: Singles,
    ridges: Singles,
    overshoot: float,
    duals: Singles,
    table: Singles,
    correction: Singles,
) -> float:
    """Visit `run` samples from each start, and return the largest projected gradient.

    `back` (samples, DIRECTIONS) is what a unit step for a sample adds to the correction.
    """
    zero, minus = spread(0.0), spread(-1.0)
    worst, cells = zero, np.empty(LANES, np.float32)
    for start in starts:
        for row in range(start, min(start + run, len(norms))):
            first, last = offsets[row], offsets[row + 1]
            at, x = columns[first:last], values[first:last]
            # Separate sums, so that no addition waits for the one before it.
            a = b = c = d = zero
            for i in range(len(at) // 4):
                a = add(a, multiply(load(table, at[4 * i]), spread(x[4 * i])))
                b = add(b, multiply(load(table, at[4 * i + 1]), spread(x[4 * i + 1])))
                c = add(c, multiply(load(table, at[4 * i + 2]), spread(x[4 * i + 2])))
                d = add(d, multiply(load(table, at[4 * i + 3]), spread(x[4 * i + 3])))
            for i in range(len(at) // 4 * 4, len(at)):
                a = add(a, multiply(load(table, at[i]), spread(x[i])))
            for i in range(DIRECTIONS // 2):
                c = add(c, multiply(load(correction, 2 * i), spread(scores[row, 2 * i])))
                d = add(d, multiply(load(correction, 2 * i + 1), spread(scores[row, 2 * i + 1])))
            margin = add(add(a, b), add(c, d))

            dual, sign, ridge = load(duals, row), load(signs, row), load(ridges, row)
            gradient = add(multiply(sign, margin), add(minus, multiply(dual, ridge)))
            curvature = add(spread(norms[row]), ridge)
            rate = divide(spread(-overshoot), curvature)
            new = maximum(add(dual, multiply(gradient, rate)), zero)
            change = add(new, multiply(dual, minus))
            if not is_zero(change):
                store(duals, row, new)
                size = maximum(change, multiply(change, minus))
                worst = maximum(worst, multiply(size, curvature))
                step = multiply(sign, change)
                for i in range(len(at)):
                    store(table, at[i], add(load(table, at[i]), multiply(step, spread(x[i]))))
                for i in range(DIRECTIONS):
                    held = multiply(step, spread(back[row, i]))
                    store(correction, i, add(load(correction, i), held))
    store(cells, 0, worst)
    return float(cells.max() / overshoot)


@dataclass
class _Block:
    """The problems of `LANES` varieties, and how far they are solved."""

    signs: Singles
    ridges: Singles
    duals: Singles
    table: Singles
    """Shape (columns, LANES): the samples summed by their signed duals."""
    correction: Singles
    """Shape (DIRECTIONS, LANES): what is still held back of `table`."""
    error: float = np.inf
    passes: int = 0


class FeatureSolver:
    """A `Solver`. `signs` (samples, varieties) are 1 or -1, and `ridges` are 1 / 2C."""

    def __init__(
        self, matrix: Any, signs: Singles, ridges: Singles, noise: Singles, threads: int
    ) -> None:
        self._matrix, self._threads, self._varieties = matrix, threads, signs.shape[1]
        self._blocks = []
        for first in range(0, self._varieties, LANES):
            lanes = np.resize(np.arange(self._varieties)[first : first + LANES], LANES)
            block = _Block(
                signs=np.ascontiguousarray(signs[:, lanes]),
                ridges=np.ascontiguousarray(ridges[:, lanes]),
                duals=np.zeros((matrix.shape[0], LANES), np.float32),
                table=np.zeros((matrix.shape[1], LANES), np.float32),
                correction=np.zeros((DIRECTIONS, LANES), np.float32),
            )
            self._blocks.append(block)
        self._scores = noise
        for _ in range(3):
            self._refine(self._scores)

    @property
    def errors(self) -> Floats:
        return np.repeat([block.error for block in self._blocks], LANES)[: self._varieties]

    def solve(self, tolerances: Floats, seed: list[int], pulse: Callable[[], None]) -> Singles:
        def solve(number: int) -> Singles:
            block = self._blocks[number]
            random = np.random.default_rng([*seed, number, block.passes])
            self._descend(block, tolerances[number * LANES :][:LANES].min(), random, pulse)
            return block.table + self._basis @ block.correction

        with ThreadPoolExecutor(self._threads) as pool:
            each = pool.map if self._threads > 1 and len(self._blocks) > 1 else map
            return np.hstack(list(each(solve, range(len(self._blocks)))))

    def forget(self, columns: NDArray[np.int64], values: Singles) -> None:
        for block in self._blocks:
            block.table[columns] = 0

    def begin(self) -> None:
        before = self._basis
        self._refine(self._scores)
        turn = self._basis.T @ before
        for block in self._blocks:
            block.correction = turn @ block.correction
            block.error, block.passes = np.inf, 0

    def state(self) -> State:
        solved = {name: np.stack([getattr(b, name) for b in self._blocks]) for name in _STATE}
        return solved | {"scores": self._earlier_scores}

    def restore(self, state: State) -> None:
        for name in _STATE:
            for block, array in zip(self._blocks, state[name], strict=True):
                getattr(block, name)[:] = array
        self._refine(state["scores"])

    def _refine(self, scores: Singles) -> None:
        """One step of subspace iteration towards the matrix's leading singular vectors."""
        matrix, self._earlier_scores = self._matrix, scores
        basis = transposed_times(matrix, solving.unit_columns(scores))
        for _ in range(2):  # Single precision needs a second pass to make them orthonormal.
            basis = basis @ solving.whitening(basis.T @ basis).astype(np.float32)
        scores = times(matrix, basis)
        turn = solving.uncorrelating(scores)
        self._basis: Singles = basis @ turn
        self._scores = scores @ turn
        self._norms = np.add.reduceat(np.square(matrix.data), matrix.indptr[:-1])

    def _descend(
        self,
        block: _Block,
        tolerance: float,
        random: np.random.Generator,
        pulse: Callable[[], None],
    ) -> None:
        if block.error <= tolerance:
            return
        held, norms = solving.holding(self._scores, self._norms, block.duals, block.ridges)
        # Reading a few neighbouring rows in turn halves the time of a pass.
        run = min(max(len(norms) // 128, 1), 16)
        rows, starts = rows_of(self._matrix), np.arange(0, len(norms), run)
        problem = self._scores, -self._scores * held, norms, block.signs, block.ridges
        state = block.duals, block.table, block.correction
        while block.error > tolerance and block.passes < MOST_PASSES:
            pulse()
            block.correction *= held[:, None]
            random.shuffle(starts)
            overshoot = solving.overshoot_after(block.passes)
            block.error = _sweep(*rows, starts, run, *problem, overshoot, *state)
            block.passes += 1
