"""Turns intervals into verdicts."""

from collections.abc import Sequence
from typing import Any

from isogloss.audit.rows import SCORE
from isogloss.audit.statistics.intervals import Bounds
from isogloss.audit.statistics.metrics import Metric
from isogloss.schemas.audits.results import Gap, Verdict

NO_TOLERANCE = "A verdict needs a tolerance. Give one for {metric!r} in `tolerances`."


def verdict(low: float, high: float, tolerance: float) -> Verdict:
    if low > tolerance or high < -tolerance:
        return "gap"
    return "within_tolerance" if -tolerance <= low and high <= tolerance else "inconclusive"


def judge(
    metric: Metric,
    variety: str,
    difference: float | None,
    bounds: Bounds | None,
    reason: str | None = None,
    **details: Any,
) -> Gap:
    """A gap with its verdict. `reason` says why it has no `bounds`, if it has none."""
    low, high = bounds or (None, None)
    found: Verdict | None = "inconclusive"
    if metric.tolerance is None:
        found, reason = None, reason or NO_TOLERANCE.format(metric=metric.name)
    elif bounds:
        found = verdict(*bounds, metric.tolerance)
    return Gap(
        **metric.about(variety),
        difference=difference,
        low=low,
        high=high,
        tolerance=metric.tolerance,
        verdict=found,
        excludes_zero=bounds and (bounds[0] > 0 or bounds[1] < 0),
        reason=reason,
        **details,
    )


def overall(gaps: Sequence[Gap]) -> Verdict | None:
    """A measure with no tolerance keeps an audit from passing. A raw score's mean does not."""
    found = {gap.verdict for gap in gaps if gap.verdict or gap.metric != SCORE}
    if found <= {None}:
        return None
    if "gap" in found:
        return "gap"
    return "within_tolerance" if found == {"within_tolerance"} else "inconclusive"
