"""The report on a distance matrix."""

import numpy as np
from matplotlib.figure import Figure as Canvas

from isogloss.phonetics import Atlas
from isogloss.reports import palette
from isogloss.reports.atlas.maps import AtlasMaps, cluster_colour, cluster_name
from isogloss.reports.content import Figure, Mark, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.trees import dendrogram_figure, layout_figure
from isogloss.reports.wording import counted, listed, quoted, shown
from isogloss.schemas.phonetics.atlases import Analysis, AtlasSummary, Cluster, GeographicTrend

_STABLE, _DOUBTFUL = 0.75, 0.6
_RESAMPLING = (
    "Stability is a cluster's mean overlap with its closest match when the words are resampled. "
    "Support is how often exactly the same sites come back, which is rare for a large cluster even "
    "when only one site on its edge is in doubt."
)
_COSTS = {
    "unit": "unit costs",
    "pmi": "costs learned by pointwise mutual information (Wieling, Margaretha & Nerbonne 2012)",
    "file": "costs from a table",
}
_DIVISORS = {
    "alignment": "divided by the length of the longest optimal alignment",
    "longer": "divided by the length of the longer form",
    "mean": "divided by the mean length of the two forms",
    "sum": "divided by the length of both forms together",
    "none": "not normalised",
}


def atlas_report(atlas: Atlas, analysis: Analysis) -> Report:
    """Dialect areas, the continuum and geography. There are maps if sites have coordinates."""
    summary, tree = atlas.summary, analysis.dendrogram
    mapped = sum(site.longitude is not None and bool(site.cluster) for site in analysis.sites) > 1
    maps = AtlasMaps(atlas, analysis) if mapped else None
    cluster_of = {site: cluster for cluster in analysis.clusters for site in cluster.sites}
    clusters, places = (
        [cluster_of[site] for site in tree.labels],
        {s: k for k, s in enumerate(tree.labels)},
    )
    colours = [cluster_colour(cluster.cluster) for cluster in clusters]
    groups = {cluster_name(c): [places[site] for site in c.sites] for c in analysis.clusters}
    no_maps = Note("There are no maps, since they need sites with coordinates: give `coordinates`.")
    areas = [
        maps.clusters() if maps else no_maps,
        _cluster_table(analysis),
        _RESAMPLING if analysis.options.bootstrap else None,
        dendrogram_figure(tree, colours, list(map(cluster_name, clusters))),
        _form_table(analysis),
        _word_table(analysis),
    ]
    continuum = [maps.mds_colours(), maps.mds_dimensions()] if maps else []
    geography = [maps.reference(), maps.beams()] if maps else []
    geography += [_trend(analysis.geography)] if analysis.geography else []
    return Report(
        title=f"Dialect atlas: {summary.file}",
        finding=_finding(summary, analysis),
        headlines={
            "Sites": shown(len(summary.sites)),
            "Words": shown(summary.words),
            "Cronbach's alpha": shown(summary.cronbach_alpha, ".2f"),
            "Local incoherence": shown(summary.local_incoherence, ".2f"),
        },
        notes=[*analysis.notes, *summary.notes],
        sections=[
            Section("Dialect areas", areas),
            Section("The continuum", [*continuum, layout_figure(analysis.layout, groups)]),
            Section("Similarity and geography", geography),
            Section("Sites and symbols", [_site_table(atlas, analysis), _symbol_table(summary)]),
        ],
        method=_method(summary, analysis),
        settings={"costs": summary.costs, **dict(summary.options), **dict(analysis.options)},
        data={
            "file": summary.file,
            "forms": summary.forms,
            "gaps": summary.gaps,
            "comparisons": summary.comparisons,
            "digest": summary.wordlist_digest,
        },
    )


def _finding(summary: AtlasSummary, analysis: Analysis) -> str:
    clusters = analysis.clusters
    centres = listed((quoted(cluster.centre) for cluster in clusters), most=8)
    sentences = [
        f"Compared on {counted(summary.words, 'word')} and cut into "
        f"{counted(len(clusters), 'cluster')}, the {len(analysis.dendrogram.labels):,} sites "
        f"group around {centres}."
    ]
    if analysis.options.bootstrap:
        stable = sum((cluster.stability or 0) >= _STABLE for cluster in clusters)
        share = "All" if stable == len(clusters) else str(stable or "None")
        verb = "holds" if stable < 2 and share != "All" else "hold"
        sentences.append(f"{share} of these largely {verb} together when the words are resampled.")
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


def _cluster_table(analysis: Analysis) -> Table:
    return Table(
        ["Cluster", "Most typical site", "Sites", "Stability", "Support"],
        [(c.cluster, c.centre, len(c.sites), _stability(c), c.support) for c in analysis.clusters],
        "Clusters",
        formats={"Support": ".0%"},
    )


def _form_table(analysis: Analysis) -> Table | None:
    rows = [
        (cluster_name(c), [f"{word.word} [{word.forms[0].form}]" for word in c.words if word.forms])
        for c in analysis.clusters
    ]
    table = Table(
        ["Cluster", "Words"], rows, "Words that mark each cluster, in their typical forms"
    )
    return table if any(forms for _, forms in rows) else None


def _word_table(analysis: Analysis) -> Table | None:
    rows = [
        (cluster.cluster, word.word, word.score, form.form, form.inside, form.outside)
        for cluster in analysis.clusters
        for word in cluster.words
        for form in word.forms[:1]
    ]
    columns = ["Cluster", "Word", "Score", "Typical form", "Inside", "Outside"]
    caption = "Their scores, and the share of sites that use each form"
    formats = {"Score": ".2f", "Inside": ".0%", "Outside": ".0%"}
    return Table(columns, rows, caption, formats, folded=True) if rows else None


def _site_table(atlas: Atlas, analysis: Analysis) -> Table:
    rows = [
        (site.site, site.cluster, place.words, site.reference_distance)
        for site, place in zip(analysis.sites, atlas.wordlist.summary.sites, strict=True)
    ]
    columns = ["Site", "Cluster", "Words", f"Distance from {analysis.options.reference_site}"]
    return Table(columns, rows, "Every site", folded=True)


def _symbol_table(summary: AtlasSummary) -> Table:
    rows = [
        (s.symbol, Mark(s.kind, "doubt") if s.kind == "unknown" else s.kind, s.count, s.example)
        for s in summary.inventory.segments
    ]
    return Table(["Segment", "Class", "Count", "As in"], rows, "Every segment", folded=True)


def _trend(trend: GeographicTrend) -> Figure:
    rows = [(band.kilometres, band.pairs, band.mean, band.low, band.high) for band in trend.bands]

    def draw(canvas: Canvas) -> None:
        axes, (far, _, mean, low, high) = canvas.subplots(), np.array(rows).T
        axes.vlines(far, low, high, color=palette.BLUE, alpha=0.3, lw=4)
        axes.plot(far, mean, **palette.line(0))
        axes.set(xlabel="Kilometres apart", ylabel="Phonetic distance")
        axes.set(xlim=(0, 1.05 * far.max() or 1), ylim=(0, 1.1 * high.max() or 1))
        axes.grid(axis="y")

    caption = (
        f"The mean of {counted(trend.pairs, 'pair')} of sites in equal groups, with bars from the "
        f"10th to the 90th percentile. The correlation is {shown(trend.correlation, '.2f')}, and "
        f"{shown(trend.log_correlation, '.2f')} with the logarithm of the kilometres."
    )
    numbers = Table(["kilometres", "pairs", "mean", "low", "high"], rows)
    return Figure(
        "geography", "Phonetic against geographic distance", caption, draw, numbers, (7, 3.4)
    )


def _method(summary: AtlasSummary, analysis: Analysis) -> list[str]:
    options, words = analysis.options, summary.words_per_pair
    rule = ", keeping vowels and consonants apart" * (summary.options.method == "sensitive")
    resampling = f" The words were resampled {options.bootstrap} times." * bool(options.bootstrap)
    return [
        f"Forms were aligned by the Levenshtein algorithm with {_COSTS[summary.costs]}{rule}, and "
        f"the cost was {_DIVISORS[summary.options.normalise]} (Buurke et al. 2021, section 3.1). "
        "The distance between two sites is the mean over the words that both have: from "
        f"{words.least:,} to {words.most:,}.",
        "Cronbach's alpha says how well the words agree, and 0.7 is usually enough. Local "
        "incoherence is 0 if every site sounds most like its neighbours; it compares methods on "
        "one atlas, not one atlas with another.",
        f"Sites were clustered by {options.linkage} linkage, whose cophenetic correlation is "
        f"{shown(analysis.dendrogram.cophenetic_correlation, '.2f')}. The number of clusters is a "
        f"setting, not a finding.{resampling} The layout is classical MDS.",
    ]
