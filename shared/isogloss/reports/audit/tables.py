"""An audit's gaps as tables."""

from collections import Counter
from collections.abc import Sequence

from isogloss.audit.wording import (
    gap_rows,
    harm,
    metric_name,
    range_rows,
    verdict_words,
    with_unit,
)
from isogloss.reports.content import Mark, Table, Tone
from isogloss.schemas.audits.results import AuditResult, Gap

_WIDEST_GRID = 7
_ESTIMATES = ("naive", "weighted", "linear")


def mark(gap: Gap) -> Mark:
    """Red is against a variety and blue in its favour. What needs no attention is grey."""
    tone: Tone = "doubt" if gap.verdict == "inconclusive" else "muted"
    if gap.verdict == "gap" or (gap.verdict == "inconclusive" and gap.excludes_zero):
        tone = "good" if harm(gap) < 0 else "bad" if gap.verdict == "gap" else "doubt"
    return Mark("undefined" if gap.difference is None else verdict_words(gap), tone)


def _brief_mark(gap: Gap) -> Mark:
    found = mark(gap)
    if gap.verdict != "gap":
        return found
    size = with_unit(gap, abs(gap.difference or 0), "")
    return Mark(f"{found.text.removeprefix('gap: ')} by {size}", found.tone)


def grid(gaps: Sequence[Gap], caption: str) -> Table:
    """Varieties by metrics, turned so that the shorter list runs across."""
    cells = {(gap.variety, metric_name(gap)): _brief_mark(gap) for gap in gaps}
    varieties, metrics = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    if len(metrics) <= min(len(varieties), _WIDEST_GRID):
        rows = [[name, *(cells.get((name, metric)) for metric in metrics)] for name in varieties]
        return Table(["variety", *metrics], rows, caption)
    if len(varieties) <= _WIDEST_GRID:
        rows = [[metric, *(cells.get((name, metric)) for name in varieties)] for metric in metrics]
        return Table(["metric", *varieties], rows, caption)
    verdicts = ("gap", "inconclusive", "within_tolerance")
    found = Counter[tuple[str, str]]((gap.variety, gap.verdict or "inconclusive") for gap in gaps)
    counts = [[name, *(found[name, verdict] for verdict in verdicts)] for name in varieties]
    return Table(["variety", "gaps", "undecided", "within tolerance"], counts, caption)


def gap_table(result: AuditResult, gaps: Sequence[Gap]) -> Table:
    caption, folded = f"Every gap to {result.reference}", len(gaps) > 12
    return Table(*gap_rows(result, gaps, mark), caption, {"p": ".2g"}, folded)


def ranges(result: AuditResult, gaps: Sequence[Gap]) -> Table:
    caption = f"Three estimates of each gap to {result.reference}"
    return Table(*range_rows(gaps), caption, folded=len(gaps) > 12)


def shares(gaps: Sequence[Gap]) -> Table:
    """The numbers as a program gets them."""
    rows = [
        [gap.variety, metric_name(gap), name, each.difference, each.low, each.high, gap.tolerance]
        for gap in gaps
        for name, each in (
            [(name, getattr(gap.sensitivity, name)) for name in _ESTIMATES]
            if gap.sensitivity
            else [("measured", gap)]
        )
    ]
    columns = ["variety", "metric", "estimate", "gap", "low", "high", "tolerance"]
    formats = dict.fromkeys(columns[3:6], "+.3f") | {"tolerance": "g"}
    return Table(
        columns, rows, "For programs: the same, with rates from 0 to 1", formats, folded=True
    )
