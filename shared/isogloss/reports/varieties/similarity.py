"""Which varieties are alike, which stand apart, and whether groups of them differ."""

from collections.abc import Mapping, Sequence

import numpy as np

from isogloss.reports import palette, trees
from isogloss.reports.content import Block, Figure, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.varieties import agreement, uniqueness
from isogloss.reports.varieties.shapes import grid, named
from isogloss.reports.wording import listed, quoted
from isogloss.schemas.models.similarity import Similarity

METHOD = (
    "Resemblance is the cosine between two varieties' departures from the average variety, in "
    "their standardised rates of the model's commonest features, with the effect of register "
    "taken out. Distinctness is a variety's distance from the others in those rates, less sampling "
    "noise. The cosine of weights, error similarity and uniqueness follow Dunn 2019, 3.2 to 3.5."
)
_PAIRS_SHOWN = 10
_GRIDS = {
    "resemblance": (
        "Resemblance",
        "Red pairs overuse and underuse the same features, and blue pairs opposite ones. This is "
        "the best guide to which varieties are related.",
    ),
    "errors": (
        "Error similarity",
        "Test samples of either variety that were taken for the other. Varieties with more samples "
        "have more errors.",
    ),
    "cosine": (
        "Cosine between weights",
        "The measure of Dunn (2019). Each variety is fitted against the rest, so most values are "
        "negative. A strongly negative pair is one that the model works hard to separate, which is "
        "often a close one.",
    ),
}


def similarity_report(
    result: Similarity,
    names: tuple[str, str] = agreement.NAMES,
    data: Mapping[str, object] | None = None,
) -> Report:
    """`names` are what to call the two models, if the result compares two."""
    second = agreement.finding(result.agreement) if result.agreement else ""
    return Report(
        title=f"Similarity of {named(result.varieties)}",
        finding=f"{finding(result)} {second}".strip() or "These varieties cannot be compared.",
        notes=result.notes("unevaluated"),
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
    if len(result.varieties) - len(result.unevaluated) == 2:
        return "With two varieties, there are no pairs to compare and nothing to rank."
    sentences = []
    if result.guide:
        first, second = (quoted(result.varieties[at]) for at in result.closest_pairs()[0])
        how = "resemble each other" if result.guide == "resemblance" else "are confused"
        sentences.append(f"Of all pairs, {first} and {second} {how} most.")
    apart = max(result.uniqueness, key=lambda row: row.distinctness or 0)
    if apart.distinctness:
        sentences.append(
            f"On average over all the others, {quoted(apart.variety)} is the least like them."
        )
    return " ".join(sentences)


def sections(result: Similarity, names: tuple[str, str], *, errors: bool = True) -> list[Section]:
    """`errors` adds their heat map, which a report that shows the confusions can do without."""
    measures = [measure for measure in _GRIDS if errors or measure != "errors"]
    pairs: list[Block | None] = []
    for measure in measures:
        pairs += [_grid(result, measure), *map(Note, result.notes(measure))]
    many, second = len(result.varieties) - len(result.unevaluated) > 2, result.agreement
    return [
        Section("Similarity", [*pairs, _closest(result)] if many else [finding(result)]),
        Section("Clusters", _clusters(result) if many else []),
        Section("Uniqueness", uniqueness.ranking(result) if many else []),
        Section("Groups", uniqueness.groups(result)),
        Section("The two models", agreement.blocks(second, names) if second else []),
    ]


def _grid(result: Similarity, measure: str) -> Figure | None:
    if measure in result.meaningless:
        return None
    order = result.dendrogram.order if result.dendrogram else list(range(len(result.varieties)))
    values = np.array(getattr(result, measure), float)[np.ix_(order, order)]
    np.fill_diagonal(values, np.nan)
    counts = measure == "errors"
    return grid(
        measure,
        *_GRIDS[measure],
        [result.varieties[at] for at in order],
        values,
        label=measure.capitalize(),
        number_format=".0f" if counts else ".2f",
        signed=not counts,
    )


def _closest(result: Similarity) -> Table | None:
    if result.guide is None:
        return None
    bounds = result.resemblance_interval
    squares: dict[str, Sequence[Sequence[float]] | None] = {
        "resemblance": result.resemblance,
        "95% from": bounds.low if bounds else None,
        "95% to": bounds.high if bounds else None,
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
        return list(map(Note, result.notes("clustering")))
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
