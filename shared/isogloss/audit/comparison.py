"""Whether the gaps of one audit are larger than those of another."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from math import copysign, hypot

import numpy as np

from isogloss.audit.analysis import measured_by_part, measurers
from isogloss.audit.auditing import Audit
from isogloss.audit.inputs.varieties import chosen_varieties
from isogloss.audit.rows import SCORE, Rows
from isogloss.audit.statistics.intervals import Bounds, Contrast, interval, matched, quantile
from isogloss.audit.statistics.metrics import NO_ANSWER, chosen_metrics
from isogloss.audit.statistics.power import Forecast
from isogloss.audit.statistics.verdicts import NO_TOLERANCE, Level
from isogloss.errors import ConflictError
from isogloss.schemas.audits.results import AuditComparison, Gap, GapChange, Trend
from isogloss.tables import fold

Key = tuple[bool, str, str, str, str]
"""Whether a gap is standardised, and its variety, metric, class and part of the table."""
Box = Callable[[float], tuple[Bounds, Bounds] | None]
"""At a given alpha, the intervals of the new gap minus the old, and of their sum."""


def compare(before: Audit, after: Audit, tolerance: float | None = None) -> AuditComparison:
    """Judge how much each gap has grown in size, whichever its sign.

    `tolerance` is the growth that does not matter. By default it is each gap's own in `after`.
    """
    _check(before, after)
    before, after = _with_same_failures(before, after), _with_same_failures(after, before)
    old, new = _gaps(before), _gaps(after)
    gaps = {key: gap for key, gap in (old | new).items() if gap.judged}
    if not (shared := gaps.keys() & old.keys() & new.keys()):
        raise ConflictError("nothing_in_common", "The audits share no variety and metric.")
    identical = before.result.digest == after.result.digest
    same_rows = identical or _same_rows(before.rows, after.rows)
    contrasts = (_contrasts(before), _contrasts(after)) if same_rows and not identical else None
    # Each change takes two intervals: of the gaps' difference, and of their sum.
    level, changes = Level(1 - after.result.options.confidence, 2 * len(shared)), []
    for key, gap in gaps.items():
        box: Box | None = None
        if key in shared and identical:
            box = _unchanged
        elif key in shared and contrasts and key in contrasts[0] and key in contrasts[1]:
            box = partial(_matched, contrasts[0][key], contrasts[1][key])
        elif key in shared:
            box = partial(_unmatched, (before, old[key]), (after, gap))
        allowed = gap.tolerance if tolerance is None else tolerance
        changes.append(_change(key[0], gap, old.get(key), new.get(key), box, level, allowed))
    found = {
        each.verdict or "inconclusive" for each in changes if each.verdict or each.metric != SCORE
    }
    order: list[Trend] = ["worse", "inconclusive", "better", "no_worse"]
    verdict = next((trend for trend in order if trend in found), order[1])
    measured, needed = [each for each in changes if not each.reason], None
    if verdict == "inconclusive" and any(each.verdict == verdict for each in measured):
        needed = Forecast.of_growth(measured, level.alpha).rows_needed(after.result.rows)
    unmatched = "The audits' rows could not be matched one to one, so the intervals are wider."
    return AuditComparison(
        verdict=verdict,
        reference=after.result.reference,
        same_rows=same_rows,
        changes=changes,
        rows=after.result.rows,
        rows_needed=needed,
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
    missing = (others - own) & set(NO_ANSWER)
    if not missing or audit.result.inference:
        return audit
    again = audit.judged(metric=sorted(missing)).result
    kinds = ("gaps", "standardised_gaps", "gaps_by")
    joined = {kind: getattr(audit.result, kind) + getattr(again, kind) for kind in kinds}
    options = audit.result.options.model_copy(update={"metric": sorted(own | missing)})
    return replace(audit, result=audit.result.model_copy(update=joined | {"options": options}))


def _key(
    standardised: bool, variety: str, metric: str, positive: str | None, within: str | None
) -> Key:
    return standardised, fold(variety), metric, fold(positive or ""), fold(within or "")


def _gaps(audit: Audit) -> dict[Key, Gap]:
    result, raw = audit.result, audit.result.options.raw
    kinds = (False, result.gaps if raw else []), (True, result.standardised_gaps)
    return {
        _key(standardised, gap.variety, gap.metric, gap.positive, gap.within): gap
        for standardised, gaps in (*kinds, (not raw, result.gaps_by))
        for gap in gaps
    }


def _same_rows(one: Rows, other: Rows) -> bool:
    if one.probabilities is not None or other.probabilities is not None:
        return False
    columns = ((getattr(one, name), getattr(other, name)) for name in ("variety", "author", "pair"))
    return one.varieties == other.varieties and all(np.array_equal(*both) for both in columns)


def _contrasts(audit: Audit) -> dict[Key, Contrast]:
    rows, options, found = audit.rows, audit.settled_options, {}
    reference, compared = chosen_varieties(rows, options)
    each = measurers(rows, chosen_metrics(rows, options), reference, options, by_row=True)
    for measurer, variety in product(each, compared):
        about = measurer.metric.about(rows.varieties[variety])
        found[_key(False, **about)] = measurer.gap(variety).contrast
        if rows.register is not None:
            found[_key(True, **about)] = measurer.standardised(variety).contrast
    for part in measured_by_part(each, compared, raw=options.raw):
        found[_key(not options.raw, **part.metric.about(part.variety))] = part.contrast
    return found


def _unchanged(_alpha: float) -> tuple[Bounds, Bounds]:
    return (0, 0), (0, 0)


def _matched(old: Contrast, new: Contrast, alpha: float) -> tuple[Bounds, Bounds] | None:
    if not old or not new:
        return None
    difference, total = matched(old, new, alpha), interval([*new, *old], alpha)
    return (difference, total) if difference and total else None


def _reach(audit: Audit, gap: Gap, alpha: float) -> tuple[float, float, float] | None:
    """A gap, and how far below and above it an interval at `alpha` reaches."""
    if gap.difference is None or gap.low is None or gap.high is None:
        return None
    own_alpha = (1 - audit.result.options.confidence) / audit.result.comparisons
    scale = quantile(alpha) / quantile(own_alpha)
    return gap.difference, (gap.difference - gap.low) * scale, (gap.high - gap.difference) * scale


def _unmatched(
    before: tuple[Audit, Gap], after: tuple[Audit, Gap], alpha: float
) -> tuple[Bounds, Bounds] | None:
    """Wide enough whether the audits share all of their rows or none."""
    old, new = _reach(*before, alpha), _reach(*after, alpha)
    if not old or not new:
        return None
    difference, total = new[0] - old[0], new[0] + old[0]
    return (
        (difference - hypot(new[1], old[2]), difference + hypot(new[2], old[1])),
        (total - new[1] - old[1], total + new[2] + old[2]),
    )


def _growth(box: Box | None, alpha: float) -> Bounds | None:
    """|a| - |b| is the smaller of |a - b| and |a + b|, with the sign of their product."""
    if (found := box(alpha) if box else None) is None:
        return None
    corners = [copysign(min(abs(d), abs(s)), d * s) for d, s in product(*found)]
    return min(corners), max(corners)


def _change(
    standardised: bool,
    gap: Gap,
    old: Gap | None,
    new: Gap | None,
    box: Box | None,
    level: Level,
    tolerance: float | None,
) -> GapChange:
    """As in one audit, a pass needs every change to be small, and so takes no adjustment."""
    before, after = old.difference if old else None, new.difference if new else None
    outer, inner = (_growth(box, level.alpha / share) for share in (level.comparisons, 1))
    (low, high), reason = outer or (None, None), None
    verdict: Trend | None = "inconclusive"
    if box is _unchanged:
        verdict = "no_worse"
    elif outer is None or inner is None:
        reason = (new and new.reason) or (old and old.reason) or "Only one of the audits has it."
    elif new and new.verdict == "inconclusive" and new.reason:
        reason = new.reason
    elif tolerance is not None and outer[0] > tolerance:
        verdict = "worse"
    elif tolerance is not None and inner[1] <= tolerance:
        verdict = "better" if outer[1] < -tolerance else "no_worse"
    if tolerance is None and box is not _unchanged:
        verdict, reason = None, reason or NO_TOLERANCE.format(metric=gap.metric)
    return GapChange(
        **gap.model_dump(include={"variety", "metric", "positive", "within"}),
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
