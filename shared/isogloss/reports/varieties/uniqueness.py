"""Each variety against the others, and groups of varieties against each other."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure as Canvas

from isogloss.reports import charts, palette
from isogloss.reports.content import Block, Figure, Mark, Note, Table
from isogloss.reports.varieties.shapes import Span, dots
from isogloss.schemas.models.similarity import GroupTest, Interval, Similarity

_MEASURES = {
    "f1": "F1",
    "uniqueness": "summed correlation",
    "distinctness": "distinctness",
    "density": "feature density",
}


def _span(interval: Interval | None) -> Span:
    return (interval.low, interval.high) if interval else None


def ranking(result: Similarity) -> list[Block]:
    rows = result.uniqueness
    panels: dict[str, list[tuple[float | None, Span]]] = {
        "Summed correlation\n← more unique": [
            (row.summed_correlation, _span(row.summed_correlation_interval)) for row in rows
        ],
        "Distinctness\nfurther from the others →": [
            (row.distinctness, _span(row.distinctness_interval)) for row in rows
        ],
        "Training words\nin thousands": [(row.words / 1000, None) for row in rows],
    }
    panels = {name: own for name, own in panels.items() if any(v is not None for v, _ in own)}

    def draw(canvas: Canvas) -> None:
        row_of_axes = canvas.subplots(
            1, len(panels), sharey=True, squeeze=False, gridspec_kw={"wspace": 0.1}
        )[0]
        for axes, (name, points) in zip(row_of_axes, panels.items(), strict=True):
            colours = [palette.MUTED] * len(rows) if name.startswith("Training") else []
            dots(axes, [value for value, _ in points], [span for _, span in points], colours)
            charts.label_rows(axes, [row.variety for row in rows])
            axes.set_xlabel(name)
            axes.locator_params(axis="x", nbins=3)
            axes.spines["left"].set_visible(True)
            if not name.startswith("Summed"):
                axes.set_xlim(0, axes.get_xlim()[1] * 1.05)

    caption = (
        "Dunn (2019) calls the lowest summed correlation of weights the most unique, and that is "
        "the order here. It also falls as a variety's training text grows."
    )
    caption += " Lines are 95% intervals." if result.resamples else ""
    columns: dict[str, Sequence[object]] = {
        "variety": [row.variety for row in rows],
        "rank": [row.rank for row in rows],
        "rank from": [row.rank_interval and int(row.rank_interval.low) for row in rows],
        "rank to": [row.rank_interval and int(row.rank_interval.high) for row in rows],
        "summed correlation": [row.summed_correlation for row in rows],
        "distinctness": [row.distinctness for row in rows],
        "density": [row.density for row in rows],
        "words": [row.words for row in rows],
    }
    table = _table(columns, "The ranking in numbers")
    for name, points in panels.items():
        for end, side in enumerate(("from", "to")):
            columns[f"{name.splitlines()[0].lower()} {side}"] = [s and s[end] for _, s in points]
    width, height = charts.rows_size(len(rows))
    figure = Figure(
        "uniqueness",
        "Each variety against the others",
        caption,
        draw,
        _table(columns),
        (width, height + 0.2),
    )
    return [figure, *map(Note, result.notes("uniqueness", "intervals")), table]


def _table(columns: Mapping[str, Sequence[object]], caption: str = "") -> Table:
    """Without the columns that are empty."""
    kept = {name: cells for name, cells in columns.items() if any(c is not None for c in cells)}
    return Table(list(kept), list(zip(*kept.values(), strict=True)), caption, folded=True)


def groups(result: Similarity) -> list[Block]:
    tests = [test for test in result.group_tests if test.measure not in result.meaningless]
    if not tests:
        return []
    blocks: list[Block] = [
        Table(["group", "varieties"], list((result.options.groups or {}).items()))
    ]
    for names in dict.fromkeys(test.groups for test in tests):
        rows = [
            (_MEASURES[t.measure], *t.means, t.effect_size, t.t, t.p_value, _verdict(t))
            for t in tests
            if t.groups == names
        ]
        columns = [
            "measure",
            *(f"{name}: mean" for name in names),
            "Hedges'\xa0g",
            "t",
            "p",
            "difference",
        ]
        blocks.append(Table(columns, rows, formats={"Hedges'\xa0g": ".2f", "t": ".2f", "p": ".2g"}))
    caveat = (
        "These are two-tailed t-tests with varieties as the cases, as in Dunn (2019), and a "
        "difference is significant if p is under .05. They are not corrected for their number, and "
        "the varieties of one model are not wholly independent."
    )
    return [*blocks, Note(caveat, "muted")]


def _verdict(test: GroupTest) -> Mark:
    if test.p_value is None:
        return Mark(test.reason or "not tested", "muted")
    return Mark("significant", "good") if test.p_value < 0.05 else Mark("unproven", "muted")
