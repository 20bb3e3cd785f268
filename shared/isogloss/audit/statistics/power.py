"""How much more data would decide an audit."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Self

import numpy as np

from isogloss.arrays import Floats
from isogloss.audit.statistics.intervals import quantile
from isogloss.schemas.audits.results import Gap, GapChange

AIM = 0.9
"""The forecast chance of a verdict. It is above the 80% that is promised, as the prior may err."""
_REAL_SIZE = 4
"""The standard deviation of real gaps, in tolerances."""
_MULTIPLES = np.geomspace(1.25, 1000, 200)


@dataclass(frozen=True)
class Forecast:
    """What another measurement of some gaps would find, given this one.

    Beforehand there is an even chance that no gap is real. Taking each estimate for the truth would
    ask for too few rows half of the time.
    """

    estimates: Floats
    errors: Floats
    tolerances: Floats
    passing: float
    """How many standard errors inside the tolerance a gap passes."""
    failing: float
    """How many outside it one fails."""

    @classmethod
    def of(cls, gaps: Sequence[Gap], alpha: float, comparisons: int) -> Self:
        found = [(g.difference, g.inner_low, g.inner_high, g.tolerance) for g in gaps]
        return cls._from(found, quantile(2 * alpha), quantile(alpha / comparisons))

    @classmethod
    def of_growth(cls, changes: Sequence[GapChange], alpha: float) -> Self:
        """A gap that seems to have shrunk is no harder to pass than one that stayed as it was."""
        found = [(max(c.growth or 0, 0), c.low, c.high, c.tolerance) for c in changes]
        failing = quantile(alpha / (2 * len(changes)))
        return cls._from(found, quantile(alpha), failing, critical=failing)

    @classmethod
    def _from(
        cls,
        found: Sequence[Sequence[float | None]],
        passing: float,
        failing: float,
        critical: float | None = None,
    ) -> Self:
        estimates, low, high, tolerances = np.array(found, np.float64).T
        errors = np.maximum((high - low) / (2 * (critical or passing or 1)), 1e-12)
        return cls(estimates, errors, tolerances, passing, failing)

    def chance(self, shrinkage: float) -> float:
        """Of a verdict, if the standard errors were multiplied by `shrinkage`."""
        from scipy.special import expit, ndtr

        before, now = np.maximum(_REAL_SIZE * self.tolerances, self.errors) ** 2, self.errors**2
        pull, errors = before / (before + now), self.errors * shrinkage
        prior_odds = np.log(2 ** (1 / len(now)) - 1)
        real = expit(
            prior_odds + (np.log(now / (before + now)) + pull * self.estimates**2 / now) / 2
        )
        mean, spread = pull * self.estimates, np.sqrt(pull * now + errors**2)

        def inside(edge: Floats) -> Floats:
            edge = np.maximum(edge, 0)
            if_real = ndtr((edge - mean) / spread) - ndtr((-edge - mean) / spread)
            either: Floats = real * if_real + (1 - real) * (2 * ndtr(edge / errors) - 1)
            return either

        all_pass = inside(self.tolerances - self.passing * errors).prod()
        return float(all_pass + 1 - inside(self.tolerances + self.failing * errors).prod())

    def rows_needed(self, rows: int) -> int | None:
        """Rounded up to two figures. None if a thousand times as many would not do."""
        at = bisect_left(_MULTIPLES, True, key=lambda times: self.chance(times**-0.5) >= AIM)
        if at == len(_MULTIPLES):
            return None
        needed = rows * float(_MULTIPLES[at])
        step: int = 10 ** max(floor(log10(needed)) - 1, 0)
        return ceil(needed / step) * step
