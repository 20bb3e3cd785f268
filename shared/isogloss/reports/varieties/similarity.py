"""Which varieties are alike, which stand apart, and whether groups of them differ."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure as Canvas

from isogloss.reports import charts, palette, trees
from isogloss.reports.content import Block, Figure, Mark, Note, Report, Section, Table
from isogloss.reports.varieties import agreement
from isogloss.reports.varieties.shapes import Span, dots, grid
from isogloss.reports.wording import listed, quoted
from isogloss.schemas.similarity import GroupTest, Interval, Similarity, Square

METHOD = (
    "Resemblance is the cosine between two varieties' departures from the average variety, in "
    "their standardised rates of the model's commonest features, with the effect of register "
    "taken out. Distinctness is a variety's distance from the others in those rates, less sampling "
    "noise. The cosine of weights, error similarity and uniqueness follow Dunn 2019, 3.2 to 3.5."
)
_PAIRS_SHOWN = 10
_MEASURES = {
    "f1": "F1",
    "uniqueness": "summed correlation",
    "distinctness": "distinctness",
    "density": "feature density",
}


def similarity_report(
    result: Similarity,
    names: tuple[str, str] = agreement.NAMES,
    data: Mapping[str, object] | None = None,
) -> Report:
    """`names` are what to call the two models, if the result compares two."""
    second = agreement.finding(result.agreement) if result.agreement else ""
    return Report(
        title=f"Similarity of {len(result.varieties)} varieties",
        finding=f"{finding(result)} {second}".strip() or "These varieties cannot be compared.",
        notes=[*result.caveats(), *result.notes],
        sections=sections(result, names),
        method=method(result),
        settings=result.options.model_dump(exclude_none=True) | {"resamples": result.resamples},
        data={**(data or {}), "feature set": result.feature_set, "digest": result.corpus_digest},
    )


def method(result: Similarity) -> list[str]:
    intervals = (
        f"Intervals are 95% ones, from the spread of {result.resamples} refits on random halves of "
        "each variety's documents."
    )
    return [METHOD, *([intervals] if result.resamples else [])]


def finding(result: Similarity) -> str:
    if len(result.varieties) == 2:
        return "With two varieties, there are no pairs to compare and nothing to rank."
    sentences = []
    if result.guide:
        first, second = (quoted(result.varieties[at]) for at in result.closest_pairs()[0])
        how = "resemble each other" if result.guide == "resemblance" else "are confused"
        sentences.append(f"Of all pairs, {first} and {second} {how} most.")
    apart = max(result.uniqueness, key=lambda row: row.distinctness or 0)
    if apart.distinctness:
        sentences.append(
            f"The variety that is furthest from the others is {quoted(apart.variety)}."
        )
    return " ".join(sentences)


def sections(result: Similarity, names: tuple[str, str]) -> list[Section]:
    many = len(result.varieties) > 2
    return [
        Section("Similarity", [*_grids(result), _closest(result)] if many else []),
        Section("Clusters", _clusters(result)),
        Section("Uniqueness", _uniqueness(result) if many else []),
        Section("Groups", _groups(result)),
        Section(
            "The two models", agreement.blocks(result.agreement, names) if result.agreement else []
        ),
    ]


def _grids(result: Similarity) -> list[Figure | None]:
    order = result.dendrogram.order if result.dendrogram else list(range(len(result.varieties)))
    names = [result.varieties[at] for at in order]

    def pairs(square: Square | list[list[int]] | None) -> np.typing.NDArray[np.float64]:
        values = np.array(square, float)[np.ix_(order, order)]
        np.fill_diagonal(values, np.nan)
        return values

    figures = []
    if "resemblance" not in result.meaningless:
        caption = (
            "Red pairs overuse and underuse the same features, and blue pairs opposite ones. "
            "This is the best guide to which varieties are related."
        )
        title, values = "Resemblance", pairs(result.resemblance)
        figures.append(grid("resemblance", title, caption, names, values, label=title, signed=True))
    if "errors" not in result.meaningless:
        caption = (
            "Test samples of either variety that were taken for the other. Varieties with more "
            "samples have more errors."
        )
        title, values = "Error similarity", pairs(result.errors)
        figures.append(
            grid("errors", title, caption, names, values, label="Errors", number_format=".0f")
        )
    if "cosine" not in result.meaningless:
        caption = (
            "The paper's measure. Each variety is fitted against the rest, so most values are "
            "negative. A strongly negative pair is one that the model works hard to separate, "
            "which is often a close one."
        )
        title, values = "Cosine between weights", pairs(result.cosine)
        figures.append(grid("cosine", title, caption, names, values, label="Cosine", signed=True))
    return figures


def _closest(result: Similarity) -> Table | None:
    if result.guide is None:
        return None
    bounds = result.resemblance_interval
    squares = {
        "resemblance": result.resemblance,
        "95% from": bounds and bounds.low,
        "95% to": bounds and bounds.high,
        "errors": result.errors,
        "error rate": result.error_rates,
        "cosine": result.cosine,
    }
    kept = {name: square for name, square in squares.items() if square}
    rows = [
        (listed([result.varieties[i], result.varieties[j]]), *(s[i][j] for s in kept.values()))
        for i, j in result.closest_pairs()[:_PAIRS_SHOWN]
    ]
    formats = dict.fromkeys(("resemblance", "95% from", "95% to"), ".2f") | {"error rate": ".1%"}
    return Table(["pair", *kept], rows, f"The closest pairs, by {result.guide}", formats)


def _clusters(result: Similarity) -> list[Block]:
    if result.dendrogram is None or result.layout is None:
        return []
    clusters = result.clusters or []
    members = {
        f"Cluster {number + 1}": [at for at, own in enumerate(clusters) if own == number]
        for number in sorted(set(clusters))
    }
    return [
        f"Both figures are made from {result.options.cluster_by}.",
        trees.dendrogram_figure(result.dendrogram, [palette.colour(own) for own in clusters]),
        trees.layout_figure(result.layout, members or None),
    ]


def _span(interval: Interval | None) -> Span:
    return interval and (interval.low, interval.high)


def _uniqueness(result: Similarity) -> list[Block]:
    rows = result.uniqueness
    panels = {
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
            axes.spines["left"].set_visible(True)
            if not name.startswith("Summed"):
                axes.set_xlim(0, axes.get_xlim()[1] * 1.05)

    caption = (
        "The paper calls the lowest summed correlation of weights the most unique, and that is the "
        "order here. It also falls as a variety's training text grows."
    )
    caption += " Lines are 95% intervals." if result.resamples else ""
    columns = {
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
    for name, points in zip(("summed correlation", "distinctness"), panels.values(), strict=False):
        for end, side in enumerate(("from", "to")):
            columns[f"{name} {side}"] = [span and span[end] for _, span in points]
    width, height = charts.rows_size(len(rows))
    figure = Figure(
        "uniqueness",
        "Each variety against the others",
        caption,
        draw,
        _table(columns),
        (width, height + 0.2),
    )
    return [figure, table]


def _table(columns: Mapping[str, Sequence[object]], caption: str = "") -> Table:
    """Without the columns that are empty."""
    kept = {name: cells for name, cells in columns.items() if any(c is not None for c in cells)}
    return Table(list(kept), list(zip(*kept.values(), strict=True)), caption, folded=True)


def _groups(result: Similarity) -> list[Block]:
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
        "These are two-tailed t-tests with varieties as the cases, as in the paper, and a "
        "difference is clear if p is under .05. They are not corrected for their number, and the "
        "varieties of one model are not wholly independent."
    )
    return [*blocks, Note(caveat, "muted")]


def _verdict(test: GroupTest) -> Mark:
    if test.p_value is None:
        return Mark(test.reason or "not tested", "muted")
    return Mark("clear", "good") if test.p_value < 0.05 else Mark("unclear", "muted")
