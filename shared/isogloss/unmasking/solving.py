"""What the two solvers of unmasking share.

Both run dual coordinate descent (Hsieh et al. 2008) from the last round's solution. Plain descent
is slow on text, since a step for one sample moves every other along the few directions that they
share, such as that of the commonest words. So most of each step along those directions is held back
in a correction, which is released a little after every pass. That is the method of multipliers: the
correction tends to zero, and the solution is the SVM's own.
"""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats, Singles

State = Mapping[str, NDArray[Any]]

DIRECTIONS = 16
MOST_PASSES = 2_000
_STIFFNESS = 0.1
"""Higher holds more of each step back. Past about 0.3, the correction is slow to die away."""


class Solver(Protocol):
    """The one-versus-rest SVMs of a matrix whose columns are being set to zero."""

    @property
    def errors(self) -> Floats:
        """Each variety's largest projected gradient in its last pass."""

    def solve(self, tolerances: Floats, seed: list[int], pulse: Callable[[], None]) -> Singles:
        """Descend to each variety's tolerance, or until a round has had `MOST_PASSES`.

        Return weights with a row for each column, and a multiple of `LANES` wide.
        """

    def forget(self, columns: NDArray[np.int64], values: Singles) -> None:
        """Take in that these columns are now zero. `values` (samples, columns) were theirs."""

    def begin(self) -> None:
        """Get ready for the next round."""

    def state(self) -> State:
        """What `restore` needs, once it has been told to `forget` the same things."""

    def restore(self, state: State) -> None: ...


def whitening(products: NDArray[Any]) -> Floats:
    """What turns vectors with these inner products into orthonormal ones, or else into zeros."""
    sizes, turn = np.linalg.eigh(products.astype(np.float64))
    real = sizes > 1e-6 * sizes[-1]
    whitened: Floats = turn * real / np.sqrt(np.where(real, sizes, 1))
    return whitened


def unit_columns(scores: Singles) -> Singles:
    scaled: Singles = scores / np.maximum(np.sqrt(np.square(scores).sum(axis=0)), 1e-12)
    return scaled


def uncorrelating(scores: Singles) -> Singles:
    """The rotation that makes the columns orthogonal."""
    return np.linalg.eigh(scores.T.astype(np.float64) @ scores)[1].astype(np.float32)


def holding(
    scores: Singles, norms: Singles, duals: NDArray[Any], ridges: Singles
) -> tuple[Singles, Singles]:
    """The share of a step that is held back along each direction, and what is left of `norms`.

    `scores` are the samples along the directions, and `norms` their squared lengths.
    """
    squares = np.square(scores)
    supporting = max(np.count_nonzero(duals, axis=0).min() / len(norms), 0.02)
    rest = max(norms.mean() - squares.sum() / len(norms), 0) + ridges.mean()
    stiffness = _STIFFNESS * supporting * squares.sum(axis=0) / rest
    held = (stiffness / (1 + stiffness)).astype(np.float32)
    return held, np.maximum(norms - squares @ held, np.float32(1e-6))


def overshoot_after(passes: int) -> float:
    """Going past each minimum slows an easy problem down, and speeds a hard one up."""
    return 1 + 0.8 * passes / (passes + 18)
