"""The mixed models of a study, as columns and terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from isogloss import gamm
from isogloss.arrays import Flags, Floats, Integers
from isogloss.errors import InputError
from isogloss.schemas.changes.mixed_models import FitMethod

DIRECTIONS = ["convergence", "divergence"]
INTERCEPT, SMOOTH = "(Intercept)", "s(long,lat)"

Starts = dict[tuple[str, FitMethod], Mapping[str, float]]
"""The variances of earlier fits, by their main predictor and method, to shorten later searches."""


@dataclass(frozen=True, eq=False)
class Predictor:
    """Something that varies between sites: `columns` by name, or `points` to smooth over."""

    name: str
    known: Flags
    """The sites that have it."""
    kind: Literal["geography", "groups", "contrast", "covariate"]
    columns: Mapping[str, Floats] = field(default_factory=dict)
    levels: Sequence[str] = ()
    """Of a category. The first is the reference, and each other has a column."""
    members: Sequence[str] = ()
    points: Floats | None = None


class Sample:
    """Both directions of some observations, with the random effects that all its models share."""

    def __init__(
        self,
        site: Integers,
        word: Integers,
        values: Floats,
        *,
        paper: bool,
        basis: int | None = None,
        starts: Starts | None = None,
        tick: Callable[[], object] = lambda: None,
    ) -> None:
        self.sites, site = np.unique(site, return_inverse=True)
        words, word = np.unique(word, return_inverse=True)
        if len(self.sites) < 3 or len(words) < 3:
            raise InputError("too_little_data", "A model needs three sites and three words.")
        if not np.ptp(values):
            raise InputError("no_variation", "No form moved towards the standard or away from it.")
        self._site, self._word, self._values = site, word, values
        self._paper, self._basis, self._tick = paper, basis, tick
        self._smooths: dict[Predictor, gamm.Smooth] = {}
        self._starts = {} if starts is None else starts

    @cached_property
    def _residuals(self) -> Floats:
        counts = np.bincount(self._word)
        means = [np.bincount(self._word, column) / counts for column in self._values.T]
        return self._values - np.column_stack(means)[self._word]

    @cached_property
    def _weights(self) -> Floats | None:
        """Divergence often varies much more than convergence, or the other way round."""
        variances = self._residuals.var(axis=0)
        if self._paper or not variances.any():
            return None
        variances = variances.clip(variances.max() / 100)
        return np.tile(variances.mean() / variances, len(self._site))

    @cached_property
    def _opposed(self) -> bool:
        """Whether the sites that converge more diverge less."""
        first, second = (np.bincount(self._site, column) for column in self._residuals.T)
        return bool(first @ second < 0)

    @cached_property
    def _random(self) -> list[gamm.Random]:
        direction = gamm.Factor(np.tile([0, 1], len(self._site)), DIRECTIONS)
        word, site = (
            gamm.Factor(codes.repeat(2), list(map(str, range(codes.max() + 1))))
            for codes in (self._word, self._site)
        )
        effects = {"s(site)": np.array([[1.0], [-1.0 if self._opposed else 1.0]])}
        effects |= {f"s(site):{name}": np.eye(2)[:, [i]] for i, name in enumerate(DIRECTIONS)}
        by_word = gamm.Random.crossed("word", word, "direction", direction)
        return [by_word] if self._paper else [by_word, gamm.Random(site, effects, direction)]

    def formula(self, predictors: Sequence[Predictor]) -> str:
        terms = [f"{each.name} * direction" for each in predictors if each.points is None]
        terms = terms or ["direction"]
        for each in predictors:
            if each.points is not None:
                k = self._smooth(each).basis.mixing.shape[1] + 3
                terms.append(f"s(long, lat, by=direction, k={k})")
        terms += ["s(word, bs='re')", "s(word, direction, bs='re')"]
        if not self._paper:
            terms.append("s(site, by=sign, bs='re')" if self._opposed else "s(site, bs='re')")
            terms.append("s(site, by=direction, bs='re')")
        return "change ~ " + " + ".join(terms)

    def _smooth(self, predictor: Predictor) -> gamm.Smooth:
        if predictor not in self._smooths:
            points = np.asarray(predictor.points)[self.sites].repeat(2, axis=0)
            by = gamm.Factor(np.tile([0, 1], len(self.sites)), DIRECTIONS)
            self._smooths[predictor] = gamm.Smooth(SMOOTH, points, by, self._basis)
        return self._smooths[predictor]

    def fit(self, predictors: Sequence[Predictor], method: FitMethod) -> gamm.Fit:
        """The model in which each predictor has an effect of its own on each direction."""
        diverges = np.tile([0.0, 1.0], len(self.sites))
        main: dict[str, Floats] = {}
        for each in predictors:
            for name, column in each.columns.items():
                own = column[self.sites].repeat(2)
                main[name] = own if each.levels else own - own.mean()
        fixed = {INTERCEPT: np.ones(len(diverges)), **main, "divergence": diverges}
        fixed |= {f"{name}:divergence": column * diverges for name, column in main.items()}
        if not self._paper and len(fixed) + 2 > len(diverges):
            raise InputError("too_little_data", "The model needs more sites than it has terms.")
        like = next((each.name for each in predictors if each.kind != "covariate"), "")
        found = gamm.fit(
            self._values.ravel(),
            fixed,
            [self._smooth(each) for each in predictors if each.points is not None],
            self._random,
            method=method,
            weights=self._weights,
            units=np.add.outer(2 * self._site, [0, 1]).ravel(),
            like_mgcv=self._paper,
            start=self._start(like, method),
            tick=self._tick,
        )
        self._starts[like, method] = found.ratios
        return found

    def _start(self, like: str, method: FitMethod) -> Mapping[str, float]:
        """The variances of the nearest earlier fit.

        Smoothness does not carry over from ML to REML, which it could trap in a flatter optimum.
        """
        if (like, method) in self._starts:
            return self._starts[like, method]
        near = self._starts.get((like, "ML")) or next(reversed(self._starts.values()), {})
        return {name: ratio for name, ratio in near.items() if not name.startswith(SMOOTH)}

    def compare(self, simpler: gamm.Evidence, richer: gamm.Evidence) -> tuple[float, int, float]:
        """χ², its degrees of freedom and p, for two of this sample's fits by ML."""
        units = None if self._paper else (len(self.sites), len(DIRECTIONS))
        return gamm.likelihood_ratio(simpler, richer, units=units)
