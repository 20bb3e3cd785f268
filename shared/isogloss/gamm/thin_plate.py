"""The thin-plate regression spline of two variables (Wood 2003)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from isogloss.arrays import Floats
from isogloss.errors import InputError

FEWEST_POINTS = 6
PLANE = 2
"""How many columns of a basis are unpenalised. The model's intercept is the third."""
_MOST_KNOTS = 1_000


@dataclass(frozen=True)
class ThinPlate:
    """A basis in which the bending energy is the sum of squares of the wiggly coefficients."""

    knots: Floats
    mixing: Floats
    """Turns the radial functions of the knots into the wiggly columns."""

    @classmethod
    def over(cls, points: Floats, k: int | None) -> Self:
        """The best basis of `k` functions, the constant among them, for these points."""
        knots = np.unique(points, axis=0)
        distinct = len(knots)
        k = k or min(30, distinct * 5 // 6)
        if distinct < FEWEST_POINTS or not 3 < k < min(distinct, _MOST_KNOTS):
            raise InputError(
                "too_few_sites",
                f"A smooth needs sites at {FEWEST_POINTS} or more places, and more places than "
                f"basis functions. There are {distinct}"
                + (f", for {k} functions." if distinct >= FEWEST_POINTS else "."),
            )
        if distinct > _MOST_KNOTS:
            knots = knots[np.random.default_rng(0).choice(distinct, _MOST_KNOTS, replace=False)]
        centred = knots - knots.mean(axis=0)
        spread = np.linalg.svd(centred, compute_uv=False)
        if spread[1] < 1e-6 * spread[0]:
            raise InputError("too_few_sites", "The sites lie on one line, so they span no surface.")
        values, vectors = np.linalg.eigh(_radial(knots, knots))
        largest = np.argsort(-np.abs(values))[:k]
        values, vectors = values[largest], vectors[:, largest]
        plane = np.column_stack([np.ones(len(knots)), centred])
        free = np.linalg.qr(vectors.T @ plane, mode="complete")[0][:, PLANE + 1 :]
        energy, axes = np.linalg.eigh(free.T @ (values[:, None] * free))
        real = energy > 1e-12 * energy[-1]  # knots that nearly coincide add nothing
        return cls(knots, vectors @ free @ (axes[:, real] / np.sqrt(energy[real])))

    def __call__(self, points: Floats) -> Floats:
        """The wiggly columns at `points`, and then the two of the plane."""
        return np.column_stack([_radial(points, self.knots) @ self.mixing, points])


def _radial(points: Floats, knots: Floats) -> Floats:
    squared = (points[:, :1] - knots[:, 0]) ** 2 + (points[:, 1:] - knots[:, 1]) ** 2
    logs = np.log(squared, out=np.zeros_like(squared), where=squared > 0)
    return np.asarray(squared * logs / (16 * np.pi))
