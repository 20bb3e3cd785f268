"""The few directions that all samples of text share, such as that of the commonest words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.unmasking.products import Floats, times, transposed_times

COUNT = 16


class Directions(NamedTuple):
    """Close to a matrix's leading singular vectors. Any that it lacks are all zeros."""

    basis: Floats
    """Shape (columns, COUNT), orthonormal."""
    scores: Floats
    """Shape (samples, COUNT): `matrix @ basis`, with orthogonal columns."""
    energies: NDArray[np.float64]
    """Each direction's sum of squared scores."""


def refined(matrix: Any, scores: Floats) -> Directions:
    """One step of subspace iteration, from earlier `scores` or from noise."""
    lengths = np.sqrt(np.einsum("ij,ij->j", scores, scores))
    basis = transposed_times(matrix, scores / np.maximum(lengths, 1e-12))
    # Single precision resolves only the stronger directions, and a second pass makes them exact.
    for _ in range(2):
        sizes, turn = np.linalg.eigh((basis.T @ basis).astype(np.float64))
        real = sizes > 1e-6 * sizes[-1]
        basis = basis @ (turn * real / np.sqrt(np.where(real, sizes, 1))).astype(np.float32)
    scores = times(matrix, basis)
    energies, turn = np.linalg.eigh(scores.T.astype(np.float64) @ scores)
    turn = turn.astype(np.float32)
    return Directions(basis @ turn, scores @ turn, np.maximum(energies, 0))
