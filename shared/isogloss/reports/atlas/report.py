"""The report on a distance matrix."""

import numpy as np
from matplotlib.figure import Figure as Canvas

from isogloss.explorer.atlas import AtlasExplorer
from isogloss.phonetics import UNIT, Atlas
from isogloss.reports import palette
from isogloss.reports.atlas.evidence import pair_section, word_section
from isogloss.reports.atlas.figures import atlas_figures
from isogloss.reports.content import Figure, Mark, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.wording import counted, listed, quoted, shown
from isogloss.schemas.phonetics.atlases import Analysis, AtlasSummary, Cluster, GeographicTrend
from isogloss.schemas.phonetics.exploring import Area, AtlasReportOptions

_STABLE, _DOUBTFUL = 0.75, 0.6
_STABILITY = (
    "To test the clusters, the sites were clustered again many times, {how}. A cluster's stability "
    "is its mean overlap with its closest match in those runs: 1 if it always comes back whole."
)
_NO_PLACES = "Sites are laid out by MDS. For maps of the land, give `coordinates`."


def atlas_report(
    atlas: Atlas, analysis: Analysis, asked: AtlasReportOptions | None = None
) -> Report:
    """Dialect areas, their borders, the continuum and geography, after what is `asked` for."""
    asked = asked or AtlasReportOptions()
    summary, options, explorer = atlas.summary, analysis.options, AtlasExplorer(atlas)
    figure = atlas_figures(explorer, analysis).get
    areas = explorer.areas(linkage=options.linkage, clusters=options.clusters).areas
    headlines = {
        "Sites": shown(len(summary.sites)),
        "Words": shown(summary.words or None),
        "Cronbach's alpha": shown(summary.cronbach_alpha, ".2f"),
        "Local incoherence": shown(summary.local_incoherence, ".2f"),
    }
    clusters = [
        Note(_NO_PLACES) if explorer.ground.basis == "layout" else None,
        figure("cluster-map"),
        _cluster_table(analysis, areas),
        _STABILITY.format(how=_shaken(summary)) if options.bootstrap else None,
        _mark_table(areas, options.top_words),
        Table(
            ["Cluster", "Sites"],
            [(a.area, a.sites) for a in areas],
            "Members",
            folded=len(atlas.sites) > 1000,
        ),
        _word_table(analysis),
        figure("dendrogram"),
    ]
    trend = _trend(analysis.geography) if analysis.geography else None
    return Report(
        title=f"Dialect atlas: {summary.file}",
        finding=_finding(summary, analysis, areas),
        headlines={label: text for label, text in headlines.items() if text != shown(None)},
        notes=[*analysis.notes, *summary.notes],
        sections=[
            word_section(explorer, asked.word, asked.pattern),
            pair_section(explorer, options.reference_site or "", asked.second_site)
            if asked.second_site
            else None,
            Section("Dialect areas", clusters),
            Section("Borders", [*map(figure, ["fuzzy-map", "neighbour-map", "isogloss-map"])]),
            Section("The continuum", [*map(figure, ["mds-map", "mds-dimensions", "mds-plot"])]),
            Section(
                "Similarity and geography", [*map(figure, ["reference-map", "beam-map"]), trend]
            ),
            Section(
                "Sites and symbols",
                [_site_table(atlas, analysis), _symbol_table(summary), _cost_table(atlas)],
            ),
        ],
        method=_method(atlas, analysis),
        settings={"costs": summary.costs, **dict(summary.options), **dict(options)},
        data={
            "file": summary.file,
            "forms": summary.forms,
            "gaps": summary.gaps,
            "comparisons": summary.comparisons,
            "digest": summary.wordlist_digest,
        },
    )


def _shaken(summary: AtlasSummary) -> str:
    return "with the words resampled" if summary.words else "with noise added to the distances"


def _finding(summary: AtlasSummary, analysis: Analysis, areas: list[Area]) -> str:
    clusters = analysis.clusters
    centres = listed((quoted(area.centre) for area in areas if area.centre), most=8)
    compared = f"Compared on {counted(summary.words, 'word')} and cut" if summary.words else "Cut"
    sentences = [
        f"{compared} into {counted(len(clusters), 'cluster')}, the "
        f"{len(analysis.dendrogram.labels):,} sites group around {centres}."
    ]
    if analysis.options.bootstrap:
        stable = sum((cluster.stability or 0) >= _STABLE for cluster in clusters)
        share = "All" if stable == len(clusters) else str(stable or "None")
        verb = "holds" if stable < 2 and share != "All" else "hold"
        sentences.append(f"{share} of these largely {verb} together {_shaken(summary)}.")
    if analysis.geography and (r := analysis.geography.log_correlation) is not None:
        sentences.append(
            f"Sites that lie farther apart differ more: geography explains {r**2:.0%} of the "
            "variance in their distances."
            if r >= 0.3
            else f"Geography says little about how sites differ (r = {shown(r, '.2f')})."
            if r > -0.3
            else f"Sites that lie farther apart differ less (r = {shown(r, '.2f')})."
        )
    return " ".join(sentences)


def _stability(cluster: Cluster) -> Mark | None:
    if (value := cluster.stability) is None:
        return None
    if value >= _STABLE:
        return Mark(f"{value:.2f} stable", "good")
    return (
        Mark(f"{value:.2f} loose", "doubt")
        if value >= _DOUBTFUL
        else Mark(f"{value:.2f} unstable", "bad")
    )


def _cluster_table(analysis: Analysis, areas: list[Area]) -> Table:
    rows = [
        (area.area, area.centre or Mark("too few words", "doubt"), len(area.sites), _stability(own))
        for area, own in zip(areas, analysis.clusters, strict=True)
    ]
    return Table(["Cluster", "Most typical site", "Sites", "Stability"], rows, "Clusters")


def _mark_table(areas: list[Area], most: int) -> Table | None:
    forms = [(a.area, m.word, m.form, m.inside, m.outside) for a in areas for m in a.forms[:most]]
    if forms:
        caption = "Forms that mark each cluster, with the share of sites that use them"
        columns = ["Cluster", "Word", "Form", "Inside", "Outside"]
        return Table(columns, forms, caption, dict.fromkeys(columns[3:], ".0%"))
    values = [(a.area, m.word, m.inside, m.outside) for a in areas for m in a.values[:most]]
    caption = "Values that mark each cluster, as means"
    return Table(["Cluster", "Word", "Inside", "Outside"], values, caption) if values else None


def _word_table(analysis: Analysis) -> Table | None:
    rows = [
        (cluster.cluster, word.word, word.score, word.within, word.between)
        for cluster in analysis.clusters
        for word in cluster.words
    ]
    columns = ["Cluster", "Word", "Score", "Distance within", "Distance to the rest"]
    caption = "Words that are alike within a cluster and differ outside it"
    return Table(columns, rows, caption, {"Score": ".2f"}, folded=True) if rows else None


def _site_table(atlas: Atlas, analysis: Analysis) -> Table:
    rows = [
        (site.site, site.cluster, place.words, site.reference_distance)
        for site, place in zip(analysis.sites, atlas.wordlist.summary.sites, strict=True)
    ]
    columns = ["Site", "Cluster", "Words", f"Distance from {analysis.options.reference_site}"]
    return Table(columns, rows, "Every site", folded=True)


def _symbol_table(summary: AtlasSummary) -> Table | None:
    rows = [
        (s.symbol, Mark(s.kind, "doubt") if s.kind == "unknown" else s.kind, s.count, s.example)
        for s in summary.inventory.segments
    ]
    return (
        Table(["Segment", "Class", "Count", "As in"], rows, "Every segment", folded=True)
        if rows
        else None
    )


def _cost_table(atlas: Atlas) -> Table | None:
    """The costs between the commonest segments, unless they are all the same."""
    if not atlas.table:
        return None
    forms, costs = atlas.priced
    common = np.argsort(-np.bincount(forms.codes), stable=True)[
        : min(30, len(set(forms.codes.tolist())))
    ]
    codes, names = [0, *common], ["gap", *(forms.segments[code].text for code in common)]
    rows = [
        [name, *(costs.values[a, b] / UNIT if costs.allowed[a, b] else None for b in codes)]
        for name, a in zip(names, codes, strict=True)
    ]
    caption = "The costs between the commonest segments"
    return Table(["", *names], rows, caption, dict.fromkeys(names, ".2f"), folded=True)


def _trend(trend: GeographicTrend) -> Figure:
    rows = [(band.kilometres, band.pairs, band.mean, band.low, band.high) for band in trend.bands]

    def draw(canvas: Canvas) -> None:
        axes, (far, _, mean, low, high) = canvas.subplots(), np.array(rows).T
        axes.vlines(far, low, high, color=palette.BLUE, alpha=0.3, lw=4)
        axes.plot(far, mean, **palette.line(0))
        axes.set(xlabel="Kilometres apart", ylabel="Linguistic distance")
        axes.set(xlim=(0, 1.05 * far.max() or 1), ylim=(0, 1.1 * high.max() or 1))
        axes.grid(axis="y")

    caption = (
        f"The mean of {counted(trend.pairs, 'pair')} of sites in equal groups, with bars from the "
        f"10th to the 90th percentile. The correlation is {shown(trend.correlation, '.2f')}, and "
        f"{shown(trend.log_correlation, '.2f')} with the logarithm of the kilometres."
    )
    numbers = Table(["kilometres", "pairs", "mean", "low", "high"], rows)
    return Figure(
        "geography", "Linguistic against geographic distance", caption, draw, numbers, (7, 3.4)
    )


def _method(atlas: Atlas, analysis: Analysis) -> list[str]:
    options, summary, words = analysis.options, atlas.summary, atlas.summary.words_per_pair
    mean = (
        " The distance between two sites is the mean over the words that both have: from "
        f"{words.least:,} to {words.most:,}. Cronbach's alpha says how well the words agree, and "
        "0.7 is usually enough."
    )
    again = f" They were clustered again {options.bootstrap} times, {_shaken(summary)}."
    return [
        atlas.method + mean * bool(summary.words),
        "Local incoherence is 0 if every site is most like its neighbours; it compares methods on "
        "one atlas, not one atlas with another.",
        f"Sites were clustered by {options.linkage} linkage, whose cophenetic correlation is "
        f"{shown(analysis.dendrogram.cophenetic_correlation, '.2f')}. The number of clusters is a "
        f"setting, not a finding.{again * bool(options.bootstrap)} The layout is classical MDS. "
        "The base map is made with Natural Earth.",
    ]
