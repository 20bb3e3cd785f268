"""Gaps between varieties that are known: raw, standardised by register, or within pairs."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from isogloss import limits
from isogloss.arrays import Codes, Floats
from isogloss.audit.rows import Places, Rows
from isogloss.audit.statistics import pairs
from isogloss.audit.statistics.intervals import Contrast, Estimate, estimate, interval, total
from isogloss.audit.statistics.metrics import Metric
from isogloss.audit.statistics.verdicts import Level, judge
from isogloss.schemas.audits.results import Gap, Value


@dataclass(frozen=True)
class Measured:
    """One gap, before the number of comparisons is known."""

    metric: Metric
    variety: str
    contrast: Contrast = ()
    """Empty if the gap is undefined."""
    values: tuple[float | None, float | None] = (None, None)
    reason: str | None = None
    pairs: int | None = None
    p_value: float | None = None

    def judged(self, level: Level) -> Gap:
        return judge(
            self.metric,
            self.variety,
            total(self.contrast) if self.contrast else None,
            lambda alpha: interval(self.contrast, alpha) if self.contrast else None,
            level,
            self.reason or "A single row, or author, gives no interval.",
            value=self.values[0],
            reference_value=self.values[1],
            pairs=self.pairs,
            p_value=None if self.p_value is None else min(1.0, self.p_value * level.comparisons),
        )


@dataclass
class Measurer:
    """Measures one metric in each variety."""

    rows: Rows
    metric: Metric
    members: list[Places]
    """The rows of each variety."""
    reference: int
    clusters: Codes | None
    _estimates: dict[int, Estimate | None] = field(default_factory=dict, init=False)
    _references: dict[bytes, Estimate | None] = field(default_factory=dict, init=False)
    """The reference under each mix of registers that has been needed."""

    def value(self, variety: int, alpha: float) -> Value:
        found = self._whole(variety)
        low, high = (found and found.bounds(alpha)) or (None, None)
        return Value(
            **self.metric.about(self.rows.varieties[variety]),
            value=found.value if found else None,
            low=low,
            high=high,
            rows=found.rows if found else 0,
        )

    def gap(self, variety: int) -> Measured:
        """Within pairs if there are any, or else between all the rows."""
        return self._raw(variety) if self.rows.pair is None else self._paired(variety)

    def _raw(self, variety: int) -> Measured:
        return self._between(variety, self._whole(variety), self._whole(self.reference))

    def standardised(self, variety: int) -> Measured:
        """Both are weighted to the table's mix of the registers that both have."""
        own, base = self._mix(self._counted(variety)), self._reference_mix
        if not own.any() or not base.any():
            return self._raw(variety)
        mix = self._table_mix * (own > 0) * (base > 0)
        if not mix.any():
            reason = "A variety with no register in common with the reference has no such gap."
            return Measured(self.metric, self.rows.varieties[variety], reason=reason)
        if (key := mix.tobytes()) not in self._references:
            self._references[key] = self._remixed(self.reference, base, mix)
        return self._between(variety, self._remixed(variety, own, mix), self._references[key])

    def _remixed(self, variety: int, own: Floats, mix: Floats) -> Estimate | None:
        assert self.rows.register is not None
        places = self._counted(variety)
        weights = (mix / np.where(own > 0, own, 1))[self.rows.register[places] + 1]
        return self._estimate(places[weights > 0], weights[weights > 0])

    def _paired(self, variety: int) -> Measured:
        metric, name = self.metric, self.rows.varieties[variety]
        pairable = metric.counted if metric.pairable is None else metric.pairable
        own, other = pairs.match(self.rows, self.members[variety], self.members[self.reference])
        whole = pairable[own] & pairable[other]
        own, other = own[whole], other[whole]
        if not len(own):
            reason = "A gap is undefined where no pair has both of its texts in the denominator."
            return Measured(metric, name, reason=reason, pairs=0)
        one, two = (self._estimate(side[metric.counted[side]]) for side in (own, other))
        found = self._between(variety, one, two)
        contrast, p_value = found.contrast, None
        if metric.pairable is None and one and two:
            assert self.clusters is not None
            changes = _shares(metric, own) * metric.at(own)
            changes -= _shares(metric, other) * metric.at(other)
            p_value = pairs.p_value(changes, self.clusters[own], signs_only=metric.is_rate)
            if not metric.is_rate and metric.weights is None:
                mean_change = estimate(changes, None, self.clusters[own])
                contrast = [(1, mean_change)] if mean_change else contrast
        return Measured(metric, name, contrast, found.values, found.reason, len(own), p_value)

    def _between(self, variety: int, one: Estimate | None, other: Estimate | None) -> Measured:
        name = self.rows.varieties[variety]
        values = one.value if one else None, other.value if other else None
        if one and other:
            return Measured(self.metric, name, [(1, one), (-1, other)], values)
        empty = self.rows.varieties[self.reference] if one else name
        reason = f"“{empty}” has no row that counts towards {self.metric.name!r}. Add some."
        return Measured(self.metric, name, (), values, reason)

    def _counted(self, variety: int) -> Places:
        members = self.members[variety]
        return members[self.metric.counted[members]]

    def _whole(self, variety: int) -> Estimate | None:
        if variety not in self._estimates:
            self._estimates[variety] = self._estimate(self._counted(variety))
        return self._estimates[variety]

    def _estimate(self, places: Places, weights: Floats | None = None) -> Estimate | None:
        if self.metric.weights is not None:
            weights = self.metric.weights[places] * (1 if weights is None else weights)
        clusters = None if self.clusters is None else self.clusters[places]
        values = self.metric.at(places, weights)
        if self.metric.task and np.isnan(values).any():  # these rows' labels are all empty
            return None
        return estimate(values, weights, clusters, self._typical_variance)

    @cached_property
    def _typical_variance(self) -> float:
        """Of one row about its variety's mean."""
        if self.metric.is_rate:
            return 0.0
        groups = [self.metric.values[self._counted(code)] for code in range(len(self.members))]
        squares = sum(float(group.var()) * len(group) for group in groups if len(group))
        return squares / max(sum(len(group) - 1 for group in groups if len(group)), 1)

    @cached_property
    def _table_mix(self) -> Floats:
        return self._mix(np.flatnonzero(self.metric.counted))

    @cached_property
    def _reference_mix(self) -> Floats:
        return self._mix(self._counted(self.reference))

    def _mix(self, places: Places) -> Floats:
        """The weight of these rows in each register. Rows with none come first, as one."""
        assert self.rows.register is not None
        weights = None if self.metric.weights is None else self.metric.weights[places]
        size = limits.REGISTERS + 1
        return np.bincount(self.rows.register[places] + 1, weights, size).astype(np.float64)


def _shares(metric: Metric, places: Places) -> Floats:
    """Weights that average 1."""
    weights = np.ones(len(places)) if metric.weights is None else metric.weights[places]
    return weights / float(weights.mean())
