"""The report of an audit: who is worse off, then every gap, and what was assumed."""

from collections.abc import Sequence
from itertools import groupby

from isogloss.audit import summary
from isogloss.audit.glossary import meaning
from isogloss.audit.wording import edits_shown, example_title, harm, level, metric_name, sizes
from isogloss.reports.audit.figures import gap_figures
from isogloss.reports.audit.tables import gap_table, grid, mark, ranges, shares
from isogloss.reports.content import Block, Mark, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.wording import counted, listed, quoted, short
from isogloss.schemas.audits.results import AuditResult, Gap

_MOST_FINDINGS, _MOST_KINDS = 8, 40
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
_VERDICTS = (
    "A gap is a variety's value minus the reference's. The verdict is “gap” if its interval lies "
    "wholly outside the tolerance. These intervals are widened to hold all at once. A pass needs "
    "every gap to be small, so it takes no such widening: the verdict is “within tolerance” if a "
    "narrower interval lies wholly inside. With authors, an interval rests on their number."
)


def audit_report(result: AuditResult, model: str | None = None) -> Report:
    """`model` is the id of the model that inferred the varieties, if one did."""
    data = {"file": result.file, "rows": result.rows, "columns": result.columns}
    data |= {"classes": result.classes, "variety model": model, "digest": result.digest}
    if result.system:
        data |= {f"system {name}": value for name, value in result.system if value != {}}
    raw, standardised = result.gaps, result.standardised_gaps
    return Report(
        title=f"Audit of {'synthetic rewrites of ' * bool(result.rewriting)}{result.file}",
        finding=summary.finding(result),
        headlines=_headlines(result),
        notes=result.notes,
        sections=[
            _findings(result),
            _verdicts(result),
            _examples(result),
            Section(f"Gaps to {result.reference}", _gap_blocks(result, raw, "gaps")),
            Section("Standardised by register", _gap_blocks(result, standardised, "standardised")),
            Section(f"By {result.columns.get('by')}", _gap_blocks(result, result.gaps_by, "by")),
            _stresses(result),
            _flips(result),
            _rows(result),
            Section("What was assumed", list(result.assumptions)),
        ],
        method=[_METHODS[result.method], *([_VERDICTS] if result.method != "sensitivity" else [])],
        settings=result.options,
        data={name: value for name, value in data.items() if value not in (None, [])},
    )


def _headlines(result: AuditResult) -> dict[str, str]:
    found = {"verdict": summary.verdict_name(result)}
    if clear := [f.gap for f in summary.findings(result) if f.gap.verdict != "within_tolerance"]:
        gap = clear[0]
        who = "worse off" if harm(gap) else "treated differently"
        found[who] = short(result.reference if harm(gap) < 0 else gap.variety, 18)
        found[f"gap in {metric_name(gap)}"] = sizes(gap)[0]
    if result.rows_needed:
        return found | {"rows would decide it": f"{result.rows_needed:,}"}
    return found | {"rows": f"{result.rows:,}"}


def _findings(result: AuditResult) -> Section:
    found = summary.findings(result)
    notes: list[Block] = [
        Note(f"{each.label}: {each.sentence}", mark(each.gap).tone)
        for each in found[:_MOST_FINDINGS]
    ]
    if len(found) > _MOST_FINDINGS:
        notes.append(f"The tables have {len(found) - _MOST_FINDINGS:,} more.")
    return Section("Who is worse off", notes)


def _verdicts(result: AuditResult) -> Section:
    if result.method == "sensitivity":
        advice = "For verdicts, have the audit's sample labelled, and correct the audit with it."
        return Section("Verdicts", [Note(advice)])
    grids = [
        grid(judged, caption)
        for gaps, caption in (
            (result.gaps if result.options.raw else [], f"Each variety against {result.reference}"),
            (result.standardised_gaps, "With the same mix of registers"),
            (result.gaps_by, f"By {result.columns.get('by')}"),
        )
        if (judged := [gap for gap in gaps if gap.judged])
    ]
    meanings = dict.fromkeys(meaning(gap) for gap in result.gaps)
    terms = [
        f"{each.name.capitalize()}: {each.definition}." for each in meanings if each.definition
    ]
    shown = listed(dict.fromkeys(meaning(gap).name for gap in result.gaps if not gap.judged))
    reading = (
        f"A gap matters if it is past {summary.tolerance(result.gaps)}. From 10% to 15% is 5 "
        "points. “Inconclusive” means that there are too few rows to tell, and “size uncertain” "
        "that there is a gap, which may or may not be that large."
    )
    reading += f" The tables also show {shown}, without judging." if shown else ""
    return Section("Verdicts", [*grids, reading, " ".join(terms) or None])


def _examples(result: AuditResult) -> Section:
    """Those of a clear gap are open, and come first."""
    clear = [summary.examples_of(each.gap, result) for each in summary.findings(result)[:2]]
    tables = []
    for _, group in groupby(result.examples, lambda e: (e.variety, e.metric, e.within)):
        texts = list(group)
        fields = ["row", "text", "output", *(["label"] if texts[0].label else [])]
        rows = [[getattr(each, name) for name in fields] for each in texts]
        title = example_title(texts[0], result)
        tables.append(Table(fields, rows, title, {"row": "d"}, folded=texts not in clear))
    tables.sort(key=lambda table: table.folded)
    return Section("Texts that it fails on", tables[:_MOST_KINDS])


def _gap_blocks(result: AuditResult, gaps: Sequence[Gap], name: str) -> list[Block]:
    if not gaps:
        return []
    shown, numbers = (
        (ranges if result.method == "sensitivity" else gap_table)(result, gaps),
        shares(gaps),
    )
    reasons = dict.fromkeys(g.reason for g in gaps if g.reason and g.judged and not g.sensitivity)
    drawn = [gap for gap in gaps if gap.judged] or gaps
    return [*gap_figures(result, drawn, name, numbers), shown, numbers, *map(Note, reasons)]


def _stresses(result: AuditResult) -> Section:
    blocks: list[Block] = []
    for stress in result.rewriting:
        blocks.append(" ".join(summary.stress_sentences(stress, result)))
        rows = [
            [each.rule, each.texts, each.flipped, each.chance, edits_shown(flip), flip.variety.text]
            for each in summary.culprits(stress)
            if (flip := each.example)
        ]
        columns = ["feature", "texts", "flips", "chance by itself", "edits", "example"]
        caption = f"Features of {stress.variety} that flip the output"
        blocks += [Table(columns, rows, caption, {"chance by itself": ".1%"})] if rows else []
    return Section("What the features do", blocks)


def _flips(result: AuditResult) -> Section:
    blocks: list[Block] = []
    for flips in result.flips:
        among = counted(flips.pairs, "pair")
        blocks.append(
            f"In {quoted(flips.variety)}, the output changes in {flips.flipped:,} of {among}."
        )
        rows = [
            [flip.pair, variety, version.text or f"row {version.row}", version.output]
            + [edits_shown(flip) if version is flip.variety else ""] * bool(result.rewriting)
            for flip in flips.examples
            for variety, version in (
                (result.reference, flip.reference),
                (flips.variety, flip.variety),
            )
        ]
        if rows:
            columns, many = ["pair", "variety", "text", "output"], len(result.flips) > 2
            columns += ["edits"] * bool(result.rewriting)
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
        dict.fromkeys(("base rate", "selection rate"), ".1%"),
        folded=len(result.varieties) > 12,
    )
    values = Table(
        ["variety", "metric", "value", "low", "high", "labelled rows" if inference else "rows"],
        [
            [v.variety, metric_name(v), *(level(v, x) for x in (v.value, v.low, v.high)), v.rows]
            for v in result.values
        ],
        "Each variety's own values, with intervals that hold one at a time",
        folded=True,
    )
    labelled = inference and inference.labelled
    sample = (
        f"A random sample of {counted(labelled, 'row')} has true varieties." if labelled else None
    )
    return Section("The rows", [sample, counts, values if result.values else None])
