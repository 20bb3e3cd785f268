"""The maps of an atlas: clusters, MDS colours, a reference site, and beams."""

from functools import cached_property
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure as Canvas

from isogloss.phonetics import Atlas
from isogloss.reports import charts, palette
from isogloss.reports.content import Figure, Table
from isogloss.reports.site_map import SiteMap
from isogloss.reports.wording import counted, quoted, short, shown
from isogloss.schemas.phonetics.atlases import Analysis, Cluster

_NO_VALUE = "#f3f4f6"
_NAMED = 15
"""With no more sites than this, a map names them all."""
_BEAMS_PER_SITE = 10


def cluster_colour(cluster: int | None) -> str:
    return _NO_VALUE if cluster is None else palette.colour(cluster - 1)


def cluster_name(cluster: Cluster) -> str:
    return f"{cluster.cluster}. {short(cluster.centre, 18)} ({len(cluster.sites)})"


class AtlasMaps:
    """Figures of the sites that have coordinates."""

    def __init__(self, atlas: Atlas, analysis: Analysis) -> None:
        self._atlas, self._analysis = atlas, analysis
        self._placed = np.flatnonzero(np.isfinite(atlas.wordlist.points[:, 0]))
        self._sites = [analysis.sites[site] for site in self._placed]
        self._names = [site.site for site in self._sites]

    @cached_property
    def _map(self) -> SiteMap:
        wordlist = self._atlas.wordlist
        rings = [ring for polygon in wordlist.geography.outline for ring in polygon]
        return SiteMap(self._names, wordlist.points[self._placed], rings)

    def _frame(self, axes: Axes, *, named: bool = True) -> Axes:
        self._map.frame(axes)
        borders = list(map(self._map.project, self._atlas.wordlist.geography.borders))
        lines = LineCollection(borders, colors=palette.INK, lw=0.5, zorder=2.4)
        axes.add_collection(lines, autolim=False)
        if named and len(self._sites) <= _NAMED:
            self._map.dots(axes)
            for site in range(len(self._sites)):
                self._map.label(axes, site)
        return axes

    def _numbers(self, columns: list[str], values: list[list[object]]) -> Table:
        rows = [
            [site.site, site.longitude, site.latitude, *own]
            for site, own in zip(self._sites, values, strict=True)
        ]
        return Table(["site", "longitude", "latitude", *columns], rows)

    def clusters(self) -> Figure:
        groups = np.array([site.cluster or 0 for site in self._sites])

        def draw(canvas: Canvas) -> None:
            axes = self._frame(canvas.subplots())
            tips = [f"{site.site}: cluster {shown(site.cluster)}" for site in self._sites]
            self._map.cells(axes, tips, facecolors=[cluster_colour(s.cluster) for s in self._sites])
            for cluster in np.unique(groups[groups > 0]) if len(groups) > _NAMED else ():
                points = self._map.points[groups == cluster]
                x, y = points[np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()]
                disc = {"boxstyle": "circle,pad=0.25", "fc": "white", "lw": 0.5}
                axes.text(x, y, str(cluster), ha="center", va="center", bbox=disc, zorder=4)
            entries = {
                cluster_name(c): cluster_colour(c.cluster) for c in self._analysis.clusters[:20]
            }
            charts.legend(canvas, entries | ({} if groups.all() else {"Left out": _NO_VALUE}))

        caption = (
            "Each site colours the land that is nearest to it. The legend gives each cluster's "
            "most typical site, and its number of sites. Clustering draws sharp borders even "
            "through a continuum, so read this beside the MDS map."
        )
        numbers = self._numbers(["cluster"], [[site.cluster] for site in self._sites])
        return Figure("cluster-map", "Cluster map", caption, draw, numbers, self._map.size())

    @cached_property
    def _mds(self) -> np.ma.MaskedArray[tuple[int, ...], np.dtype[np.float64]]:
        return np.ma.masked_invalid([[*(s.mds or [np.nan] * 3), 0, 0][:3] for s in self._sites])

    def _mds_numbers(self) -> Table:
        return self._numbers(["mds_1", "mds_2", "mds_3"], self._mds.tolist())

    def mds_colours(self) -> Figure:
        def draw(canvas: Canvas) -> None:
            # One scale for the three channels, so that a weak dimension looks weak.
            low, high = np.nanpercentile(self._mds.filled(np.nan), [1, 99], axis=0)
            shades = 0.5 + 0.9 * (self._mds - (low + high) / 2) / ((high - low).max() or 1)
            colours = shades.clip(0, 1).filled(0.96)
            self._map.cells(self._frame(canvas.subplots()), facecolors=colours)

        caption = (
            "The first three MDS dimensions as red, green and blue: the more alike two sites "
            "sound, the more alike their colours. A gradual shift is a continuum, and a jump is a "
            "border. The next figure shows the same without relying on red and green."
        )
        size = self._map.size()
        return Figure("mds-map", "MDS colour map", caption, draw, self._mds_numbers(), size)

    def mds_dimensions(self) -> Figure:
        count = min(3, self._analysis.options.dimensions)

        def draw(canvas: Canvas) -> None:
            reach = float(np.abs(self._mds.filled(0)).max()) or 1
            panels = list(canvas.subplots(1, count, squeeze=False)[0])
            for k, axes in enumerate(panels):
                self._frame(axes, named=False).set_title(f"Dimension {k + 1}")
                style: dict[str, Any] = {
                    "cmap": palette.DIVERGING,
                    "clim": (-reach, reach),
                    "lw": 0,
                }
                cells = self._map.cells(axes, array=self._mds[:, k], **style)
            charts.colour_scale(panels, cells, "Position")

        caption = (
            "Each dimension sets the sites at one end of its scale against those at the other."
        )
        size = self._map.size(count)
        return Figure("mds-dimensions", "MDS dimensions", caption, draw, self._mds_numbers(), size)

    def reference(self) -> Figure:
        name = self._analysis.options.reference_site or ""
        distances = [site.reference_distance for site in self._sites]

        def draw(canvas: Canvas) -> None:
            axes = self._frame(canvas.subplots())
            values = np.ma.masked_invalid(np.array(distances, dtype=float))
            others = values[np.array(self._names) != name].compressed()
            limits = (others.min(), others.max()) if len(others) and np.ptp(others) else (0, 1)
            tips = [f"{site.site}: {shown(site.reference_distance)}" for site in self._sites]
            colours = palette.SEQUENTIAL + "_r"
            cells = self._map.cells(axes, tips, array=values, cmap=colours, clim=limits)
            charts.colour_scale(axes, cells, f"Distance from {short(name)}")
            if name in self._names:
                site = self._names.index(name)
                axes.plot(
                    *self._map.points[site],
                    "*",
                    ms=11,
                    mfc="white",
                    mec=palette.INK,
                    mew=0.6,
                    zorder=3.5,
                )
                if len(self._sites) > _NAMED:
                    self._map.label(axes, site)

        caption = f"The darker a site, the more it sounds like {quoted(name)}."
        numbers = self._numbers(["distance"], [[distance] for distance in distances])
        return Figure(
            "reference-map", "Reference site map", caption, draw, numbers, self._map.size()
        )

    def beams(self) -> Figure:
        first, second = np.triu_indices(len(self._placed), 1)
        distances = self._atlas.distances[self._placed[first], self._placed[second]]
        known = int(np.isfinite(distances).sum())
        count = min(known, _BEAMS_PER_SITE * len(self._placed), max(known // 4, 10))
        best = np.argpartition(distances, max(count - 1, 0))[:count]
        best = best[np.argsort(-distances[best], kind="stable")]
        pairs, lengths = np.column_stack([first[best], second[best]]), distances[best]

        def draw(canvas: Canvas) -> None:
            axes = self._frame(canvas.subplots())
            shades = ListedColormap(colormaps["Blues_r"](np.linspace(0, 0.75, 64)))
            width = float(np.clip(30 / max(count, 1) ** 0.5, 0.5, 2))
            lines = self._map.beams(
                axes, pairs, array=lengths, cmap=shades, lw=width, rasterized=count > 2000
            )
            lines.set_clim(np.quantile(lengths, 0.01), None)
            self._map.dots(axes)
            charts.colour_scale(axes, lines, "Distance")

        caption = (
            f"Lines join the {counted(count, 'most similar pair')} of sites, of {known:,}. The "
            "darker a line, the more alike the two sound."
        )
        rows = [
            (self._names[a], self._names[b], distance)
            for (a, b), distance in zip(pairs[::-1].tolist(), lengths[::-1].tolist(), strict=True)
        ]
        numbers = Table(["site", "other", "distance"], rows)
        return Figure("beam-map", "Beam map", caption, draw, numbers, self._map.size())
