"""The profiled likelihood of a model at given variances, and its derivatives.

With Z the penalised columns, the response has covariance σ²V, where V = I + Σ γⱼ Z Kⱼ Z' and Kⱼ
comes from component j's loadings. P is V⁻¹ with the unpenalised columns projected out. Everything
follows from T = Z'PZ and u = Z'Py, which stay well defined where a variance γⱼ is exactly zero.
T is never formed: it is the cross-products after absorption, less H'H.
"""

from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from isogloss.arrays import Floats
from isogloss.gamm.design import Component, Design


def each_level(matrix: Floats, rows: Floats) -> Floats:
    """Multiply each level's stretch of `rows` by `matrix`, which may differ by level."""
    columns = rows.shape[1] if rows.ndim == 2 else 1
    levels = len(rows) // matrix.shape[-1]
    product = matrix @ rows.reshape(levels, matrix.shape[-1], columns)
    return product.reshape(levels * matrix.shape[-2], *rows.shape[1:])


class Likelihood:
    """A model at the variance ratios `ratios`. A perfect fit raises `LinAlgError`."""

    def __init__(self, design: Design, ratios: Floats, restricted: bool) -> None:
        self.design, self.ratios = design, ratios
        self._roots = _covariance_roots(design, ratios)
        self.df = design.rows - design.unpenalised * restricted
        self._integrated = design.penalised + design.unpenalised * restricted

        width = design.absorbed_width
        self._root = root = self._roots.pop(design.size, np.zeros((width, width)))
        counts = design.counts[:, :, None]
        inner = np.linalg.cholesky(np.eye(width) + root.T @ (counts * root))
        self._half = np.linalg.inv(inner) @ root.T
        explained = each_level(self._half, design.cross)
        self._gram = design.gram - explained.T @ explained

        self._scaled_gram = self.scaled(self._gram.copy())
        system = self.scaled(self._scaled_gram.T.copy())
        system.flat[: design.penalised * (design.size + 1) : design.size + 1] += 1
        self.factor: Floats = cholesky(system.T, lower=True, overwrite_a=True, check_finite=False)
        diagonal = self.factor.diagonal()
        self.squares = float(diagonal[-1] ** 2)
        """The penalised sum of squares, y'Py."""
        logs = np.log(inner.diagonal(0, 1, 2)).sum() + np.log(diagonal[: self._integrated]).sum()
        constant = self.df * (1 + np.log(2 * np.pi * self.squares / self.df)) - design.log_weights
        self.deviance = float(2 * logs + constant)
        """Minus twice the log likelihood."""

    def scaled(self, rows: Floats, *, back: bool = False) -> Floats:
        """Change rows, in place, to coefficients of unit variance, or `back` from them."""
        blocks = {component.columns.start: component for component in self.design.components}
        for start, root in self._roots.items():
            place = blocks[start].columns
            rows[place] = each_level(root if back else root.T, rows[place])
        return rows

    @cached_property
    def _left(self) -> Floats:
        """What absorption leaves of each level's cross-products, as a share."""
        shrunk = self.design.counts[:, :, None] * (self._half.mT @ self._half)
        return np.asarray(np.eye(self.design.absorbed_width) - shrunk)

    @cached_property
    def _cross(self) -> Floats:
        return each_level(self._left, self.design.cross)

    @cached_property
    def _own(self) -> Floats:
        return self._left * self.design.counts[:, None, :]

    @cached_property
    def projected(self) -> Floats:
        """H', with a row for each column of the model, the absorbed ones too."""
        products = np.vstack([self._scaled_gram.T, self.scaled(self._cross.T.copy()).T])
        options = {"lower": True, "overwrite_b": True, "check_finite": False}
        return np.asarray(solve_triangular(self.factor, products.T, **options).T)

    @cached_property
    def scores(self) -> Floats:
        """u, in units of the residual standard deviation."""
        return np.asarray(self.projected[:, -1] * np.sqrt(self.df))

    def loaded(self, component: Component, rows: Floats) -> Floats:
        """The rows of a component's own draws."""
        return each_level(component.loadings.T, rows[component.columns])

    def _base(self, first: Component, second: Component) -> Floats:
        """Their cross-products after absorption: level by level, if they are absorbed."""
        place = first.columns
        if place.start == self.design.size:
            return np.asarray(first.loadings.T @ self._own @ second.loadings)
        return each_level(
            first.loadings.T, each_level(second.loadings.T, self._gram[place, place]).T
        )

    def _removed(self, component: Component) -> Floats:
        return self.loaded(component, self.projected)[:, : self._integrated]

    def trace(self, component: Component) -> float:
        """tr(TK): what `statistic` is expected to be."""
        base, own = self._base(component, component), self._removed(component)
        return float(base.diagonal(0, -2, -1).sum() - np.einsum("ij,ij->", own, own))

    def block(self, first: Component, second: Component) -> Floats:
        """T between the draws of two components with the same columns."""
        base, left, right = self._base(first, second), self._removed(first), self._removed(second)
        if base.ndim == 3:
            base = each_level(base, np.eye(len(right)))
        return base - left @ right.T

    def overlap(self, first: Component, second: Component) -> float:
        """tr(TK₁TK₂), for the same two: half the covariance of their statistics."""
        if first.columns.stop - first.columns.start < 2 * self.design.size:
            return float(np.square(self.block(first, second)).sum())
        base, left, right = self._base(first, second), self._removed(first), self._removed(second)
        shared = np.einsum("ij,ij->", left, each_level(base, right))
        return float(np.square(base).sum() - 2 * shared + np.vdot(left.T @ left, right.T @ right))

    @cached_property
    def expected_information(self) -> Floats:
        """The expected Hessian of `deviance`, taking different factors to be orthogonal."""
        components = self.design.components
        found = np.zeros((len(components),) * 2)
        for (i, first), (j, second) in combinations_with_replacement(enumerate(components), 2):
            if first.columns == second.columns:
                own = self.overlap(first, second) - self.traces[i] * self.traces[j] / self.df
                found[i, j] = found[j, i] = own
        return found

    def statistic(self, component: Component) -> float:
        """u'Ku: how much of the residual lies along the component."""
        return float(np.square(self.loaded(component, self.scores)).sum())

    @cached_property
    def statistics(self) -> Floats:
        return np.array([self.statistic(component) for component in self.design.components])

    @cached_property
    def traces(self) -> Floats:
        return np.array([self.trace(component) for component in self.design.components])

    @cached_property
    def pulls(self) -> Floats:
        """Ku, with a column for each component. Weighted by `ratios`, they sum to the effects."""
        pulls = np.zeros((len(self.scores), len(self.ratios)))
        for index, component in enumerate(self.design.components):
            draws = self.loaded(component, self.scores)
            pulls[component.columns, index] = each_level(component.loadings, draws)
        return pulls

    @cached_property
    def information(self) -> Floats:
        """The mean of the observed and the expected Hessian of `deviance` (Gilmour et al. 1995)."""
        kept, absorbed = self.pulls[: self.design.size], self.pulls[self.design.size :]
        mixed = absorbed.T @ self._cross @ kept
        base = kept.T @ self._gram @ kept + absorbed.T @ each_level(self._own, absorbed)
        removed = self.pulls.T @ self.projected
        return np.asarray(base + mixed + mixed.T - removed @ removed.T)


def _covariance_roots(design: Design, ratios: Floats) -> dict[int, Floats]:
    """A square root of one level's covariance for each block, by the block's first column."""
    covariances: dict[int, Floats] = {}
    for component, ratio in zip(design.components, ratios, strict=True):
        share = ratio * component.loadings @ component.loadings.T
        covariances[component.columns.start] = covariances.get(component.columns.start, 0) + share
    roots = {}
    for start, covariance in covariances.items():
        values, vectors = np.linalg.eigh(covariance)
        roots[start] = vectors * np.sqrt(values.clip(0))
    return roots
