"""Solves the paper's SVM again and again, each time from the last solution.

This is dual coordinate descent (Hsieh et al. 2008) for eight varieties at once. Plain descent is
slow on text, since a step for one sample moves every other along the directions that they share.
So most of each step along those directions is held back in a correction, and the correction is
released a little after every pass. That is the method of multipliers: the correction tends to
zero, and the solution is the SVM's own.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.unmasking.directions import COUNT, Directions
from isogloss.unmasking.lanes import divide, is_zero, maximum
from isogloss.unmasking.products import Floats, Rows
from isogloss.varieties.lanes import LANES, add, load, multiply, spread, store

MOST_PASSES = 2_000
_STIFFNESS = 0.1
"""Higher holds more of each step back. Past about 0.3, the correction is slow to die away."""


@kernel
def _sweep(
    offsets: NDArray[np.int64],
    columns: NDArray[np.uint32],
    values: Floats,
    starts: NDArray[np.int64],
    run: int,
    scores: Floats,
    back: Floats,
    norms: Floats,
    signs: Floats,
    ridges: Floats,
    overshoot: float,
    duals: Floats,
    table: Floats,
    correction: Floats,
) -> float:
    """Visit `run` samples from each start, and return the largest projected gradient.

    `back` (samples, COUNT) is what a unit step for a sample adds to the correction.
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
            for i in range(COUNT // 2):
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
                for i in range(COUNT):
                    held = multiply(step, spread(back[row, i]))
                    store(correction, i, add(load(correction, i), held))
    store(cells, 0, worst)
    return float(cells.max() / overshoot)


@dataclass
class Block:
    """The one-versus-rest problems of `LANES` varieties, and how far they are solved."""

    signs: Floats
    """Shape (samples, LANES): 1 where a sample is of the lane's variety, and -1 elsewhere."""
    ridges: Floats
    """The same shape: 1 / 2C."""
    duals: Floats
    table: Floats
    """Shape (columns, LANES): the samples summed by their signed duals."""
    correction: Floats
    """Shape (COUNT, LANES): what is still held back of `table`, along each direction."""
    error: float = np.inf
    """The largest projected gradient of the last pass."""
    passes: int = 0
    """Since the problem last changed."""

    def weights(self, directions: Directions) -> Floats:
        """Shape (columns, LANES)."""
        return self.table + directions.basis @ self.correction

    def solve(
        self,
        rows: Rows,
        norms: Floats,
        directions: Directions,
        tolerance: float,
        random: np.random.Generator,
        pulse: Callable[[], None],
    ) -> None:
        """Descend to `tolerance`, or to `MOST_PASSES`. `norms` are the rows' squared lengths."""
        if self.error <= tolerance:
            return
        samples, scores = len(norms), directions.scores
        supporting = max(np.count_nonzero(self.duals, axis=0).min() / samples, 0.02)
        rest = max(norms.mean() - directions.energies.sum() / samples, 0) + self.ridges.mean()
        stiffness = _STIFFNESS * supporting * directions.energies / rest
        # Reading a few neighbouring rows in turn halves the time of a pass.
        run = min(max(samples // 128, 1), 16)
        starts = np.arange(0, samples, run)
        held_back = (stiffness / (1 + stiffness)).astype(np.float32)
        norms = np.maximum(norms - np.square(scores) @ held_back, np.float32(1e-6))
        problem = scores, -scores * held_back, norms, self.signs, self.ridges
        state = self.duals, self.table, self.correction
        while self.error > tolerance and self.passes < MOST_PASSES:
            pulse()
            self.correction *= held_back[:, None]
            random.shuffle(starts)
            # Overshooting slows an easy problem down, and speeds a hard one up.
            overshoot = 1 + 0.8 * self.passes / (self.passes + 18)
            self.error = _sweep(*rows, starts, run, *problem, overshoot, *state)
            self.passes += 1
