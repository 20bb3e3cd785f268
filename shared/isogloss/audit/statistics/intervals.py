"""Intervals for one rate or mean, and for any signed sum of them. Nothing is resampled."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import inf, sqrt
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats

Bounds = tuple[float, float]

_FEW_EVENTS = 10
"""Up to this many events, Wilson's bound is too near for the far tails that adjusting reaches."""
_BORROWED_ROWS = 30
"""A small group's variance is at least what it would be with this many typical rows added."""


@dataclass(frozen=True)
class Estimate:
    """A rate or a mean, with what is known of its error."""

    value: float
    rows: int
    variance: float
    freedom: float = inf
    """The variance's degrees of freedom. With none, there is no interval."""
    size: float | None = None
    """For a rate, how many independent rows would tell as much."""
    skew: float = 0.0
    """For a mean, the skewness of its error."""
    clusters: NDArray[Any] | None = None
    """The sorted codes of its clusters."""
    influence: Floats | None = None
    """How far each cluster moves the value."""

    def bounds(self, alpha: float) -> Bounds | None:
        """An interval that misses the truth with probability `alpha`."""
        if not self.freedom:
            return None
        critical = quantile(alpha, self.freedom)
        if self.size is not None:
            return wilson(self.value, self.size * (quantile(alpha) / critical) ** 2, alpha)
        # The first Cornish-Fisher term of a t statistic, applied only to the side that it widens.
        shift, error = self.skew * (2 * critical**2 + 1) / 6, sqrt(self.variance)
        below, above = critical + max(-shift, 0), critical + max(shift, 0)
        return self.value - below * error, self.value + above * error


Contrast = Sequence[tuple[int, Estimate]]
"""Estimates, each with the sign that it has in a sum."""


def quantile(alpha: float, freedom: float = inf) -> float:
    """The critical value of a two-sided interval: Student's, or the normal one."""
    if freedom > 10_000:
        return -NormalDist().inv_cdf(alpha / 2)
    from scipy.special import stdtrit

    return -float(stdtrit(freedom, alpha / 2))


def wilson(rate: float, size: float, alpha: float) -> Bounds:
    """Wilson's interval, with Clopper and Pearson's bound on a side that has few events."""
    z = quantile(alpha)

    def lowest(share: float) -> float:
        events = share * size
        low = (events + z * z / 2 - z * sqrt(events * (1 - share) + z * z / 4)) / (size + z * z)
        if 0 < events < _FEW_EVENTS + 0.5:
            from scipy.special import betaincinv

            low = min(low, float(betaincinv(events, size - events + 1, alpha / 2)))
        return max(low, 0.0) if events else 0.0

    return lowest(rate), 1 - lowest(1 - rate)


def estimate(
    values: NDArray[Any],
    weights: Floats | None = None,
    clusters: NDArray[Any] | None = None,
    typical_variance: float = 0.0,
) -> Estimate | None:
    """The mean of `values`, as a rate if they are true or false. None if there are none."""
    rows, is_rate = len(values), values.dtype == bool
    if not rows:
        return None
    if is_rate and weights is None and clusters is None:
        rate = int(np.count_nonzero(values)) / rows
        return Estimate(rate, rows, rate * (1 - rate) / rows, size=rows)

    value = float(np.average(values, weights=weights))
    shares = np.full(rows, 1 / rows) if weights is None else weights / weights.sum()
    influence, even_rows = shares * (values - value), 1 / float(shares @ shares)
    least = 0.0
    if clusters is not None:
        clusters, which = np.unique(clusters, return_inverse=True)
        least = _exchangeable_variance(values - value, shares, which)
        influence, shares = np.bincount(which, influence), np.bincount(which, shares)
    independent, even_clusters = len(shares) == rows, 1 / float(shares @ shares)
    # Uneven clusters tell less of the variance than their number, and more than their even number.
    told = even_clusters if independent else sqrt(even_clusters * len(shares))
    freedom = max(told - 1, 1) if len(shares) > 1 else 0
    # Dividing by 1 - share undoes the pull of a large cluster on the mean that it is measured from.
    variance = max(float((influence**2 / np.maximum(1 - shares, 1e-9)).sum()), least)

    if is_rate:
        value = min(value, 1.0)
        varies = 0 < np.count_nonzero(values) < rows
        size = min(even_rows, value * (1 - value) / max(variance, 1e-300))
        if not varies or (independent and weights is None):
            size = even_clusters
        freedom = inf if independent else freedom
        return Estimate(value, rows, variance, freedom, size, 0, clusters, influence)
    skew = float((influence**2 @ influence) / variance**1.5) if variance > 1e-200 else 0.0
    borrowed = freedom * variance + _BORROWED_ROWS * typical_variance / even_rows
    variance = max(variance, borrowed / (freedom + _BORROWED_ROWS))
    return Estimate(value, rows, variance, freedom, None, skew, clusters, influence)


def _exchangeable_variance(residuals: Floats, shares: Floats, which: NDArray[Any]) -> float:
    """A mean's variance if any two rows of a cluster are as alike as in the average cluster.

    The usual estimate is far too small when the largest clusters happen to lie near the mean.
    """
    sizes = np.bincount(which)
    several = sizes > 1
    if not several.any():
        return 0.0
    products = np.bincount(which, residuals) ** 2 - np.bincount(which, residuals**2)
    covariance = max(float(np.mean(products[several] / (sizes * (sizes - 1))[several])), 0)
    spread, alone = float(shares @ residuals**2), float(shares @ shares)
    together = float((np.bincount(which, shares) ** 2).sum())
    return spread * alone + min(covariance, spread) * (together - alone)


def total(contrast: Contrast) -> float:
    return sum(sign * each.value for sign, each in contrast)


def interval(contrast: Contrast, alpha: float) -> Bounds | None:
    """The interval of a sum, recovered from those of its terms.

    For two independent rates this is Newcombe's. Terms that share clusters are correlated.
    """
    bounds = [found for _, each in contrast if (found := each.bounds(alpha))]
    if len(bounds) < len(contrast):
        return None
    correlations = np.eye(len(contrast))
    for (i, (_, one)), (j, (_, other)) in combinations(enumerate(contrast), 2):
        correlations[i, j] = correlations[j, i] = _correlation(one, other, alpha)
    return recover([(sign, each.value) for sign, each in contrast], bounds, correlations)


def matched(old: Contrast, new: Contrast, alpha: float) -> Bounds | None:
    """The interval of one sum minus another, both measured on the same clusters.

    Its variance is that of what changed in each cluster. A rate is given one more changed row than
    was seen, so that few changes do not claim certainty.
    """
    terms = [*new, *((-sign, each) for sign, each in old)]
    if any(each.clusters is None for _, each in terms):
        return interval(terms, alpha)
    clusters = [each.clusters for _, each in terms if each.clusters is not None]
    moves = [sign * each.influence for sign, each in terms if each.influence is not None]
    if not (freedom := min(each.freedom for _, each in terms)):
        return None
    changes = np.bincount(np.concatenate(clusters), np.concatenate(moves))
    unseen = sum(each.rows**-2 for _, each in new if each.size is not None)
    variance = float(changes @ changes) * (1 + 1 / freedom) + unseen
    reach = quantile(alpha, freedom) * sqrt(variance)
    return total(terms) - reach, total(terms) + reach


def recover(
    terms: Sequence[tuple[int, float]], bounds: Sequence[Bounds], correlations: Floats
) -> Bounds:
    """Zou and Donner's interval for a sum of (sign, value) `terms` that have these `bounds`."""
    signs, values = np.array(terms).T
    reach = np.abs(np.array(bounds) - values[:, None])
    down, up = (signs * np.where(signs == side, *reach.T) for side in (1, -1))
    below, above = (sqrt(max(side @ correlations @ side, 0)) for side in (down, up))
    return float(signs @ values) - below, float(signs @ values) + above


def _correlation(one: Estimate, other: Estimate, alpha: float) -> float:
    if one.rows > other.rows:
        one, other = other, one
    if one.clusters is None or other.clusters is None:
        return 0.0
    assert one.influence is not None
    assert other.influence is not None
    at = np.minimum(other.clusters.searchsorted(one.clusters), len(other.clusters) - 1)
    shared = other.clusters[at] == one.clusters
    scale = sqrt(one.influence @ one.influence) * sqrt(other.influence @ other.influence)
    if scale < 1e-18:
        return 0.0
    found = float(one.influence[shared] @ other.influence[at[shared]]) / scale
    if one.size is None:
        return found
    # Rates that agree in every pair so far may yet disagree, so their interval must keep a width.
    return found * len(one.clusters) / (len(one.clusters) + quantile(alpha) ** 2)
