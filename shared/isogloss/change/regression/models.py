"""The mixed models of a study, and their stepwise comparison (Buurke et al. 2021, section 4)."""

from collections.abc import Callable, Sequence

import numpy as np

from isogloss import gamm
from isogloss.arrays import Flags, Floats
from isogloss.change.measuring import Observations
from isogloss.change.regression.designs import (
    DIRECTIONS,
    INTERCEPT,
    SMOOTH,
    Predictor,
    Sample,
    Starts,
)
from isogloss.change.wording import LEVEL
from isogloss.errors import InputError
from isogloss.schemas.changes.mixed_models import Estimate
from isogloss.schemas.changes.studies import ChangeModel, ChangeOptions, Step, Surface

Terms = tuple[Predictor, ...]

_GRID = 30


class Modeller:
    """Fits models to the observations that are `kept`. What cannot be fitted goes to `notes`."""

    def __init__(
        self,
        found: Observations,
        kept: Flags,
        options: ChangeOptions,
        starts: Starts,
        tick: Callable[[], object],
    ) -> None:
        self._found, self._options, self._starts, self._tick = found, options, starts, tick
        self._usable = kept & ~np.isnan(found.values[:, 0])
        self._samples: dict[bytes, Sample] = {}
        self._likelihoods: dict[tuple[Sample, Terms], gamm.Evidence] = {}
        self.notes: list[str] = []

    def choose(self, predictors: Sequence[Predictor]) -> tuple[list[Terms], list[Step]]:
        """The terms of each model, with the covariates that improve it, and the tests."""
        bases: list[Terms] = [(), *((each,) for each in predictors if each.kind != "covariate")]
        chosen, steps = [], []
        for terms in bases:
            name = _name(terms)
            try:
                self._sample(terms)
                steps += [self._step(name, (), terms[0])] if terms else []
            except InputError as error:
                self.notes.append(
                    f"There is no model {f'of {name}' if terms else 'at all'}. {error}"
                )
                if terms:
                    continue
                break
            for covariate in (each for each in predictors if each.kind == "covariate"):
                try:
                    steps.append(self._step(name, terms, covariate))
                    terms += (covariate,) * steps[-1].improves
                except InputError as error:
                    self.notes.append(f"{covariate.name!r} is not in the model {name!r}. {error}")
            chosen.append(terms)
        return chosen, steps

    def fit(self, chosen: Sequence[Terms]) -> list[ChangeModel]:
        """Each model by REML."""
        models = []
        for terms in chosen:
            try:
                models.append(_described(self._sample(terms), terms))
            except InputError as error:
                self.notes.append(f"The model {_name(terms)!r} could not be fitted. {error}")
        return models

    def _sample(self, terms: Terms) -> Sample:
        """The observations at the sites that have a value for every term."""
        found, rows = self._found, self._usable.copy()
        for each in terms:
            rows &= each.known[found.site]
        if (key := np.packbits(rows).tobytes()) not in self._samples:
            self._samples[key] = Sample(
                found.site[rows],
                found.word[rows],
                found.values[rows, :2],
                paper=self._options.paper,
                basis=self._options.basis,
                starts=self._starts,
                tick=self._tick,
            )
        return self._samples[key]

    def _step(self, name: str, terms: Terms, added: Predictor) -> Step:
        sample = self._sample((*terms, added))
        for each in (terms, (*terms, added)):
            if (sample, each) not in self._likelihoods:
                self._likelihoods[sample, each] = sample.fit(each, "ML").evidence
        simpler, richer = (
            self._likelihoods[sample, terms],
            self._likelihoods[sample, (*terms, added)],
        )
        statistic, df, p = sample.compare(simpler, richer)
        return Step(
            model=name,
            term=added.name if added.kind == "covariate" else name,
            sites=len(sample.sites),
            chi_squared=statistic,
            df=df,
            p=p,
            aic=richer.deviance + 2 * (richer.parameters + 1),
            improves=p < LEVEL,
        )


def _main(terms: Terms) -> Predictor | None:
    return next((each for each in terms if each.kind != "covariate"), None)


def _name(terms: Terms) -> str:
    main = _main(terms)
    return "overall" if main is None else main.name if main.kind == "contrast" else main.kind


def _described(sample: Sample, terms: Terms) -> ChangeModel:
    fit, main = sample.fit(terms, "REML"), _main(terms)
    means, contrasts = _effects(fit, main)
    points = None if main is None else main.points
    return ChangeModel(
        **dict(fit.tables()),
        name=_name(terms),
        kind=main.kind if main else "overall",
        formula=sample.formula(terms),
        sites=len(sample.sites),
        groups=list(main.members) if main else [],
        means=means,
        contrasts=contrasts,
        surfaces=[] if points is None else _surfaces(fit, points[sample.sites]),
    )


def _effects(fit: gamm.Fit, main: Predictor | None) -> tuple[list[Estimate], list[Estimate]]:
    """Each level's means, the gap between its directions, and how it differs from the first."""
    levels, columns = (main.levels, list(main.columns)) if main and main.levels else (["all"], [])
    means, gaps, differences = [], [], []
    for level, column in zip(levels, [None, *columns], strict=True):
        own = {column: 1} if column else {}
        further = {f"{column}:divergence": 1} if column else {}
        gap = {"divergence": 1} | further
        means.append(fit.contrast(f"{level}: convergence", {INTERCEPT: 1} | own))
        means.append(fit.contrast(f"{level}: divergence", {INTERCEPT: 1} | own | gap))
        gaps.append(fit.contrast(f"{level}: divergence − convergence", gap))
        if column:
            differences.append(fit.contrast(f"{level} − {levels[0]}: convergence", own))
            differences.append(fit.contrast(f"{level} − {levels[0]}: divergence", own | further))
    return means, differences + gaps


def _surfaces(fit: gamm.Fit, points: Floats) -> list[Surface]:
    """On a grid that reaches past the outermost sites by their spacing or more."""
    margin = np.ptp(points, axis=0) * max(0.15, 1.5 / np.sqrt(len(points)))
    longitudes, latitudes = np.linspace(points.min(0) - margin, points.max(0) + margin, _GRID).T
    latitudes = latitudes.clip(-90, 90)
    grid = np.stack(np.meshgrid(longitudes, latitudes), axis=-1).reshape(-1, 2)
    surfaces = []
    for diverges, direction in enumerate(DIRECTIONS):
        found = fit.surface(f"{SMOOTH}:{direction}", grid, {INTERCEPT: 1, "divergence": diverges})
        values, errors = np.round(found, 7).reshape(2, _GRID, _GRID).tolist()
        axes = {"longitudes": longitudes.tolist(), "latitudes": latitudes.tolist()}
        surfaces.append(Surface(direction=direction, fit=values, se=errors, **axes))
    return surfaces
