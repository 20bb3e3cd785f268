"""Whether the gaps of one audit are larger than those of another."""

from itertools import product
from math import copysign, hypot

import numpy as np

from isogloss.audit.analysis import chosen_varieties, measurers
from isogloss.audit.auditing import Audit
from isogloss.audit.rows import SCORE, Rows
from isogloss.audit.statistics.intervals import Bounds, Contrast, interval, quantile
from isogloss.audit.statistics.metrics import UNANSWERED, chosen_metrics
from isogloss.audit.statistics.verdicts import NO_TOLERANCE
from isogloss.errors import ConflictError
from isogloss.schemas.audits.results import AuditComparison, Gap, GapChange, Trend
from isogloss.tables import fold

Key = tuple[bool, str, str, str]
"""Whether a gap is standardised, and its variety, metric and class."""


def compare(before: Audit, after: Audit, tolerance: float | None = None) -> AuditComparison:
    """Judge how much each gap has grown in size, whichever its sign.

    `tolerance` is the growth that does not matter. By default it is each gap's own in `after`.
    """
    _check(before, after)
    before, after = _with_same_failures(before, after), _with_same_failures(after, before)
    old, new = _gaps(before), _gaps(after)
    if not old.keys() & new.keys():
        raise ConflictError("nothing_in_common", "The audits share no variety and metric.")
    same_rows = _same_rows(before.rows, after.rows)
    contrasts = (_contrasts(before), _contrasts(after)) if same_rows else None
    # Each change takes two intervals: of the gaps' difference, and of their sum.
    alpha = (1 - after.result.options.confidence) / (2 * len(old.keys() & new.keys()))
    changes = []
    for key, gap in (old | new).items():
        box = None
        if key in old and key in new and contrasts:
            box = _matched(contrasts[0][key], contrasts[1][key], alpha)
        elif key in old and key in new:
            box = _unmatched(_reach(before, old[key], alpha), _reach(after, gap, alpha))
        allowed = gap.tolerance if tolerance is None else tolerance
        changes.append(_change(key[0], gap, old.get(key), new.get(key), box, allowed))
    found = {
        each.verdict or "inconclusive" for each in changes if each.verdict or each.metric != SCORE
    }
    order: list[Trend] = ["worse", "inconclusive", "better", "no_worse"]
    unmatched = "The audits' rows could not be matched one to one, so the intervals are wider."
    return AuditComparison(
        verdict=next((trend for trend in order if trend in found), "inconclusive"),
        reference=after.result.reference,
        same_rows=same_rows,
        changes=changes,
        notes=[] if same_rows else [unmatched],
    )


def _check(before: Audit, after: Audit) -> None:
    old, new = before.result, after.result
    if "sensitivity" in (old.method, new.method):
        raise ConflictError(
            "labels_needed", "An audit with no true varieties has no gaps to compare. Correct it."
        )
    if fold(old.reference) != fold(new.reference):
        raise ConflictError(
            "references_differ",
            f"One audit's reference is {old.reference!r} and the other's is {new.reference!r}. "
            "Run them with the same `reference`.",
        )


def _with_same_failures(audit: Audit, other: Audit) -> Audit:
    """An audit with no failures reports no failure rate, but has one to compare with."""
    own, others = ({gap.metric for gap in each.result.gaps} for each in (audit, other))
    missing = (others - own) & set(UNANSWERED.values())
    if not missing or audit.result.inference:
        return audit
    return audit.judged(metric=sorted(own | missing))


def _key(standardised: bool, variety: str, metric: str, positive: str | None) -> Key:
    return standardised, fold(variety), metric, fold(positive or "")


def _gaps(audit: Audit) -> dict[Key, Gap]:
    result = audit.result
    kinds = {False: result.gaps if result.options.raw else [], True: result.standardised_gaps}
    return {
        _key(standardised, gap.variety, gap.metric, gap.positive): gap
        for standardised, gaps in kinds.items()
        for gap in gaps
    }


def _same_rows(one: Rows, other: Rows) -> bool:
    if one.probabilities is not None or other.probabilities is not None:
        return False
    columns = ((getattr(one, name), getattr(other, name)) for name in ("variety", "author", "pair"))
    return one.varieties == other.varieties and all(np.array_equal(*both) for both in columns)


def _contrasts(audit: Audit) -> dict[Key, Contrast]:
    rows, options, found = audit.rows, audit.result.options, {}
    reference, compared = chosen_varieties(rows, options)
    each = measurers(rows, chosen_metrics(rows, options), reference, by_row=True)
    for measurer, variety in product(each, compared):
        about = measurer.metric.about(rows.varieties[variety])
        found[_key(False, **about)] = measurer.gap(variety).contrast
        if rows.register is not None:
            found[_key(True, **about)] = measurer.standardised(variety).contrast
    return found


def _matched(old: Contrast, new: Contrast, alpha: float) -> tuple[Bounds, Bounds] | None:
    """The intervals of new minus old, and of new plus old."""
    if not old or not new:
        return None
    difference = interval([*new, *((-sign, each) for sign, each in old)], alpha)
    total = interval([*new, *old], alpha)
    return (difference, total) if difference and total else None


def _reach(audit: Audit, gap: Gap, alpha: float) -> tuple[float, float, float] | None:
    """A gap, and how far below and above it an interval at `alpha` reaches."""
    if gap.difference is None or gap.low is None or gap.high is None:
        return None
    own_alpha = (1 - audit.result.options.confidence) / audit.result.comparisons
    scale = max(1.0, quantile(alpha) / quantile(own_alpha))
    return gap.difference, (gap.difference - gap.low) * scale, (gap.high - gap.difference) * scale


def _unmatched(
    old: tuple[float, float, float] | None, new: tuple[float, float, float] | None
) -> tuple[Bounds, Bounds] | None:
    """As `_matched`, and wide enough whether the audits share all of their rows or none."""
    if not old or not new:
        return None
    difference, total = new[0] - old[0], new[0] + old[0]
    return (
        (difference - hypot(new[1], old[2]), difference + hypot(new[2], old[1])),
        (total - new[1] - old[1], total + new[2] + old[2]),
    )


def _change(
    standardised: bool,
    gap: Gap,
    old: Gap | None,
    new: Gap | None,
    box: tuple[Bounds, Bounds] | None,
    tolerance: float | None,
) -> GapChange:
    before, after = old.difference if old else None, new.difference if new else None
    low = high = reason = None
    verdict: Trend | None = "inconclusive"
    if box is None:
        reason = (new and new.reason) or (old and old.reason) or "Only one of the audits has it."
    else:
        # |a| - |b| is the smaller of |a - b| and |a + b|, with the sign of their product.
        corners = [copysign(min(abs(d), abs(s)), d * s) for d, s in product(*box)]
        low, high = min(corners), max(corners)
        if new and new.verdict == "inconclusive" and new.reason:
            reason = new.reason
        elif tolerance is not None and low > tolerance:
            verdict = "worse"
        elif tolerance is not None and high <= tolerance:
            verdict = "better" if high < -tolerance else "no_worse"
    if tolerance is None:
        verdict, reason = None, reason or NO_TOLERANCE.format(metric=gap.metric)
    return GapChange(
        **gap.model_dump(include={"variety", "metric", "positive"}),
        standardised=standardised,
        before=before,
        after=after,
        growth=None if before is None or after is None else abs(after) - abs(before),
        low=low,
        high=high,
        tolerance=tolerance,
        verdict=verdict,
        reason=reason,
    )
