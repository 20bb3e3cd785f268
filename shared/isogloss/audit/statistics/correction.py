"""Gaps between inferred varieties, corrected by a labelled sample.

This is prediction-powered inference (Angelopoulos et al. 2023), stratified by outcome. The
classifier only narrows the intervals: it need not be accurate, calibrated or fair.
"""

from bisect import bisect_left
from dataclasses import dataclass
from math import sqrt

import numpy as np

from isogloss.arrays import Floats
from isogloss.audit.rows import Places, Rows, places_by_code
from isogloss.audit.statistics.intervals import Bounds, estimate, quantile, recover, wilson
from isogloss.audit.statistics.metrics import Metric
from isogloss.audit.statistics.power import AIM, Forecast
from isogloss.audit.statistics.sampling import Draw
from isogloss.audit.statistics.verdicts import Level, judge
from isogloss.schemas.audits.results import Gap, Value

FEWEST_LABELS = 5
"""A variety with fewer labelled rows in a metric's denominator gets no interval."""
_ROWS_FOR_A_SLOPE = 15
_UNSEEN_ROWS = 1.0
"""A stratum's variance is as if this many more of its labels had surprised the classifier."""


@dataclass(frozen=True)
class _Membership:
    """How far each row is taken to be in one variety."""

    weights: Floats
    """Its fitted share, plus a labelled row's residual scaled up to stand for its stratum."""
    residuals: Floats
    """Label minus fit, for each labelled row."""


@dataclass(frozen=True)
class _Share:
    """One metric in one variety. Its error is from the table's rows, and from labelling few."""

    value: float
    labelled: int
    table_variance: float
    errors: Floats
    """For each labelled row."""
    unseen: Floats
    """For each stratum, the squared error of a typical row if it were wrongly taken in or out."""


class Corrector:
    def __init__(self, rows: Rows, draw: Draw, sample: Places, reference: int) -> None:
        self.rows, self.draw, self.sample, self.reference = rows, draw, sample, reference
        self._members = places_by_code(draw.strata, int(draw.strata.max()) + 1)
        self._strata = draw.strata[sample]
        self._sizes = np.array([len(members) for members in self._members])
        self._taken = np.bincount(self._strata, minlength=len(self._sizes))
        self._base = self._membership(reference)
        self._design_effects: dict[Metric, float] = {}

    @property
    def has_every_stratum(self) -> bool:
        return bool((self._taken >= np.minimum(self._sizes, 2)).all())

    def measure(self, variety: int, metrics: list[Metric], level: Level) -> list[tuple[Value, Gap]]:
        """Each metric's value in a variety, and its gap."""
        membership, name, found = self._membership(variety), self.rows.varieties[variety], []
        for metric in metrics:
            own = self._share(metric, variety, membership)
            base = self._share(metric, self.reference, self._base)
            low, high = (own and self._bounds(metric, own, level.alpha)) or (None, None)
            value = Value(
                **metric.about(name),
                value=own.value if own else None,
                low=low,
                high=high,
                rows=own.labelled if own else 0,
            )
            found.append((value, self._gap(metric, name, own, base, level)))
        return found

    def _membership(self, variety: int) -> _Membership:
        probabilities = self.rows.probabilities
        assert probabilities is not None
        # A variety that only the labellers know is, at least, not the reference.
        guess = (
            probabilities[variety]
            if variety < len(probabilities)
            else 1 - probabilities[min(self.reference, len(probabilities) - 1)]
        ).astype(np.float64)
        truth = (self.rows.variety[self.sample] == variety).astype(np.float64)
        weights, residuals = np.zeros(len(self.rows)), np.zeros(len(self.sample))
        for stratum, members in enumerate(self._members):
            own = self._strata == stratum
            if not own.any():
                continue
            labelled = self.sample[own]
            centre, share = guess[labelled].mean(), truth[own].mean()
            spread, slope = guess[labelled] - centre, 0.0
            if len(labelled) >= _ROWS_FOR_A_SLOPE and spread @ spread > 1e-9:
                slope = float(np.clip(spread @ truth[own] / (spread @ spread), 0, 1.5))
            shift = slope * (guess[members].mean() - centre)
            if not 0 <= share + shift <= 1:
                slope = 0.0
            weights[members] = share + slope * (guess[members] - centre)
            residuals[own] = truth[own] - weights[labelled]
            weights[labelled] += residuals[own] * len(members) / len(labelled)
        return _Membership(weights, residuals)

    def _share(self, metric: Metric, variety: int, membership: _Membership) -> _Share | None:
        counted = metric.counted
        scale = counted if metric.weights is None else np.where(counted, metric.weights, 0)
        labelled = int((counted[self.sample] & (self.rows.variety[self.sample] == variety)).sum())
        size = float(membership.weights @ scale)
        if not labelled or size <= 0:
            return None
        values = np.where(counted, metric.values, 0)
        value = float((membership.weights * scale) @ values) / size
        value = float(np.clip(value, values[counted].min(), values[counted].max()))
        influence = scale * (values - value) / size
        squares = influence**2
        return _Share(
            value,
            labelled,
            max(float(membership.weights @ squares), 0) * self._clustering(metric),
            membership.residuals * influence[self.sample],
            np.array([squares[members].mean() for members in self._members]),
        )

    def _clustering(self, metric: Metric) -> float:
        """How many times the variance grows because authors repeat."""
        if self.rows.author is None:
            return 1.0
        if metric not in self._design_effects:
            values = metric.values[metric.counted].astype(np.float64)
            alone = estimate(values)
            together = estimate(values, None, self.rows.author[metric.counted])
            effect = (
                together.variance / alone.variance if alone and alone.variance and together else 1
            )
            self._design_effects[metric] = max(effect, 1.0)
        return self._design_effects[metric]

    def _spreads(self, errors: Floats, unseen: Floats) -> Floats:
        """The variance of one labelled row's error, in each stratum."""
        sums, squares = (np.bincount(self._strata, x, len(unseen)) for x in (errors, errors**2))
        centred = np.maximum(squares - sums**2 / np.maximum(self._taken, 1), 0)
        spreads: Floats = (centred + _UNSEEN_ROWS * unseen) / np.maximum(self._taken - 1, 1)
        return spreads

    def _variance(self, *shares: _Share, labels: int | None = None) -> float:
        """Of one share or of the difference of two, now or with that many labels."""
        errors = shares[0].errors - sum(share.errors for share in shares[1:])
        spreads = self._spreads(errors, np.sum([share.unseen for share in shares], axis=0))
        taken = self._taken
        if labels is not None:
            drawn = self.draw.strata[self.draw.order[:labels]]
            taken = np.maximum(taken, np.bincount(drawn, minlength=len(taken)))
        labelling = spreads @ (self._sizes * (self._sizes / np.maximum(taken, 1) - 1))
        return float(labelling) + sum(share.table_variance for share in shares)

    def _bounds(self, metric: Metric, share: _Share, alpha: float) -> Bounds | None:
        if share.labelled < FEWEST_LABELS:
            return None
        value, variance = share.value, self._variance(share)
        reach = quantile(alpha, share.labelled - 1) * sqrt(variance)
        if not metric.is_rate:
            return value - reach, value + reach
        size = value * (1 - value) / variance if 1e-9 < value < 1 - 1e-9 else share.labelled
        low, high = wilson(value, size, alpha)
        return max(0.0, min(low, value - reach)), min(1.0, max(high, value + reach))

    def _gap(
        self, metric: Metric, variety: str, own: _Share | None, base: _Share | None, level: Level
    ) -> Gap:
        gap = judge(
            metric,
            variety,
            own.value - base.value if own and base else None,
            lambda alpha: self._interval(metric, own, base, alpha) if own and base else None,
            level,
            f"An interval needs {FEWEST_LABELS} labelled rows of each variety to count.",
            value=own and own.value,
            reference_value=base and base.value,
        )
        if gap.verdict != "inconclusive" or gap.reason or not own or not base:
            return gap
        forecast = Forecast.of([gap], level.alpha, level.comparisons)
        return gap.model_copy(update={"more_labels": self._more_labels(own, base, forecast)})

    def _interval(self, metric: Metric, own: _Share, base: _Share, alpha: float) -> Bounds | None:
        bounds = [found for each in (own, base) if (found := self._bounds(metric, each, alpha))]
        if len(bounds) < 2:
            return None
        one, other, both = self._variance(own), self._variance(base), self._variance(own, base)
        linked = (one + other - both) / (2 * sqrt(one * other)) if one * other > 0 else 0.0
        terms = [(1, own.value), (-1, base.value)]
        return recover(terms, bounds, np.array([[1, linked], [linked, 1]]))

    def _more_labels(self, own: _Share, base: _Share, forecast: Forecast) -> int | None:
        """How many more are nearly as likely to decide a gap as labelling every row would be."""
        have, everything, now = len(self.sample), len(self.draw.order), self._variance(own, base)
        totals = range(have + 10, everything + 10, 10)
        if not now or not totals:
            return None

        def chance(labels: int) -> float:
            return forecast.chance(sqrt(self._variance(own, base, labels=labels) / now) or 1e-9)

        if (best := chance(everything)) < 0.5:  # it is the table that is too small
            return None
        at = bisect_left(totals, True, key=lambda labels: chance(labels) >= AIM * best)
        return min(totals[at], everything) - have
