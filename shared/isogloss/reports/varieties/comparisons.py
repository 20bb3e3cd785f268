"""Feature sets or groupings, ranked."""

from matplotlib.figure import Figure as Canvas

from isogloss.reports import charts, palette
from isogloss.reports.content import Block, Figure, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.varieties.shapes import Span, dots, samples_of
from isogloss.reports.wording import counted, quoted
from isogloss.schemas.models.comparisons import Candidate, Comparison

_METHODS = {
    "feature-sets": "Each feature set trains the same linear SVM on the same samples and folds "
    "(Dunn 2019, 3.1). No document is on both sides of a fold.",
    "groupings": "A classifier is cross-validated for each grouping, on the same text (Dunn 2019, "
    "4.1). Guessing among k groups has a macro F1 of 1/k. Groupings are ranked by how much of the "
    "way from that to 1 they get, so that fewer groups have no head start.",
}


def comparison_report(result: Comparison) -> Report:
    kind = "grouping" if result.of == "groupings" else "feature set"
    fields = result.model_dump(exclude_none=True)
    if folds := [c.cross_validation.folds for c in result.candidates if c.cross_validation]:
        fields["folds"] = sorted(set(folds))
    settings = "folds", "sample_words", "sampling", "seed", "feature_set", "hold_out"
    return Report(
        title=f"Comparison of {counted(len(result.candidates), kind)}",
        finding=finding(result),
        notes=result.notes,
        sections=[
            Section("Ranking", blocks(result)),
            Section("Groups", [_groups(result)]),
            Section("Feature density", [_density(c) for c in result.candidates]),
        ],
        method=[_METHODS[result.of]],
        settings={name: fields[name] for name in settings if name in fields},
        data={
            n: fields[n] for n in ("language", "split", "samples", "corpus_digest") if n in fields
        },
    )


def finding(result: Comparison) -> str:
    scored = [
        (c, value, span)
        for c in result.candidates
        for value, span in [_score(c)]
        if value is not None
    ]
    if not scored:
        return "None of the candidates could be scored."
    (best, top, span), grouped = scored[0], result.of == "groupings"
    if grouped and (top <= 0 or (span and span[0] <= 0)):
        return f"No grouping beats chance in every fold. The best is {quoted(best.name)}."
    how = (
        f"gets {top:.0%} of the way from chance to a perfect score"
        if grouped
        else (f"has a weighted F1 of {top:.2f} on {samples_of(result.sample_words)}")
    )
    if len(scored) == 1:
        return f"{quoted(best.name)} {how}."
    second, value, other = scored[1]
    text = f"The best, {quoted(best.name)}, {how}. Next is {quoted(second.name)}, "
    if grouped:
        text += f"at {value:.0%}." if value > 0 else "which is no better than chance."
    else:
        text += f"at {value:.2f}."
    overlap = span and other and other[1] >= span[0]
    return text + (" Their folds overlap, so the order is not sure." if overlap else "")


def blocks(result: Comparison) -> list[Block]:
    grouped, candidates = result.of == "groupings", result.candidates
    values, spans = zip(*map(_score, candidates), strict=True)

    def draw(canvas: Canvas) -> None:
        axes = canvas.subplots()
        dots(axes, values, spans)
        charts.label_rows(axes, [c.name for c in candidates])
        if grouped:
            axes.axvline(0, color=palette.MUTED, lw=1)
            axes.set_xlim(min(axes.get_xlim()[0], -0.05), 1)
            axes.xaxis.set_major_formatter("{x:.0%}")
        else:
            axes.set_xlim(0, 1)
        axes.set_xlabel("Way from chance to a perfect score" if grouped else "Weighted F1")

    ends = [span or (None, None) for span in spans]
    if grouped:
        columns = ["grouping", "groups", "macro F1", "chance", "above chance"]
        rows: list[list[object]] = [
            [
                c.name,
                len(c.varieties),
                c.cross_validation and c.cross_validation.macro_f1.mean,
                c.chance and c.chance.macro_f1,
            ]
            for c in candidates
        ]
    else:
        columns = ["feature set", "features", "held-out split", "weighted F1"]
        rows = [[c.name, c.columns, c.held_out and c.held_out.weighted_f1] for c in candidates]
    columns += ["worst fold", "best fold"]
    table = Table(
        columns,
        [(*row, value, *end) for row, value, end in zip(rows, values, ends, strict=True)],
        formats=dict.fromkeys(columns[-3:], ".0%") if grouped else {},
    )
    caption = "A point is the mean of the folds, and its line runs from the worst to the best."
    caption = caption if any(spans) else "Scores on the held-out split."
    title = "Groupings" if grouped else "Feature sets"
    figure = Figure(result.of, title, caption, draw, table, charts.rows_size(len(candidates), 0.3))
    return [figure, table, *(Note(f"{quoted(c.name)}: {c.reason}") for c in candidates if c.reason)]


def _score(candidate: Candidate) -> tuple[float | None, Span]:
    """What it is ranked by, and the range of that over the folds."""
    folds = candidate.cross_validation
    if folds is None:
        return candidate.held_out.weighted_f1 if candidate.held_out else None, None
    if candidate.above_chance is None or candidate.chance is None:
        return folds.weighted_f1.mean, (folds.weighted_f1.minimum, folds.weighted_f1.maximum)
    f1, chance = folds.macro_f1, candidate.chance.macro_f1
    low, high = ((value - chance) / (1 - chance) for value in (f1.minimum, f1.maximum))
    return candidate.above_chance, (low, high)


def _groups(result: Comparison) -> Table | None:
    rows = [(c.name, *group) for c in result.candidates for group in (c.groups or {}).items()]
    columns = ["grouping", "group", "places"]
    return Table(columns, rows, "The places in each group", folded=len(rows) > 24) if rows else None


def _density(candidate: Candidate) -> Figure | None:
    if candidate.density is None:
        return None
    rows = candidate.density.varieties

    def draw(canvas: Canvas) -> None:
        axes, differences = canvas.subplots(), [row.difference for row in rows]
        charts.bars(axes, [row.variety for row in rows], differences, number_format="+.1f")
        axes.use_sticky_edges = False
        axes.set_xlabel("Matches, as % above or below the average variety")

    return Figure(
        f"density-{candidate.name.lower().replace(' ', '-')}",
        f"Feature density of {candidate.name}",
        "A grammar matches more often in the varieties that it describes better.",
        draw,
        Table(
            ["variety", "matches in 1,000 words", "difference in %"],
            [(row.variety, row.matches_per_thousand, row.difference) for row in rows],
        ),
        charts.rows_size(len(rows)),
    )
