"""What the report of a change study holds, in order."""

from collections.abc import Sequence

from isogloss.change import ChangeStudy, wording
from isogloss.explorer.change import ChangeExplorer
from isogloss.reports.change import maps
from isogloss.reports.change.alignments import alignment_sections
from isogloss.reports.change.models import model_section
from isogloss.reports.change.violins import violins
from isogloss.reports.content import Mark, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.wording import counted, shown
from isogloss.schemas.changes.requests import ChangeReportOptions
from isogloss.schemas.changes.studies import ChangeAnalysis, ChangeSummary, Means

_MEASURES = ("Convergence", "Divergence", "Neutral", "Distance")
_COSTS = {
    "unit": "Every insertion, deletion and substitution costs the same.",
    "phonetic": "Costs were learned from the alignments of List & Prokić (2014).",
    "pmi": "Costs were learned from how often segments correspond (PMI).",
    "file": "Costs come from a table that was supplied.",
}


def change_report(study: ChangeStudy, options: ChangeReportOptions | None = None) -> Report:
    """The report of a study, after the mismatch filter unless `options` say otherwise."""
    options, summary = options or ChangeReportOptions(), study.summary
    found: ChangeAnalysis = summary if options.filtered else summary.unfiltered or summary
    explorer = ChangeExplorer(study)
    notes = list(summary.notes)
    if found is not summary:
        notes.insert(0, "These results are without the mismatch filter.")
    if summary.options.paper and len(found.models) > 1:
        notes.append(
            "As in the paper, the models have no random effect for site, so differences between "
            "sites can pass for differences between groups or regions."
        )
    groups = [(group.group, group.sites, group) for group in found.groups]
    leading = summary.notation.merged if summary.notation else found
    return Report(
        title="Phonetic change",
        finding=wording.finding(summary, found),
        headlines={
            "Convergence": shown(leading.convergence, ".1%"),
            "Divergence": shown(leading.divergence, ".1%"),
            "Pairs of forms": shown(found.pairs),
            "Sites": shown(sum(site.pairs > 0 for site in found.sites)),
        },
        notes=notes,
        sections=[
            _notation(summary),
            Section("Where", [maps.surfaces(found, explorer), maps.observed(found, explorer)]),
            Section("Groups", [*violins(found), _means(["Group", "Sites"], groups)]),
            *alignment_sections(study, options),
            model_section(found.models, summary.steps if found is summary else []),
            _horizontal(found, explorer),
            _filter(summary),
            _details(summary, found),
        ],
        method=[
            "The older, the newer and the standard form of each word are aligned together (Buurke "
            "et al. 2021). A column converges by as much as its newer segment is nearer to the "
            "standard than its older one, and diverges by as much as it is farther. Each is summed "
            f"and divided by the alignment's length. {_COSTS[summary.costs]}",
            "Divergence less convergence correlates with the same measure from two alignments of "
            f"two forms at r = {shown(found.correlation)}."
            if found.correlation is not None
            else "Too few words changed to compare this with two alignments of two forms.",
            "The models are Gaussian additive mixed models, fitted by REML and compared by ML. No "
            "p-value is corrected for the number of tests. In a formula, “sign” is 1 for "
            "convergence and −1 for divergence.",
            *(f"Formula: {model.formula}" for model in found.models),
        ],
        settings=dict(summary.options) | {"costs": summary.costs},
        data={"files": summary.files, "digest": summary.digest},
    )


def _means(
    labels: Sequence[str], rows: Sequence[tuple[*tuple[object, ...], Means]], folded: str = ""
) -> Table | None:
    cells = [
        (*names, m.pairs, m.convergence, m.divergence, m.neutral, m.distance) for *names, m in rows
    ]
    formats = dict.fromkeys(_MEASURES, ".2%")
    columns = [*labels, "Pairs", *_MEASURES]
    return Table(columns, cells, folded, formats, folded=bool(folded)) if cells else None


def _notation(summary: ChangeSummary) -> Section | None:
    if not (check := summary.notation):
        return None
    symbols = "Symbols that belong to one recording"
    return Section(
        "Notation or change?",
        [
            Table(wording.ONE_SIDED_COLUMNS, wording.one_sided_rows(check), symbols),
            _means(["Results"], [("As written", summary), ("Without these symbols", check.merged)]),
            "The rest of this report shows the forms as they were written.",
        ],
    )


def _horizontal(found: ChangeAnalysis, explorer: ChangeExplorer) -> Section | None:
    if not found.horizontal:
        return None
    rows = [
        (
            *(name, drift.pairs, drift.older, drift.newer, drift.newer - drift.older),
            *((drift.change.se, wording.chance(drift.change.p)) if drift.change else (None, None)),
        )
        for name, drift in zip(
            ("Neighbours", "Other sites"), dict(found.horizontal).values(), strict=True
        )
        if drift
    ]
    formats = {"Older": ".2%", "Newer": ".2%", "Change": "+.2%", "SE": ".2%"}
    said = wording.horizontal(found.horizontal, explorer.study.summary.notation)
    return Section(
        "Between neighbours",
        [
            f"{said} If only neighbours grow alike, a regiolect "
            "may be forming. If other sites do so as much, the whole area is levelling.",
            Table(["Distance between", "Pairs of sites", *formats, "p"], rows, formats=formats),
            maps.horizontal(found, explorer),
        ],
    )


def _filter(summary: ChangeSummary) -> Section:
    if not summary.mismatches:
        return Section("The mismatch filter", ["No pair looked like a mismatch."])
    reasons = [f"{count:,} as {why.replace('_', ' ')}" for why, count in summary.flagged.items()]
    both: list[tuple[str, Means]] = []
    if summary.unfiltered:
        both = [("With the filter", summary), ("Without it", summary.unfiltered)]
    rows = [
        (
            *(each.site, each.word, each.older, each.newer),
            each.reason and each.reason.replace("_", " "),
            each.decision,
            Mark("kept", "good") if each.kept else Mark("dropped", "muted"),
        )
        for each in summary.mismatches
    ]
    columns = ["Site", "Word", "Older", "Newer", "Flagged as", "Your decision", "Result"]
    part = len(rows) < max(summary.dropped, sum(summary.flagged.values()))
    return Section(
        "The mismatch filter",
        [
            f"A different word or ending is not a change of sound. Flagged: {', '.join(reasons)}. "
            f"Dropped: {counted(summary.dropped, 'pair')}.",
            _means(["Results"], both),
            Note(
                "The flags come from rules of thumb, which know no language. Check the list, and "
                "overrule it with your own decisions."
            ),
            Table(
                columns,
                rows,
                f"The {'first' if part else 'list of'} {counted(len(rows), 'pair')}",
                folded=True,
            ),
        ],
    )


def _details(summary: ChangeSummary, found: ChangeAnalysis) -> Section:
    speakers = [(each.speaker, each) for each in found.speakers if len(found.speakers) > 1]
    leftovers = [(each.name, each.kind, each.recording, each.likely) for each in summary.leftovers]
    return Section(
        "By site and word",
        [
            _means(["Site", "Group"], [(s.site, s.group, s) for s in found.sites], "Every site"),
            _means(["Word"], [(word.word, word) for word in found.words], "Every word"),
            _means(["Speaker"], speakers, "Against each standard speaker"),
            Table(
                ["Name", "Kind", "Only in", "Likely match"],
                leftovers,
                "What only one recording has",
                folded=True,
            )
            if leftovers
            else None,
        ],
    )
