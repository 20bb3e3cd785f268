"""An audit's numbers in plain words. Rates are in per cent, and their gaps in points."""

import re
from collections.abc import Callable, Sequence

from isogloss.audit.glossary import LENGTH, is_rate, meaning
from isogloss.schemas.audits.results import AuditResult, Flip, Gap, GapChange, Subject

_PLAIN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 _-]*")
_UNSAID = {"1", "true", "yes", "y", "t"}
"""Positive classes whose names add nothing to “flagged”."""


def named(name: str) -> str:
    """A user's name for a variety or a class, in quotation marks unless it is a plain one."""
    return name if _PLAIN_NAME.fullmatch(name) else f"“{name}”"


def metric_name(subject: Subject) -> str:
    name = meaning(subject).name
    name += "" if subject.positive is None else f" for “{subject.positive}”"
    return name + ("" if subject.within is None else f" in “{subject.within}”")


def amount(subject: Subject, number: float | None, sign: str = "+") -> str:
    """A gap with no unit: in points, or else to three decimals if those can show it."""
    if number is None:
        return "undefined"
    if is_rate(subject):
        return format(number * 100, f"{sign}z.1f")
    if subject.metric == LENGTH:
        return format(number, f"{sign}z.1f")
    fits = abs(number) < 1e6 and not 1e-12 < abs(number) < 5e-4
    return format(number, f"{sign}z.3f" if fits else f"{sign}.2g")


def level(subject: Subject, value: float | None) -> str:
    """A variety's own rate or mean."""
    return "–" if value is None else amount(subject, value, "") + "%" * is_rate(subject)


def with_unit(subject: Subject, number: float | None, sign: str = "+") -> str:
    return amount(subject, number, sign) + " points" * (is_rate(subject) and number is not None)


def span(subject: Subject, low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return "none"
    return f"{amount(subject, low)} to {amount(subject, high)}"


def harm(gap: Gap) -> int:
    """1 if a gap is against its variety, -1 if in its favour, and 0 if that cannot be said."""
    return meaning(gap).harm * (1 if (gap.difference or 0) > 0 else -1)


def verdict_words(found: Gap | GapChange) -> str:
    if isinstance(found, Gap):
        side = {1: "worse", -1: "better", 0: "differs"}[harm(found)]
        if not found.judged:
            return "not judged"
        if found.verdict == "gap":
            return f"gap: {side}"
        if found.verdict == "inconclusive" and found.excludes_zero:
            return f"{side}, size uncertain"
    return (found.verdict or "no verdict").replace("_", " ")


def gap_rows(
    result: AuditResult, gaps: Sequence[Gap], verdict: Callable[[Gap], object] = verdict_words
) -> tuple[list[str], list[list[object]]]:
    """The columns and rows of a table of gaps, with those that are judged first."""
    extras = {"pairs": "pairs", "p_value": "p", "more_labels": "more labels"}
    extras = {f: name for f, name in extras.items() if any(getattr(g, f) is not None for g in gaps)}
    rows: list[list[object]] = [
        [
            *(gap.variety, metric_name(gap)),
            *(level(gap, gap.value), level(gap, gap.reference_value)),
            *(with_unit(gap, gap.difference), span(gap, gap.low, gap.high), verdict(gap)),
            *(getattr(gap, field) for field in extras),
        ]
        for gap in sorted(gaps, key=lambda gap: not gap.judged)
    ]
    columns = ["variety", "metric", "value", result.reference, "gap", sureness(result), "verdict"]
    return [*columns, *extras.values()], rows


def range_rows(gaps: Sequence[Gap]) -> tuple[list[str], list[list[str]]]:
    """The same for gaps between inferred varieties, which have three estimates."""
    rows = [
        [
            *(gap.variety, metric_name(gap)),
            *(with_unit(gap, e.difference) for e in (found.naive, found.weighted, found.linear)),
            span(gap, found.low, found.high),
        ]
        for gap in sorted(gaps, key=lambda gap: not gap.judged)
        if (found := gap.sensitivity)
    ]
    return ["variety", "metric", "naive", "weighted", "linear", "range"], rows


def sureness(result: AuditResult) -> str:
    return f"{result.options.confidence * 100:g}% sure"


def what_happens(subject: Subject, result: AuditResult) -> str:
    """As in “is wrongly flagged”. It is empty for a mean."""
    positive = subject.positive
    if positive is None and len(result.classes) == 2 and result.classes[1].lower() not in _UNSAID:
        positive = result.classes[1]
    return meaning(subject).happens.replace("{as}", f" as “{positive}”" if positive else "")


def example_title(example: Subject, result: AuditResult) -> str:
    variety, found = named(example.variety), meaning(example)
    where = "" if example.within is None else f", in “{example.within}”"
    if not is_rate(example):
        extreme = "lowest" if found.harm < 0 else "highest"
        return f"Texts in {variety} with the {extreme} {found.name.removeprefix('mean ')}{where}"
    happens = "gets a wrong answer" if found.harm < 0 else what_happens(example, result)
    return f"Where {variety} {happens}{where}"


def sizes(gap: Gap) -> tuple[str, str]:
    """A gap's size and its interval as a sentence has them, both without the gap's sign."""
    sign = -1 if (gap.difference or 0) < 0 else 1
    ends = sorted(sign * end for end in (gap.low, gap.high) if end is not None)
    numbers = [abs(gap.difference or 0), *ends]
    whole = is_rate(gap) and min(map(abs, numbers)) >= max(0.02, 1.2 * (gap.tolerance or 0))
    size, *shown = (f"{x * 100:.0f}" if whole else amount(gap, x, "") for x in numbers)
    return size + " points" * is_rate(gap), " to ".join(shown)


def gap_sentence(gap: Gap, result: AuditResult, *, standardised: bool = False) -> str:
    """Who differs from whom, in what, by how much and how surely."""
    variety, reference = named(gap.variety), named(result.reference)
    if gap.difference is None:
        return f"The {metric_name(gap)} of {variety} is not compared. {gap.reason}"
    (size, ends), above = sizes(gap), gap.difference >= 0
    if is_rate(gap):
        claim = f"{what_happens(gap, result)} {size} {'more' if above else 'less'} often"
    elif gap.metric == LENGTH:
        claim = f"gets replies {size} words {'longer' if above else 'shorter'}"
    else:
        claim = f"has a {meaning(gap).name} {size} {'higher' if above else 'lower'}"
    where = "" if gap.within is None else f" in “{gap.within}”"
    where += ", at the same mix of registers" if standardised else ""
    sure = f" ({sureness(result)}: {ends})" if ends else ""
    return f"{variety} {claim} than {reference}{where}{sure}."


def change_sentence(change: GapChange) -> str:
    return (
        f"The gap in {metric_name(change)} for {named(change.variety)} went from "
        f"{amount(change, change.before)} to {with_unit(change, change.after)} "
        f"(growth: {span(change, change.low, change.high)})."
        + (f" {change.reason}" if change.reason else "")
    )


def edits_shown(flip: Flip) -> str:
    """As in “doesn't → don't; the → ∅”."""
    return "; ".join(f"{e.before.strip()} → {e.after.strip() or '∅'}" for e in flip.edits[:6])


def excerpt(text: str, place: int, size: int = 160) -> str:
    """The text or, if it is long, the part around a place."""
    start = max(min(place - size // 2, len(text) - size), 0)
    return "…" * (start > 0) + text[start : start + size] + "…" * (start + size < len(text))
