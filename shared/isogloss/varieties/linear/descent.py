"""Dual coordinate descent for one-versus-rest SVMs with squared hinge loss (Hsieh et al. 2008).

It solves the problem that scikit-learn's LinearSVC solves, but for eight varieties in one pass over
the samples, each with its own scaling of the columns, and on as little of the data at a time as the
caller likes. A sample is a set of columns, scaled to unit length.
"""

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.simd import LANES, add, load, multiply, spread, store

BIAS_SCALE = 0.1
"""The square of the constant feature that carries the bias: LinearSVC's `intercept_scaling`."""


def new_table(width: int) -> NDArray[np.float32]:
    """Zeros of shape (width, 2, LANES): a column's weights, then its squared scales.

    The two are used together, so each pair is laid in one 64-byte cache line.
    """
    cells = np.zeros((width + 1) * 2 * LANES, np.float32)
    skip = -cells.ctypes.data % 64 // cells.itemsize
    return cells[skip : skip + width * 2 * LANES].reshape(width, 2, LANES)


@kernel
def sweep(
    rows: NDArray[np.int64],
    offsets: NDArray[np.int64],
    columns: NDArray[np.uint32],
    costs: NDArray[np.float32],
    duals: NDArray[np.float32],
    table: NDArray[np.float32],
    bias: NDArray[np.float32],
) -> None:
    """Optimise the dual variables of each of `rows` in turn, and move `table` and `bias` to match.

    `costs` and `duals` have shape (len(rows), len(bias)), for up to LANES varieties. A cost is C
    where the sample is of that variety, -C where it is not, and 0 where it does not count.
    """
    margins, norms, steps = np.zeros((3, LANES), np.float32)
    for sample, row in enumerate(rows):
        present = columns[offsets[row] : offsets[row + 1]]
        scale = 1 / np.sqrt(max(len(present), 1))
        margin = norm = spread(0.0)
        for column in present:
            margin = add(margin, load(table, 2 * column))
            norm = add(norm, load(table, 2 * column + 1))
        store(margins, 0, margin)
        store(norms, 0, norm)
        moved = False
        for lane in range(len(bias)):
            cost, dual = costs[sample, lane], duals[sample, lane]
            steps[lane] = 0
            if cost != 0:
                sign, ridge = np.sign(cost), 0.5 / abs(cost)
                gradient = sign * (margins[lane] * scale + bias[lane]) - 1 + dual * ridge
                change = max(-dual, -gradient / (norms[lane] * scale**2 + BIAS_SCALE + ridge))
                duals[sample, lane] += change
                bias[lane] += sign * change * BIAS_SCALE
                steps[lane] = sign * change * scale
                moved |= change != 0
        if moved:
            step = load(steps, 0)
            for column in present:
                change_by = multiply(step, load(table, 2 * column + 1))
                store(table, 2 * column, add(load(table, 2 * column), change_by))
