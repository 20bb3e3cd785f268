"""The structure in an atlas: clusters, a layout, and the pull of geography."""

import numpy as np
from scipy.cluster import hierarchy

from isogloss import limits
from isogloss.arrays import Integers
from isogloss.clustering import cut, layout
from isogloss.clustering.pairs import condensed, correlation
from isogloss.clustering.trees import supported
from isogloss.errors import listed
from isogloss.phonetics.atlas import grouping
from isogloss.phonetics.atlas.characteristic import characteristic_words
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.phonetics.atlas.resampling import HELD_PAIRS, resampled
from isogloss.phonetics.wordlists.geography import kilometres
from isogloss.schemas.clustering import Dendrogram
from isogloss.schemas.phonetics.atlases import (
    Analysis,
    AnalysisOptions,
    Cluster,
    DistanceBand,
    GeographicTrend,
    SiteResult,
)

_BANDS = 20


def analyse(atlas: Atlas, options: AnalysisOptions | None = None) -> Analysis:
    """Cluster and lay out the sites, leaving out those that lack a distance to others."""
    options = options or AnalysisOptions()
    kept = grouping.complete_sites(atlas)
    names, square = [atlas.sites[site] for site in kept], grouping.among(atlas, kept)
    reference = grouping.centre(atlas, kept)
    if options.reference_site:
        reference = atlas.site(options.reference_site)
    count = options.clusters or grouping.usual_count(len(kept))
    times = _resamplings(atlas, options)
    # Each word's distances are needed twice, and so are held if there is room.
    hold = times and sum(len(word.forms) ** 2 for word in atlas.words) < HELD_PAIRS / 4
    compared = list(atlas.word_distances()) if hold else []
    others = resampled(atlas, kept, compared, times, options.seed)
    trees = [hierarchy.linkage(pairs, options.linkage) for pairs in others]
    partitions = [hierarchy.fcluster(other, count, "maxclust") - 1 for other in trees]
    tree = supported(names, square, options.linkage, trees)
    groups, points = np.array(cut(tree, count)), layout(names, square, options.dimensions)
    labels = np.full(len(atlas.sites), -1)
    labels[kept] = groups
    clusters = []
    marks = characteristic_words(
        atlas, compared or atlas.word_distances(), labels, options.top_words
    )
    for number, words in enumerate(marks):
        members = np.flatnonzero(groups == number)
        clusters.append(
            Cluster(
                cluster=number + 1,
                sites=[names[member] for member in members],
                centre=atlas.sites[grouping.centre(atlas, kept[members])],
                support=_support(tree, groups, members),
                stability=_stability(members, partitions),
                words=words,
            )
        )
    located = dict(zip(names, points.coordinates, strict=True))
    sites = [
        SiteResult(
            **place.model_dump(exclude={"words"}),
            cluster=label + 1 or None,
            mds=located.get(place.site),
            reference_distance=None if np.isnan(distance) else distance,
        )
        for place, label, distance in zip(
            atlas.wordlist.summary.sites, labels.tolist(), atlas.distances[reference], strict=True
        )
    ]
    left_out = [site.site for site in sites if site.cluster is None]
    chosen = {"clusters": count, "bootstrap": times, "reference_site": atlas.sites[reference]}
    return Analysis(
        options=options.model_copy(update=chosen),
        sites=sites,
        left_out=left_out,
        clusters=clusters,
        dendrogram=tree,
        layout=points,
        geography=geographic_trend(atlas),
        notes=[f"Left out, for having no word in common with some other site: {listed(left_out)}."]
        * bool(left_out),
    )


def _resamplings(atlas: Atlas, options: AnalysisOptions) -> int:
    pairs = len(atlas.sites) * (len(atlas.sites) - 1) // 2
    if options.bootstrap is None:
        times = min(100, HELD_PAIRS // pairs)
        return times if times >= 20 and len(atlas.words) != 1 else 0
    what = "resamplings times pairs of sites"
    limits.check(options.bootstrap * pairs, limits.RESAMPLED_PAIRS, what, "Lower `bootstrap`.")
    return options.bootstrap


def _support(tree: Dendrogram, groups: Integers, members: Integers) -> float | None:
    """That of the merge which makes the cluster. A single site has none."""
    leaf = list(range(len(groups)))
    for merge in tree.merges:
        leaf.append(leaf[merge.left])
        if merge.size == len(members) and groups[leaf[-1]] == groups[members[0]]:
            return merge.support
    return None


def _stability(members: Integers, partitions: list[Integers]) -> float | None:
    overlaps = []
    for partition in partitions:
        sizes = np.bincount(partition)
        both = np.bincount(partition[members], minlength=len(sizes))
        overlaps.append((both / (sizes + len(members) - both)).max())
    return float(np.mean(overlaps)) if overlaps else None


def geographic_trend(atlas: Atlas) -> GeographicTrend | None:
    """How linguistic distance grows with kilometres, over the pairs that have both."""
    apart, linguistic = condensed(kilometres(atlas.wordlist.points)), condensed(atlas.distances)
    known = np.isfinite(apart + linguistic)
    if known.sum() < 3:
        return None
    order = np.argsort(apart[known])
    apart, linguistic = apart[known][order], linguistic[known][order]
    count = int(np.clip(len(apart) // 10, 1, _BANDS))
    bands = [
        DistanceBand(
            kilometres=far.mean(),
            pairs=len(far),
            mean=unlike.mean(),
            low=np.quantile(unlike, 0.1),
            high=np.quantile(unlike, 0.9),
        )
        for far, unlike in zip(
            np.array_split(apart, count), np.array_split(linguistic, count), strict=True
        )
    ]
    return GeographicTrend(
        pairs=len(apart),
        correlation=correlation(apart, linguistic),
        log_correlation=correlation(np.log(apart[apart > 0]), linguistic[apart > 0]),
        bands=bands,
    )
