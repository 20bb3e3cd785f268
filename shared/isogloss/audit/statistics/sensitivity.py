"""Gaps between inferred varieties with no true labels: three estimates, and no verdict."""

from collections.abc import Iterator

import numpy as np

from isogloss.arrays import Codes, Floats
from isogloss.audit.rows import Rows
from isogloss.audit.statistics.intervals import Estimate, estimate, interval, quantile, total
from isogloss.audit.statistics.metrics import Metric
from isogloss.schemas.audits.results import Difference, Gap, Sensitivity

_UNDEFINED = Difference(difference=None, low=None, high=None)
_REASON = "Varieties are inferred, and no random sample has true ones."


def sensitivity_gaps(
    rows: Rows, metric: Metric, compared: list[int], reference: int, alpha: float
) -> Iterator[Gap]:
    """Each interval misses its own estimand with probability `alpha`."""
    assert rows.probabilities is not None
    assert rows.likeliest is not None
    counted = metric.counted
    values, likeliest = metric.values[counted], rows.likeliest[counted]
    shares = rows.probabilities[:, counted].astype(np.float64)
    weights = None if metric.weights is None else metric.weights[counted]
    authors = None if rows.author is None else rows.author[counted]
    scale = np.ones(len(values)) if weights is None else weights
    most = 1.0 if metric.is_rate else float(np.ptp(values)) if len(values) else 0.0
    inverse = _inverse((shares * scale) @ shares.T)

    def naive(variety: int) -> Estimate | None:
        own = likeliest == variety
        own_weights = None if weights is None else weights[own]
        return estimate(values[own], own_weights, None if authors is None else authors[own])

    def weighted(variety: int) -> tuple[float, Floats]:
        own = shares[variety] * scale / (shares[variety] @ scale)
        mean = float(own @ values)
        return mean, own * (values - mean)

    base = naive(reference)
    if inverse is not None:
        slopes = inverse @ (shares @ (scale * values))
        residuals = scale * (values - slopes @ shares)
    for variety in compared:
        found = dict.fromkeys(("naive", "weighted", "linear"), _UNDEFINED)
        if base and (own := naive(variety)):
            contrast = [(1, own), (-1, base)]
            found["naive"] = _difference(most, total(contrast), interval(contrast, alpha))
        if variety < len(shares) and shares[variety].any() and shares[reference].any():
            (one, first), (other, second) = weighted(variety), weighted(reference)
            found["weighted"] = _normal(most, one - other, first - second, authors, alpha)
            if inverse is not None:
                influence = (inverse[variety] - inverse[reference]) @ shares * residuals
                slope = float(slopes[variety] - slopes[reference])
                found["linear"] = _normal(most, slope, influence, authors, alpha)
        ends = [end for each in found.values() for _, end in each if end is not None]
        yield Gap(
            **metric.about(rows.varieties[variety]),
            **dict(_UNDEFINED),
            tolerance=metric.tolerance,
            judged=metric.judged,
            verdict=None,
            reason=_REASON,
            sensitivity=Sensitivity(
                **found, low=min(ends, default=None), high=max(ends, default=None)
            ),
        )


def _inverse(products: Floats) -> Floats | None:
    """None where the probabilities vary too little to give slopes."""
    present = np.flatnonzero(products.diagonal() > 0)
    if not len(present):
        return None
    block, inverse = np.ix_(present, present), np.zeros_like(products)
    scale = np.outer(*[products.diagonal()[present] ** -0.5] * 2)
    if np.linalg.cond(products[block] * scale) > 1e8:
        return None
    inverse[block] = np.linalg.inv(products[block] * scale) * scale
    return inverse


def _normal(
    most: float, difference: float, influence: Floats, authors: Codes | None, alpha: float
) -> Difference:
    if authors is not None:
        sums = np.bincount(authors, influence)
        influence = sums[np.bincount(authors) > 0].astype(np.float64)
    error = float(np.linalg.norm(influence))
    if error < 1e-12 or len(influence) < 3:  # an outcome that never varies says nothing of error
        return _difference(most, difference, None)
    reach = quantile(alpha, len(influence) - 2) * error
    return _difference(most, difference, (difference - reach, difference + reach))


def _difference(most: float, difference: float, bounds: tuple[float, float] | None) -> Difference:
    """A gap past the `most` that is possible shows that its assumption has failed."""
    if abs(difference) > most + 1e-9:
        return _UNDEFINED
    low, high = np.clip(bounds, -most, most).tolist() if bounds else (None, None)
    return Difference(difference=difference, low=low, high=high)
