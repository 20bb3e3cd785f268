"""An audit's findings in plain words, for the terminal, JUnit and reports."""

from isogloss.schemas.audit_results import AuditComparison, AuditResult, Gap, GapChange, Subject
from isogloss.schemas.audits import RATE_TOLERANCE

_FOLLOW_BASE_RATES = ("selection_rate", "mean_score", "precision")
_NAMES = {
    "false_positive_rate": "false-positive rate",
    "false_negative_rate": "false-negative rate",
    "unparseable_rate": "rate of unparseable answers",
}


def metric_name(subject: Subject) -> str:
    name = _NAMES.get(subject.metric) or subject.metric.replace("_", " ", 1)
    return name if subject.positive is None else f"{name} for {subject.positive}"


def signed(number: float | None) -> str:
    """Three decimals, or three figures for a number that those would hide or swamp."""
    if number is None:
        return "undefined"
    return (
        f"{number:+.3f}"
        if abs(number) < 1e4 and not 1e-12 < abs(number) < 5e-4
        else f"{number:+.2g}"
    )


def span(low: float | None, high: float | None) -> str:
    return "no interval" if low is None or high is None else f"{signed(low)} to {signed(high)}"


def verdict_words(found: Gap | GapChange) -> str:
    if found.verdict == "inconclusive" and isinstance(found, Gap) and found.excludes_zero:
        return "inconclusive, not zero"
    return (found.verdict or "no verdict").replace("_", " ")


def judged_gaps(result: AuditResult) -> list[tuple[Gap, bool]]:
    """The gaps that count towards the verdict, each with whether it is standardised."""
    raw = [(gap, False) for gap in result.gaps if result.options.raw]
    return raw + [(gap, True) for gap in result.standardised_gaps]


def clearest(gaps: list[Gap]) -> list[Gap]:
    """Those with the verdict `gap`, errors first, and then the farthest from zero."""

    def distance(gap: Gap) -> tuple[bool, float]:
        nearest = min(abs(gap.low or 0), abs(gap.high or 0))
        return gap.metric not in _FOLLOW_BASE_RATES, nearest / (gap.tolerance or RATE_TOLERANCE)

    return sorted((gap for gap in gaps if gap.verdict == "gap"), key=distance, reverse=True)


def gap_sentence(gap: Gap, reference: str) -> str:
    if gap.difference is None:
        return f"The {metric_name(gap)} of {gap.variety} is not compared. {gap.reason}"
    size, side = signed(abs(gap.difference))[1:], "lower" if gap.difference < 0 else "higher"
    return (
        f"The {metric_name(gap)} is {size} {side} for {gap.variety} than for {reference} "
        f"({span(gap.low, gap.high)})." + (f" {gap.reason}" if gap.reason else "")
    )


def finding(result: AuditResult) -> str:
    """The verdict in a sentence or two."""
    gaps = [gap for gap, _ in judged_gaps(result)]
    counted = ("gap",) if result.verdict == "gap" else ("inconclusive", None)
    count = sum(gap.verdict in counted for gap in gaps)
    among = f"{count:,} of {len(gaps):,} comparisons" if len(gaps) > 1 else "the one comparison"
    if result.method == "sensitivity":
        return (
            "No verdict: varieties are inferred, and a sample must be labelled to judge the gaps."
        )
    if result.verdict is None:
        return "No verdict: a measure needs a tolerance, and none was given."
    if result.verdict == "gap":
        sentence = gap_sentence(clearest(gaps)[0], result.reference)
        return f"Gap: past the tolerance in {among}. {sentence}"
    if result.verdict == "within_tolerance":
        return f"Within tolerance: no gap to {result.reference} is large enough to matter."
    more = result.inference and result.inference.more_labels
    return f"Inconclusive: a gap is neither shown nor ruled out in {among}." + (
        f" About {more:,} more labels would decide it." if more else ""
    )


def change_sentence(change: GapChange) -> str:
    return (
        f"The gap in {metric_name(change)} for {change.variety} went from {signed(change.before)} "
        f"to {signed(change.after)} (growth: {span(change.low, change.high)})."
        + (f" {change.reason}" if change.reason else "")
    )


def trend_finding(comparison: AuditComparison) -> str:
    count = sum(change.verdict == comparison.verdict for change in comparison.changes)
    among = f"{count:,} of {len(comparison.changes):,} gaps"
    return {
        "worse": f"Worse: {among} grew by more than the tolerance.",
        "inconclusive": f"Inconclusive: {among} may have grown by more than the tolerance.",
        "better": f"Better: {among} shrank by more than the tolerance, and none grew by as much.",
        "no_worse": "No worse: no gap grew by more than the tolerance.",
    }[comparison.verdict]
