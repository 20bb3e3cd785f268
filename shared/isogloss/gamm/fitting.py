"""Fitting a model, and what can be asked of the fit."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular
from scipy.special import stdtr

from isogloss.arrays import Floats
from isogloss.errors import InputError
from isogloss.gamm.comparison import Evidence
from isogloss.gamm.design import Component, Design, Surface
from isogloss.gamm.likelihood import Likelihood
from isogloss.gamm.search import maximise
from isogloss.gamm.significance import satterthwaite, score_test, smooth_test, wood_test
from isogloss.gamm.terms import Levels, Random, Smooth
from isogloss.gamm.thin_plate import PLANE
from isogloss.schemas.changes.mixed_models import Estimate, FitMethod, ModelTables, SmoothTerm


def fit(
    response: ArrayLike,
    fixed: Mapping[str, ArrayLike],
    smooths: Sequence[Smooth] = (),
    random: Sequence[Random] = (),
    *,
    method: FitMethod = "REML",
    weights: ArrayLike | None = None,
    units: Levels | None = None,
    like_mgcv: bool = False,
    start: Mapping[str, float] | None = None,
    tick: Callable[[], object] = lambda: None,
) -> "Fit":
    """Fit a Gaussian additive mixed model.

    Args:
        fixed: The parametric columns by name, the intercept among them.
        weights: The inverse of each row's relative residual variance.
        units: If given, `fixed` and `smooths` have one value for each unit, such as a site, and
            this is the unit of each row. It spares a large study the room of a dense matrix.
        like_mgcv: Test as mgcv does, on the residual degrees of freedom. Otherwise they are
            Satterthwaite's, which allow for few sites, and random effects get a score test.
        start: The `ratios` of a like model, which shorten the search.
        tick: Called in each round of the search. It may raise to stop it.
    """
    values = np.asarray(response, float)
    columns = {name: np.asarray(column, float) for name, column in fixed.items()}
    weighting = np.ones(len(values)) if weights is None else np.asarray(weights, float)
    given = [values, weighting, *columns.values(), *(smooth.points for smooth in smooths)]
    if not all(np.isfinite(array).all() for array in given) or (weighting <= 0).any():
        raise InputError("bad_number", "A model needs finite numbers, and weights above zero.")
    units = np.arange(len(values)) if units is None else units
    design = Design(values, columns, smooths, random, units, weighting)
    try:
        if design.rows > design.unpenalised + 1 and np.ptp(values) > 0:
            found = maximise(design, method == "REML", start or {}, tick)
            if found.squares > 1e-8 * design.gram[-1, -1]:
                return Fit(found, method, list(fixed), values, units, weighting, like_mgcv)
    except np.linalg.LinAlgError:
        pass
    raise InputError("no_variation", "The terms fit every value exactly, so nothing can be tested.")


class Fit:
    """A fitted model."""

    def __init__(
        self,
        found: Likelihood,
        method: FitMethod,
        names: list[str],
        response: Floats,
        units: Levels,
        weights: Floats,
        like_mgcv: bool,
    ) -> None:
        self._design = design = found.design
        self._found, self._names, self._like_mgcv = found, names, like_mgcv
        self._response, self._units, self._weights = response, units, weights
        self.method = method
        parameters = design.unpenalised + len(design.components)
        self.evidence = Evidence(method, found.deviance, design.unpenalised, parameters)
        self.ratios = {
            each.name: float(ratio)
            for each, ratio in zip(design.components, found.ratios, strict=True)
        }
        """Each term's variance over the residual one: the inverse of its smoothing parameter."""

    @cached_property
    def _at(self) -> Likelihood:
        if self.method == "REML":
            return self._found
        return Likelihood(self._design, self._found.ratios, True)

    @cached_property
    def _inverse_root(self) -> Floats:
        """F⁻¹ for the dense columns, where FF' is the penalised system in unit variances."""
        size = self._design.size
        wanted = np.eye(size, size - 1 - self._design.first_dense, -self._design.first_dense)
        root: Floats = solve_triangular(self._at.factor, wanted, lower=True, check_finite=False)
        return root

    @cached_property
    def _spreads(self) -> Floats:
        return self._at.scaled(np.ones(self._design.size), back=True)[self._design.first_dense : -1]

    @cached_property
    def _coefficients(self) -> Floats:
        """Of the dense columns."""
        return np.asarray(-self._inverse_root[-1] * np.sqrt(self._at.squares) * self._spreads)

    @cached_property
    def _covariance(self) -> Floats:
        root = self._inverse_root[:-1] * self._spreads
        return np.asarray(root.T @ root * self.scale)

    @cached_property
    def fitted(self) -> Floats:
        """The fitted value of each row, with its random effects."""
        effects = self._at.pulls @ self._at.ratios * np.sqrt(self._at.squares / self._at.df)
        values = (self._design.dense @ self._coefficients)[self._units]
        for term, place in self._design.places.items():
            values += effects[place][term.cells]
        return np.asarray(values)

    @cached_property
    def _edfs(self) -> Floats:
        return (self._at.ratios * self._at.traces).clip(0)

    @cached_property
    def _residual_df(self) -> float:
        return float(self._at.df - self._edfs.sum())

    @cached_property
    def scale(self) -> float:
        """The residual variance of a row with weight 1."""
        return float(self._weights @ (self._response - self.fitted) ** 2 / self._residual_df)

    def _row(self, weights: Mapping[str, float]) -> Floats:
        row = np.zeros(len(self._coefficients))
        for name, weight in weights.items():
            row[len(row) - self._design.unpenalised + self._names.index(name)] = weight
        return row

    def _df(self, row: Floats) -> float:
        if self._like_mgcv:
            return self._residual_df
        root = self._inverse_root[:-1] @ (row * self._spreads)
        return satterthwaite(self._at, self._at.projected[:, :-1] @ root, float(root @ root))

    def contrast(self, name: str, weights: Mapping[str, float]) -> Estimate:
        """A weighted sum of parametric coefficients, tested against zero."""
        row = self._row(weights)
        estimate, se = row @ self._coefficients, np.sqrt(row @ self._covariance @ row)
        t, df = estimate / se, self._df(row)
        return Estimate(term=name, estimate=estimate, se=se, t=t, df=df, p=2 * stdtr(df, -abs(t)))

    def surface(
        self, name: str, points: Floats, fixed: Mapping[str, float]
    ) -> tuple[Floats, Floats]:
        """The smooth term `name` plus the `fixed` part at `points`, and its standard error."""
        surface = {each.name: each for each in self._design.surfaces}[name]
        rows = np.tile(self._row(fixed), (len(points), 1))
        rows[:, surface.columns] = surface.smooth.basis(points) - surface.centre
        variances = np.einsum("ij,ij->i", rows @ self._covariance, rows)
        return rows @ self._coefficients, np.sqrt(variances)

    def tables(self) -> ModelTables:
        """The coefficients, the smooth and random terms with their tests, and the fit's quality."""
        design, centred = self._design, self._response.copy()
        centred -= np.average(centred, weights=self._weights)
        total = float(self._weights @ centred**2)
        return ModelTables(
            method=self.method,
            rows=design.rows,
            coefficients=[self.contrast(name, {name: 1}) for name in self._names],
            smooths=[self._term(index, each) for index, each in enumerate(design.components)],
            deviance_explained=1 - self.scale * self._residual_df / total,
            r_squared_adjusted=1 - self.scale * (design.rows - 1) / total,
            scale=self.scale,
            edf=design.rows - self._residual_df,
        )

    def _term(self, index: int, component: Component) -> SmoothTerm:
        edf, sd = self._edfs[index], None
        if component.wiggly:
            ref_df, f, p = self._smooth_test(self._design.surfaces[index], edf, index)
            edf += PLANE
        else:
            test = wood_test if self._like_mgcv else score_test
            ref_df, f, p = test(self._at, component, self._residual_df)
            sd = np.sqrt(self._at.ratios[index] * self.scale)
        return SmoothTerm(term=component.name, edf=edf, ref_df=ref_df, f=f, p=p, sd=sd)

    def _smooth_test(self, surface: Surface, edf: float, index: int) -> tuple[float, float, float]:
        at, design, own = self._at, self._design, surface.columns
        # The rank is the trace of 2F − F² over the term, where F maps raw estimates to shrunken.
        spread = at.projected[:, :-1] @ self._inverse_root[:-1, own[:-PLANE]]
        twice_shrunk = sum(
            ratio * np.square(at.loaded(each, spread)).sum()
            for each, ratio in zip(design.components, at.ratios, strict=True)
        )
        rank = PLANE + (2 * edf - twice_shrunk if at.ratios[index] else 0)
        df = min(self._df(row) for row in np.eye(len(self._coefficients))[own[-PLANE:]])
        df = df if self._like_mgcv else max(1, df - edf)
        block, gram = np.ix_(own, own), design.gram[design.first_dense :, design.first_dense :]
        return smooth_test(self._coefficients[own], self._covariance[block], gram[block], rank, df)
