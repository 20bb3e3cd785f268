"""Comparing nested models."""

from dataclasses import dataclass
from math import comb

from scipy.special import chdtrc

from isogloss.schemas.changes.mixed_models import FitMethod


@dataclass(frozen=True)
class Evidence:
    """What a comparison needs of a fit."""

    method: FitMethod
    deviance: float
    """Minus twice the log likelihood, restricted or not."""
    unpenalised: int
    parameters: int
    """The unpenalised coefficients, and a variance for each smooth and random effect."""


def likelihood_ratio(
    simpler: Evidence, richer: Evidence, *, units: tuple[int, int] | None = None
) -> tuple[float, int, float]:
    """The χ² statistic, its degrees of freedom and p, for two ML fits to the same rows.

    An added variance cannot fall below zero, so it counts half of the time (Self and Liang 1987).
    Where the added terms vary only between a few units, such as sites, the test is too eager.
    Give the number of `units` and of the measures of each, to apply Bartlett's correction.
    """
    if "REML" in (simpler.method, richer.method):
        raise ValueError("REML likelihoods with different fixed effects cannot be compared")
    df = richer.parameters - simpler.parameters
    variances = df - (richer.unpenalised - simpler.unpenalised)
    statistic = max(0.0, simpler.deviance - richer.deviance)
    if units:
        count, measures = units
        spent = (richer.unpenalised + simpler.unpenalised) / (2 * measures) + (measures + 1) / 2
        statistic *= max(0.0, 1 - spent / count)
    tails = [
        comb(variances, idle) * (chdtrc(df - idle, statistic) if df > idle else statistic == 0)
        for idle in range(variances + 1)
    ]
    return statistic, df, float(sum(tails) / 2**variances)
