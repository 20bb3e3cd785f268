"""The report of an audit: verdicts first, then gaps against the tolerance, and what was assumed."""

from collections.abc import Sequence

from isogloss.audit.wording import extra_columns, finding, judged_gaps, metric_name, verdict_words
from isogloss.reports.audit.figures import TONES, gap_figures
from isogloss.reports.content import Block, Mark, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.wording import counted, listed, quoted, shown
from isogloss.schemas.audits.results import AuditResult, Gap

_WIDEST_GRID = 7
_METHODS = {
    "known": "Rates have Wilson intervals, with exact bounds where events are few, and gaps have "
    "Newcombe intervals. Means have t intervals, widened for skew.",
    "paired": "Gaps are measured on complete pairs, with intervals that allow for the likeness "
    "within a pair. Rates are tested by McNemar's exact test, and means by a paired t test.",
    "sensitivity": "The naive estimate counts each text as its likeliest variety. The weighted one "
    "counts it towards each variety by its probability. The linear one is the slope of the outcome "
    "on the probabilities.",
    "corrected": "Gaps are corrected by prediction-powered inference, from a random sample of "
    "labelled rows that is stratified by outcome. A poor classifier widens the intervals, and does "
    "not bias them.",
}
_MEANINGS = {
    "selection_rate": "The selection rate is the share of texts that the system calls positive.",
    "false_positive_rate": "The false-positive rate is the share of truly negative texts it flags.",
    "false_negative_rate": "The false-negative rate is the share of positive texts that it misses.",
    "precision": "Precision is the share of its positives that are right.",
}
_VERDICTS = (
    "A gap is a variety's value minus the reference's. The verdict is “gap” if its interval lies "
    "wholly outside the tolerance, “within tolerance” if wholly inside, and otherwise "
    "“inconclusive”. With authors, an interval rests on the number of authors, not of rows."
)


def audit_report(result: AuditResult, model: str | None = None) -> Report:
    """`model` is the id of the model that inferred the varieties, if one did."""
    data = {"file": result.file, "rows": result.rows, "columns": result.columns}
    data |= {"classes": result.classes, "variety model": model, "digest": result.digest}
    if result.system:
        data |= {f"system {name}": value for name, value in result.system if value != {}}
    raw, standardised = result.gaps, result.standardised_gaps
    return Report(
        title=f"Audit of {result.file}",
        finding=finding(result),
        headlines=_headlines(result),
        notes=result.notes,
        sections=[
            _verdicts(result),
            Section(f"Gaps to {result.reference}", _gap_blocks(result, raw, "gaps")),
            Section("Standardised by register", _gap_blocks(result, standardised, "standardised")),
            _flips(result),
            _rows(result),
            Section("What was assumed", list(result.assumptions)),
        ],
        method=[_METHODS[result.method], *([_VERDICTS] if result.method != "sensitivity" else [])],
        settings=result.options,
        data={name: value for name, value in data.items() if value not in (None, [])},
    )


def _headlines(result: AuditResult) -> dict[str, str]:
    if result.verdict is None:
        return {}
    verdicts: list[str] = [gap.verdict or "inconclusive" for gap, _ in judged_gaps(result)]
    names = {"gap": "gaps", "inconclusive": "inconclusive", "within_tolerance": "within tolerance"}
    found = {name: f"{verdicts.count(verdict):,}" for verdict, name in names.items()}
    return found | {"rows": f"{result.rows:,}"}


def _mark(gap: Gap) -> Mark:
    if gap.difference is None:
        return Mark("undefined", "muted")
    return Mark(verdict_words(gap), TONES[gap.verdict])


def _brief_mark(gap: Gap) -> Mark:
    """A gap shows its size, since its sign decides whom it favours."""
    words = {"gap": f"gap {shown(gap.difference, '+.3f')}", "within_tolerance": "within"}
    if gap.verdict is None or gap.difference is None:
        return _mark(gap)
    return Mark(words.get(gap.verdict, gap.verdict), TONES[gap.verdict])


def _verdicts(result: AuditResult) -> Section:
    if result.method == "sensitivity":
        advice = "For verdicts, have the audit's sample labelled, and correct the audit with it."
        return Section("Verdicts", [Note(advice)])
    grids = [_grid(result.gaps, f"Each variety against {result.reference}")]
    if result.standardised_gaps:
        grids.append(_grid(result.standardised_gaps, "With the same mix of registers"))
    metrics = dict.fromkeys(gap.metric for gap in result.gaps)
    meanings = " ".join(_MEANINGS[name] for name in metrics if name in _MEANINGS)
    shown_grids = grids if result.options.raw else grids[1:]
    return Section("Verdicts", [*shown_grids, _tolerances(result.gaps), meanings or None])


def _tolerances(gaps: Sequence[Gap]) -> str:
    each = {
        gap.metric.replace("_", " "): gap.tolerance for gap in gaps if gap.tolerance is not None
    }
    words = [f"±{tolerance:g} for {name}" for name, tolerance in each.items()]
    if len(set(each.values())) == 1 and all(gap.tolerance is not None for gap in gaps):
        words = [f"±{gaps[0].tolerance:g}"]
    return (
        f"The tolerance is {listed(words, 20) or 'not set'}. “Inconclusive” means that there are "
        "too few rows to tell on which side of it a gap lies. “Not zero” adds that there is "
        "some gap, though perhaps a small one."
    )


def _grid(gaps: Sequence[Gap], caption: str) -> Table:
    """Varieties by metrics, turned so that the shorter list runs across."""
    cells = {(gap.variety, metric_name(gap)): _brief_mark(gap) for gap in gaps}
    varieties, metrics = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    if len(metrics) <= min(len(varieties), _WIDEST_GRID):
        rows = [[name, *(cells[name, metric] for metric in metrics)] for name in varieties]
        return Table(["variety", *metrics], rows, caption)
    if len(varieties) <= _WIDEST_GRID:
        rows = [[metric, *(cells[name, metric] for name in varieties)] for metric in metrics]
        return Table(["metric", *varieties], rows, caption)
    counts = [
        [name, *(sum(cells[name, m].tone == tone for m in metrics) for tone in ("bad", "good"))]
        for name in varieties
    ]
    rows = [[name, bad, len(metrics) - bad - good, good] for name, bad, good in counts]
    return Table(["variety", "gaps", "undecided", "within tolerance"], rows, caption)


def _gap_blocks(result: AuditResult, gaps: Sequence[Gap], name: str) -> list[Block]:
    if not gaps:
        return []
    numbers = _ranges(gaps) if result.method == "sensitivity" else _gap_table(result, gaps)
    reasons = dict.fromkeys(gap.reason for gap in gaps if gap.reason and not gap.sensitivity)
    return [*gap_figures(result, gaps, name, numbers), numbers, *map(Note, reasons)]


def _gap_table(result: AuditResult, gaps: Sequence[Gap]) -> Table:
    fields = {"value": "value", "reference_value": "ref.", "difference": "gap"}
    fields |= {"low": "low", "high": "high"}
    caption = f"Every gap to {result.reference}, with its interval"
    if len({gap.tolerance for gap in gaps}) > 1:
        fields["tolerance"] = "tolerance"
    elif gaps[0].tolerance is not None:
        caption += f". The tolerance is {gaps[0].tolerance:g}"
    extras = extra_columns(gaps)
    rows = [
        [
            *(gap.variety, metric_name(gap), *(getattr(gap, field) for field in fields)),
            *(_mark(gap), *(getattr(gap, field) for field in extras)),
        ]
        for gap in gaps
    ]
    return Table(
        ["variety", "metric", *fields.values(), "verdict", *extras.values()],
        rows,
        caption,
        dict.fromkeys(("gap", "low", "high"), "+.3f") | {"p": ".2g", "tolerance": "g"},
        folded=len(rows) > 12,
    )


def _ranges(gaps: Sequence[Gap]) -> Table:
    rows = [
        [gap.variety, metric_name(gap), name, each.difference, each.low, each.high]
        for gap in gaps
        for name in ("naive", "weighted", "linear")
        for each in [getattr(gap.sensitivity, name)]
    ]
    columns = ["variety", "metric", "estimate", "gap", "low", "high"]
    formats = dict.fromkeys(columns[3:], "+.3f")
    return Table(columns, rows, "Every estimate, with its interval", formats, folded=True)


def _flips(result: AuditResult) -> Section:
    blocks: list[Block] = []
    for flips in result.flips:
        among = counted(flips.pairs, "pair")
        blocks.append(
            f"In {quoted(flips.variety)}, the output changes in {flips.flipped:,} of {among}."
        )
        rows = [
            [flip.pair, variety, version.text or f"row {version.row}", version.output]
            for flip in flips.examples
            for variety, version in (
                (result.reference, flip.reference),
                (flips.variety, flip.variety),
            )
        ]
        if rows:
            columns, many = ["pair", "variety", "text", "output"], len(result.flips) > 2
            blocks.append(Table(columns, rows, f"Examples in {flips.variety}", folded=many))
    return Section("Pairs that flip", blocks)


def _rows(result: AuditResult) -> Section:
    fields = ["rows", "failed", "refused", "unparseable", "base_rate", "selection_rate"]
    fields = [name for name in fields if any(getattr(each, name) for each in result.varieties)]
    inference = result.inference
    nameless = Mark("declined" if inference else "none", "muted")
    counts = Table(
        ["likeliest variety" if inference else "variety", *(f.replace("_", " ") for f in fields)],
        [[v.variety or nameless, *(getattr(v, name) for name in fields)] for v in result.varieties],
        "Rows of each variety",
        folded=len(result.varieties) > 12,
    )
    values = Table(
        ["variety", "metric", "value", "low", "high", "labelled rows" if inference else "rows"],
        [[v.variety, metric_name(v), v.value, v.low, v.high, v.rows] for v in result.values],
        "Each variety's own values, with intervals that hold one at a time",
        folded=True,
    )
    labelled = inference and inference.labelled
    sample = (
        f"A random sample of {counted(labelled, 'row')} has true varieties." if labelled else None
    )
    return Section("The rows", [sample, counts, values if result.values else None])
