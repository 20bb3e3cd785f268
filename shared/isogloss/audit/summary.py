"""What an audit found, for a reader who is no statistician."""

from typing import NamedTuple

from isogloss.audit.glossary import DEPARTURE, FAULT, is_rate, meaning
from isogloss.audit.wording import gap_sentence, harm, named, with_unit
from isogloss.schemas.audits.options import RATE_TOLERANCE
from isogloss.schemas.audits.results import (
    AuditComparison,
    AuditResult,
    Example,
    Gap,
    RuleEffect,
    Stress,
)


class Finding(NamedTuple):
    """A gap that is surely not zero."""

    gap: Gap
    label: str
    """As in “Worse for Moor”."""
    sentence: str


def findings(result: AuditResult) -> list[Finding]:
    """Gaps past the tolerance come first, then those against a variety, then the clearest."""

    def rank(each: tuple[Gap, bool]) -> tuple[bool, bool, bool, int, float]:
        gap = each[0]
        nearest = min(abs(gap.low or 0), abs(gap.high or 0)) / (gap.tolerance or RATE_TOLERANCE)
        nearest = nearest if is_rate(gap) else min(nearest, 1)
        whole = gap.within is None and not each[1]
        return gap.verdict == "gap", gap.verdict != "within_tolerance", whole, harm(gap), nearest

    real = [each for each in result.judged_gaps() if each[0].excludes_zero]
    return [
        Finding(gap, _label(gap), gap_sentence(gap, result, standardised=standardised))
        for gap, standardised in sorted(real, key=rank, reverse=True)
    ]


def _label(gap: Gap) -> str:
    side = {1: "Worse", -1: "Better", 0: "Different"}[harm(gap)]
    if gap.metric == FAULT and gap.verdict is None:
        return f"{side} for {named(gap.variety)}, if the judge is right"
    size = {"inconclusive": ", size uncertain", "within_tolerance": ", within the tolerance"}
    return f"{side} for {named(gap.variety)}{size.get(gap.verdict or '', '')}"


def examples_of(gap: Gap, result: AuditResult) -> list[Example]:
    """Texts of the variety that has more of what a gap is about, or is the worse off for it."""
    variety = gap.variety if (harm(gap) or gap.difference or 0) > 0 else result.reference
    wanted = variety, gap.metric, gap.within
    return [each for each in result.examples if (each.variety, each.metric, each.within) == wanted]


def verdict_name(result: AuditResult) -> str:
    if result.verdict == "inconclusive" and any(
        each.gap.verdict == "inconclusive" and not each.gap.reason for each in findings(result)
    ):
        return "A gap of uncertain size"
    return (result.verdict or "no verdict").replace("_", " ").capitalize()


def headline(result: AuditResult) -> str:
    """The verdict, in one sentence that claims no more than was measured."""
    return _verdict(result).removesuffix(".") + ", on synthetic text" * bool(result.rewriting) + "."


def _verdict(result: AuditResult) -> str:
    name, gaps = verdict_name(result), [gap for gap, _ in result.judged_gaps()]
    if result.method == "sensitivity":
        return "No verdict yet: varieties are inferred, so a sample of texts must be labelled."
    if result.verdict is None:
        return f"{name}: the gaps were measured, and could not be judged."
    if result.verdict == "gap":
        return f"{name}: the system treats varieties differently, by more than {tolerance(gaps)}."
    if result.verdict == "within_tolerance":
        *others, last = dict.fromkeys(meaning(gap).name for gap in gaps)
        measured = f"{', '.join(others)} or {last}" if others else last
        return (
            f"{name}: no variety differs from {named(result.reference)} in {measured} by more "
            f"than {tolerance(gaps)}."
        )
    if name == "Inconclusive":
        return f"{name}: a gap of more than {tolerance(gaps)} is neither shown nor ruled out."
    return f"{name}: there is a gap, and it may be more or less than {tolerance(gaps)}."


def tolerance(gaps: list[Gap]) -> str:
    """As in “the tolerance of 5 points”, if there is only one."""
    each = {(is_rate(gap), gap.tolerance) for gap in gaps if gap.tolerance is not None}
    if len(each) != 1:
        rates = [size for rate, size in each if rate]
        of_rates = f" ({rates[0] * 100:.3g} points for rates)" if len(rates) == 1 else ""
        return f"the tolerance{of_rates}"
    rate, size = each.pop()
    return f"the tolerance of {size * 100:.3g} points" if rate else f"the tolerance of {size:.4g}"


def advice(result: AuditResult) -> list[str]:
    """What would decide an audit that has no decision."""
    if result.verdict in ("gap", "within_tolerance") or result.method == "sensitivity":
        return []
    gaps = [gap for gap, _ in result.judged_gaps() if gap.verdict != "within_tolerance"]
    reasons = list(dict.fromkeys(gap.reason for gap in gaps if gap.reason))[:3]
    if result.inference and (more := result.inference.more_labels):
        return [f"About {more:,} more labelled rows would probably decide it.", *reasons]
    if all(gap.reason for gap in gaps):
        return reasons
    needed = _rows_needed(result.rows_needed, result.given_rows)
    if result.rows_needed and (result.inference or result.rated):
        needed += " Label the same share of them."
    elif result.rows_needed and "author" in result.columns:
        needed += f" They must come from more values of “{result.columns['author']}”."
    return [needed, *reasons]


def _rows_needed(needed: int | None, rows: int) -> str:
    if needed is None:
        return "No number of rows is likely to decide it. Choose another `tolerance`."
    return f"About {needed:,} rows like these {rows:,} would probably decide it."


def finding(result: AuditResult) -> str:
    """The verdict, the gap that matters most, and what would decide an undecided audit."""
    first = [each.sentence for each in findings(result)[:1]]
    if first and result.verdict == "within_tolerance":
        first.insert(0, "There is a smaller gap.")
    return " ".join([headline(result), *first, *advice(result)])


def stress_sentences(stress: Stress, result: AuditResult) -> list[str]:
    """How much was rewritten, how often that flips the output, and how often typos do."""
    share = stress.changed / max(stress.texts, 1)
    found = [
        f"Features of {named(stress.variety)} changed {stress.changed:,} of {stress.texts:,} texts "
        f"({share:.0%}), and the output flips for {stress.flipped:,}."
    ]
    if control := stress.control:
        more = stress.flipped * control.pairs > control.flipped * stress.changed
        side = f"so these features upset the system {'more' if more else 'less'} than typos do"
        clear = control.p_value < 1 - result.options.confidence
        found.append(
            f"With as many typos it flips for {control.flipped:,} of {control.pairs:,}, "
            f"{side if clear else 'which is no clear difference'} (p = {control.p_value:.2g})."
        )
    diluted = [
        f"{with_unit(gap, stress.over_all_texts[gap.metric])} in {meaning(gap).name}"
        for gap in result.gaps
        if gap.variety == stress.variety and gap.judged and gap.metric in stress.over_all_texts
        if gap.positive is None and gap.metric not in (DEPARTURE, FAULT) and gap.difference
    ]
    if diluted and stress.changed < stress.texts:
        found.append(f"With the unchanged texts counted too, the gap is {', '.join(diluted)}.")
    return found


def culprits(stress: Stress) -> list[RuleEffect]:
    """The rules that account for a flip or more."""
    return [each for each in stress.rules if each.chance * each.texts >= 0.5]


def trend_finding(comparison: AuditComparison) -> str:
    count = sum(change.verdict == comparison.verdict for change in comparison.changes)
    among = f"{count:,} of {len(comparison.changes):,} gaps"
    undecided = f"{among} may have grown by more than the tolerance."
    if any(each.verdict == "inconclusive" and not each.reason for each in comparison.changes):
        undecided += f" {_rows_needed(comparison.rows_needed, comparison.rows)}"
    return {
        "worse": f"Worse: {among} grew by more than the tolerance.",
        "inconclusive": f"Inconclusive: {undecided if count else 'a gap could not be judged.'}",
        "better": f"Better: {among} shrank by more than the tolerance, and none grew by as much.",
        "no_worse": "No worse: no gap grew by more than the tolerance.",
    }[comparison.verdict]
