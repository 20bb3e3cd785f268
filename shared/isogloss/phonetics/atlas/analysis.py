"""The structure in an atlas: clusters, a layout, and the pull of geography."""

from collections.abc import Iterator

import numpy as np

from isogloss import limits
from isogloss.arrays import Floats, Integers
from isogloss.clustering import cut, dendrogram, layout
from isogloss.clustering.pairs import condensed, correlation
from isogloss.errors import InputError, listed
from isogloss.phonetics.atlas.characteristic import characteristic_words
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.phonetics.atlas.resampling import HELD_PAIRS, resampled
from isogloss.phonetics.wordlists.geography import kilometres
from isogloss.schemas.clustering import Dendrogram, Linkage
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
    kept = _complete_sites(atlas)
    if len(kept) < 2:
        raise InputError("no_distances", "No two sites share a word, so none has a distance.")
    names, among = [atlas.sites[site] for site in kept], np.ix_(kept, kept)
    square = atlas.distances[among]
    reference = int(kept[square.sum(axis=0).argmin()])
    if options.reference_site:
        reference = atlas.site(options.reference_site)
    count = options.clusters or min(6, max(2, round(len(kept) ** 0.5)))
    times = _resamplings(atlas, options)
    partitions: list[Integers] = []

    def squares() -> Iterator[Floats]:
        for other in resampled(atlas, times, options.seed):
            other = other if len(kept) == len(other) else other[among]
            partitions.append(_partition(other, options.linkage, count))
            yield other

    tree = dendrogram(names, square, options.linkage, squares())
    groups, points = np.array(cut(tree, count)), layout(names, square, options.dimensions)
    labels = np.full(len(atlas.sites), -1)
    labels[kept] = groups
    clusters = []
    for number, words in enumerate(characteristic_words(atlas, labels, options.top_words)):
        members = np.flatnonzero(groups == number)
        clusters.append(
            Cluster(
                cluster=number + 1,
                sites=[names[member] for member in members],
                centre=names[members[square[np.ix_(members, members)].sum(axis=0).argmin()]],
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


def _complete_sites(atlas: Atlas) -> Integers:
    """Drop the site that lacks most distances, and has fewest words, until none lacks any."""
    lacks = np.isnan(atlas.distances)
    counts, kept = lacks.sum(axis=0), np.ones(len(lacks), dtype=bool)
    while (counts * kept).any():
        worst = np.lexsort((-np.diag(atlas.shared_words), counts * kept))[-1]
        kept[worst] = False
        counts -= lacks[worst]
    return np.flatnonzero(kept)


def _resamplings(atlas: Atlas, options: AnalysisOptions) -> int:
    pairs = len(atlas.sites) * (len(atlas.sites) - 1) // 2
    if options.bootstrap is None:
        times = min(100, HELD_PAIRS // pairs)
        return times if times >= 20 and len(atlas.words) > 1 else 0
    what = "resamplings times pairs of sites"
    limits.check(options.bootstrap * pairs, limits.RESAMPLED_PAIRS, what, "Lower `bootstrap`.")
    return options.bootstrap


def _partition(square: Floats, linkage: Linkage, count: int) -> Integers:
    from scipy.cluster import hierarchy

    tree = hierarchy.linkage(condensed(square), linkage)
    return np.asarray(hierarchy.fcluster(tree, count, "maxclust"), dtype=np.int64) - 1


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
