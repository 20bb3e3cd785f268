"""A model's columns and their cross-products, after which the rows are no longer needed.

The columns are, in order: the cells of each random factor but the largest, the wiggly part of each
smooth, the unpenalised columns, and the response. The largest factor is *absorbed*: its own
cross-product is diagonal, so it is eliminated level by level and never enters a dense matrix.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array

from isogloss import limits
from isogloss.arrays import Floats
from isogloss.errors import InputError
from isogloss.gamm.terms import Levels, Random, Smooth
from isogloss.gamm.thin_plate import PLANE


@dataclass(frozen=True, eq=False)
class Component:
    """A term with a variance of its own."""

    name: str
    columns: slice
    """Its place among the columns, with the absorbed ones after the response."""
    loadings: Floats
    wiggly: bool = False


@dataclass(frozen=True, eq=False)
class Surface:
    """One level of a smooth."""

    name: str
    smooth: Smooth
    level: int
    centre: Floats
    columns: Levels
    """The place of each basis function among the dense columns."""


class Design:
    """The cross-products of a model. `gamm.fit` explains the arguments."""

    def __init__(
        self,
        response: Floats,
        fixed: Mapping[str, Floats],
        smooths: Sequence[Smooth],
        random: Sequence[Random],
        units: Levels,
        weights: Floats,
    ) -> None:
        self.rows = len(response)
        self.log_weights = float(np.log(weights).sum())
        self.surfaces: list[Surface] = []
        self.dense = self._dense_columns(fixed, smooths, units)
        """The wiggly and unpenalised columns, with a row for each unit."""
        self.unit_weights = np.bincount(units, weights, len(self.dense))
        self.unpenalised = len(fixed) + PLANE * len(self.surfaces)
        names = [*fixed, *(surface.name for surface in self.surfaces for _ in range(PLANE))]
        _require_independent(self.dense[self.unit_weights > 0, -self.unpenalised :], names)

        by_size = sorted(random, key=lambda term: term.size)
        absorbed = by_size[-1] if by_size else None
        self.first_dense = sum(term.size for term in by_size[:-1])
        self.size = self.first_dense + self.dense.shape[1] + 1
        self.penalised = self.size - 1 - self.unpenalised
        self.places: dict[Random, slice] = {}
        for term in by_size:
            start = self.size if term is absorbed else sum(other.size for other in self.places)
            self.places[term] = slice(start, start + term.size)
        self.absorbed_width = absorbed.width if absorbed else 1
        self.components = [
            Component(surface.name, self._wiggly(surface), np.ones((1, 1)), wiggly=True)
            for surface in self.surfaces
        ] + [
            Component(name, self.places[term], loadings)
            for term in random
            for name, loadings in term.effects.items()
        ]
        products, self.counts = self._products(response, units, weights)
        self.gram, self.cross = products[: self.size], products[self.size :]

    def _dense_columns(
        self, fixed: Mapping[str, Floats], smooths: Sequence[Smooth], units: Levels
    ) -> Floats:
        parametric = np.column_stack(list(fixed.values())).astype(float)
        uses = np.bincount(units, minlength=len(parametric))
        wiggly: list[Floats] = []
        planes: list[Floats] = []
        levels = [len(smooth.by.levels) if smooth.by else 1 for smooth in smooths]
        first_plane = len(fixed) + sum(
            count * smooth.basis.mixing.shape[1]
            for count, smooth in zip(levels, smooths, strict=True)
        )
        for smooth, count in zip(smooths, levels, strict=True):
            basis = smooth.basis(smooth.points)
            centre = uses @ basis / uses.sum()
            for level in range(count):
                own = (basis - centre) * ((smooth.by.codes == level)[:, None] if smooth.by else 1)
                columns = np.r_[
                    sum(block.shape[1] for block in wiggly) + np.arange(basis.shape[1] - PLANE),
                    first_plane + PLANE * len(planes) + np.arange(PLANE),
                ]
                name = f"{smooth.name}:{smooth.by.levels[level]}" if smooth.by else smooth.name
                self.surfaces.append(Surface(name, smooth, level, centre, columns))
                wiggly.append(own[:, :-PLANE])
                planes.append(own[:, -PLANE:])
        return np.hstack([*wiggly, parametric, *planes])

    def _wiggly(self, surface: Surface) -> slice:
        start = self.first_dense + int(surface.columns[0])
        return slice(start, start + len(surface.columns) - PLANE)

    def _products(self, response: Floats, units: Levels, weights: Floats) -> tuple[Floats, Floats]:
        """Every column against all but the absorbed ones, and the absorbed cells' weights."""
        total = max([self.size, *(place.stop for place in self.places.values())])
        what = "cross-products in a mixed model"
        limits.check(total * self.size, limits.MODEL_CELLS, what, "Use fewer sites or words.")
        products, counts = np.zeros((total, self.size)), np.zeros(total - self.size)
        dense, last = slice(self.first_dense, self.size - 1), self.size - 1
        weighted = weights * response
        products[dense, dense] = self.dense.T @ (self.unit_weights[:, None] * self.dense)
        products[dense, last] = np.bincount(units, weighted, len(self.dense)) @ self.dense
        products[last, last] = weighted @ response
        for term, place in self.places.items():
            by_unit = coo_array((weights, (term.cells, units)), (term.size, len(self.dense)))
            products[place, dense] = by_unit.tocsr() @ self.dense
            products[place, last] = np.bincount(term.cells, weighted, term.size)
            for other, its_place in self.places.items():
                if its_place.start < self.size:
                    pairs = term.cells * other.size + other.cells
                    table = np.bincount(pairs, weights, term.size * other.size)
                    products[place, its_place] = table.reshape(term.size, other.size)
            if place.start == self.size:
                counts[:] = np.bincount(term.cells, weights, term.size)
        products[: self.size] = np.triu(products[: self.size]) + np.triu(products[: self.size], 1).T
        return products, counts.reshape(-1, self.absorbed_width)


def _require_independent(columns: Floats, names: Sequence[str]) -> None:
    lengths = np.linalg.norm(columns, axis=0)
    left = np.zeros(len(names))
    left[: min(columns.shape)] = np.abs(np.linalg.qr(columns).R.diagonal())
    for name, length, new in zip(names, lengths, left, strict=True):
        if new <= 1e-7 * length:
            raise InputError(
                "collinear_terms",
                f"The effect of {name} cannot be told from those of the model's other terms.",
            )
