"""Turns intervals into verdicts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from isogloss.audit.statistics.intervals import Bounds
from isogloss.audit.statistics.metrics import Metric
from isogloss.schemas.audits.results import Gap, Verdict

NO_TOLERANCE = "A verdict needs a tolerance. Give one for {metric!r} in `tolerances`."


@dataclass(frozen=True)
class Level:
    """The chance of a wrong verdict, and how many gaps share it."""

    alpha: float
    comparisons: int


def judge(
    metric: Metric,
    variety: str,
    difference: float | None,
    interval: Callable[[float], Bounds | None],
    level: Level,
    reason: str | None = None,
    **details: Any,
) -> Gap:
    """A gap with its verdict. `reason` says why `interval` gives none, if it gives none.

    One gap fails an audit, so failing is adjusted for their number. A pass needs them all, so each
    passes by two one-sided tests with no adjustment (intersection-union).
    """
    outer = inner = interval(level.alpha / max(level.comparisons, 1))
    if outer:
        inner, reason = interval(min(2 * level.alpha, 0.99)), None
    if outer and inner and metric.is_rate:
        outer, inner = ((max(low, -1.0), min(high, 1.0)) for low, high in (outer, inner))
    found: Verdict | None = "inconclusive"
    tolerance = metric.tolerance if metric.judged else None
    if tolerance is None:
        found = None
        reason = reason or (NO_TOLERANCE.format(metric=metric.name) if metric.judged else None)
    elif outer and (outer[0] > tolerance or outer[1] < -tolerance):
        found = "gap"
    elif inner and -tolerance <= inner[0] and inner[1] <= tolerance:
        found = "within_tolerance"
    (low, high), (inner_low, inner_high) = outer or (None, None), inner or (None, None)
    return Gap(
        **metric.about(variety),
        difference=difference,
        low=low,
        high=high,
        inner_low=inner_low,
        inner_high=inner_high,
        tolerance=tolerance,
        judged=metric.judged,
        verdict=found,
        excludes_zero=outer and (outer[0] > 0 or outer[1] < 0),
        reason=reason,
        **details,
    )


def overall(gaps: Sequence[Gap]) -> Verdict | None:
    """A gap that is to be judged and cannot be, for want of a tolerance or labels, bars a pass."""
    found = {gap.verdict for gap in gaps if gap.judged}
    if found <= {None}:
        return None
    if "gap" in found:
        return "gap"
    return "within_tolerance" if found == {"within_tolerance"} else "inconclusive"
