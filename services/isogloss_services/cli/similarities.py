"""A comparison of varieties, for people."""

from collections.abc import Mapping, Sequence

from isogloss.schemas.models.similarity import Agreement, Interval, Similarity
from isogloss.schemas.models.similarity_requests import StoredSimilarity
from isogloss_services.cli.terminal import say, table, warn

_PAIRS_SHOWN = 12


def present_similarity(result: Similarity) -> None:
    _pairs(result)
    _varieties(result)
    if result.clusters:
        members = list(zip(result.clusters, result.varieties, strict=True))
        rows = [(n + 1, [v for c, v in members if c == n]) for n in sorted(set(result.clusters))]
        table(["cluster", "varieties"], rows, f"Clusters by {result.options.cluster_by}")
    _groups(result)
    if result.agreement:
        _agreement(result.agreement)
    warn(*result.notes())
    if isinstance(result, StoredSimilarity):
        say(f"Stored the similarity {result.name or result.id}.")


def _columns(title: str, columns: Mapping[str, Sequence[object]]) -> None:
    """A table without the columns that are empty."""
    kept = {name: cells for name, cells in columns.items() if any(c is not None for c in cells)}
    table([name.rstrip() for name in kept], zip(*kept.values(), strict=True), title)


def _span(interval: Interval | None, digits: int = 2) -> str | None:
    return f"{interval.low:.{digits}f} to {interval.high:.{digits}f}" if interval else None


def _pairs(result: Similarity) -> None:
    pairs, measure = result.closest_pairs()[:_PAIRS_SHOWN], result.guide
    bounds = result.resemblance_interval

    def cells(name: str, square: Sequence[Sequence[float]] | None) -> list[float | None]:
        return [
            square[i][j] if square and name not in result.meaningless else None for i, j in pairs
        ]

    columns: dict[str, Sequence[object]] = {
        "pair": [f"{result.varieties[i]} – {result.varieties[j]}" for i, j in pairs],
        "resemblance": cells("resemblance", result.resemblance),
        "95% from": cells("resemblance", bounds.low if bounds else None),
        "to": cells("resemblance", bounds.high if bounds else None),
        "errors": cells("", result.errors),
        "share of errors": cells("errors", result.error_shares),
        "cosine of weights": cells("cosine", result.cosine),
    }
    _columns(f"Closest pairs, by {measure}" if measure else "Pairs", columns)


def _varieties(result: Similarity) -> None:
    rows = result.uniqueness
    columns: dict[str, Sequence[object]] = {
        "variety": [row.variety for row in rows],
        "rank": [row.rank for row in rows],
        "95%": [_span(row.rank_interval, 0) for row in rows],
        "summed correlation": [row.summed_correlation for row in rows],
        "95% ": [_span(row.summed_correlation_interval) for row in rows],
        "distinctness": [row.distinctness for row in rows],
        "95%  ": [_span(row.distinctness_interval) for row in rows],
        "F1": [row.f1 for row in rows],
        "density": [row.density for row in rows],
        "words": [row.words for row in rows],
    }
    _columns("Uniqueness", columns)
    if "uniqueness" not in result.meaningless:
        say(result.direction)
        say()


def _groups(result: Similarity) -> None:
    for names in dict.fromkeys(test.groups for test in result.group_tests):
        tests = [test for test in result.group_tests if test.groups == names]
        table(
            ["measure", *names, "t", "p", "Hedges' g"],
            [
                (t.measure, *t.means, t.t, _p(t.p_value), t.effect_size)
                for t in tests
                if not t.reason
            ],
            " against ".join(f"{n} ({', '.join((result.options.groups or {})[n])})" for n in names),
        )
        warn(*{t.reason: 0 for t in tests if t.reason and t.measure not in result.meaningless})


def _agreement(found: Agreement) -> None:
    tests = found.correlations()
    table(
        ["measure", "r", "p"],
        [(name, test.r, _p(test.p_value)) for name, test in tests.items()],
        f"Agreement of the two models over {len(found.varieties)} varieties",
    )
    warn(*{test.reason: 0 for test in tests.values() if test.reason})


def _p(value: float | None) -> str | None:
    return None if value is None else f"{value:.2g}"
