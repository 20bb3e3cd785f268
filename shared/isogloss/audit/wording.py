"""An audit's findings in plain words, for the terminal, JUnit and reports."""

from collections.abc import Sequence

from isogloss.schemas.audits.options import RATE_TOLERANCE
from isogloss.schemas.audits.results import AuditComparison, AuditResult, Gap, GapChange, Subject

_FOLLOW_BASE_RATES = ("selection_rate", "mean_score", "precision")
_NAMES = {
    "false_positive_rate": "false-positive rate",
    "false_negative_rate": "false-negative rate",
    "unparseable_rate": "rate of unparseable answers",
}


def metric_name(subject: Subject) -> str:
    name = _NAMES.get(subject.metric) or subject.metric.replace("_", " ", 1)
    return name if subject.positive is None else f"{name} for “{subject.positive}”"


def signed(number: float | None) -> str:
    """Three decimals, or two figures for a number that those would hide or swamp."""
    if number is None:
        return "undefined"
    fits = abs(number) < 1e6 and not 1e-12 < abs(number) < 5e-4
    return format(number, "+.3f" if fits else "+.2g")


def span(low: float | None, high: float | None) -> str:
    return "no interval" if low is None or high is None else f"{signed(low)} to {signed(high)}"


def verdict_words(found: Gap | GapChange) -> str:
    if found.verdict == "inconclusive" and isinstance(found, Gap) and found.excludes_zero:
        return "inconclusive, not zero"
    return (found.verdict or "no verdict").replace("_", " ")


def extra_columns(gaps: Sequence[Gap]) -> dict[str, str]:
    """The fields that only some methods fill and these gaps have, with their headings."""
    extras = {"pairs": "pairs", "p_value": "p", "more_labels": "more labels"}
    return {f: name for f, name in extras.items() if any(getattr(g, f) is not None for g in gaps)}


def judged_gaps(result: AuditResult) -> list[tuple[Gap, bool]]:
    """The gaps that count towards the verdict, each with whether it is standardised."""
    raw = [(gap, False) for gap in result.gaps if result.options.raw]
    return raw + [(gap, True) for gap in result.standardised_gaps]


def _clearness(gap: Gap) -> tuple[bool, float]:
    """Errors come first, and then the interval that is farthest from zero."""
    nearest = min(abs(gap.low or 0), abs(gap.high or 0))
    return gap.metric not in _FOLLOW_BASE_RATES, nearest / (gap.tolerance or RATE_TOLERANCE)


def gap_sentence(gap: Gap, reference: str, *, standardised: bool = False) -> str:
    subject = (
        f"{'With the same mix of registers, the' if standardised else 'The'} {metric_name(gap)}"
    )
    if gap.difference is None or gap.value is None or gap.reference_value is None:
        return f"{subject} of “{gap.variety}” is not compared. {gap.reason}"
    sign, is_rate = -1 if gap.difference < 0 else 1, not gap.metric.startswith("mean_")

    def amount(number: float) -> str:
        return f"{number * 100:.1f}" if is_rate else signed(number).removeprefix("+")

    percent, points = ("%", " points") if is_rate else ("", "")
    sentence = (
        f"{subject} is {amount(gap.value)}{percent} for “{gap.variety}” and "
        f"{amount(gap.reference_value)}{percent} for “{reference}”: "
        f"{amount(abs(gap.difference))}{points} {'lower' if sign < 0 else 'higher'}"
    )
    if gap.low is not None and gap.high is not None:
        sentence += f" ({' to '.join(map(amount, sorted([sign * gap.low, sign * gap.high])))})"
    if gap.tolerance is not None:
        sentence += f", where the tolerance is {gap.tolerance * (100 if is_rate else 1):g}"
    return f"{sentence}. {gap.reason or ''}".rstrip()


def finding(result: AuditResult) -> str:
    """The verdict in a few sentences."""
    if result.method == "sensitivity":
        return "No verdict yet: varieties are inferred, so a sample of texts must be labelled."
    if result.verdict is None:
        return "No verdict: a measure needs a tolerance, and none was given."
    if result.verdict == "within_tolerance":
        return f"Within tolerance: no gap to “{result.reference}” is large enough to matter."
    gaps = judged_gaps(result)
    counted = ("gap",) if result.verdict == "gap" else ("inconclusive", None)
    found = [each for each in gaps if each[0].verdict in counted]
    among = f" in {len(found):,} of {len(gaps):,} comparisons" if len(gaps) > 1 else ""
    if result.verdict == "gap":
        gap, standardised = max(found, key=lambda each: _clearness(each[0]))
        sentence = gap_sentence(gap, result.reference, standardised=standardised)
        if gap.metric in _FOLLOW_BASE_RATES and "label" in result.columns and not result.flips:
            sentence += " Some of it may follow from differences in the true labels."
        return f"Gap: the system treats varieties differently{among}. {sentence}"
    more = result.inference and result.inference.more_labels
    return f"Inconclusive: a gap is neither shown nor ruled out{among}." + (
        f" About {more:,} more labels could decide it." if more else ""
    )


def change_sentence(change: GapChange) -> str:
    return (
        f"The gap in {metric_name(change)} for “{change.variety}” went from "
        f"{signed(change.before)} to {signed(change.after)} "
        f"(growth: {span(change.low, change.high)})."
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
