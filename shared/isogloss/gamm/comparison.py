"""Comparing nested models."""

from scipy.special import chdtrc

from isogloss.gamm.fitting import Fit


def likelihood_ratio(
    simpler: Fit, richer: Fit, *, units: int | None = None
) -> tuple[float, int, float]:
    """The χ² statistic, its degrees of freedom and p, for two ML fits to the same rows.

    A variance counts as one parameter. Where the added terms vary only between a few `units`, such
    as sites, the test is too eager, and giving their number applies Bartlett's correction.
    """
    if "REML" in (simpler.method, richer.method):
        raise ValueError("REML likelihoods with different fixed effects cannot be compared")
    df = richer.parameters - simpler.parameters
    statistic = max(0.0, simpler.deviance - richer.deviance)
    if units:
        added = richer.unpenalised - simpler.unpenalised
        statistic *= max(0.0, units - richer.unpenalised + added / 2 - 1.5) / units
    return statistic, df, float(chdtrc(df, statistic))
