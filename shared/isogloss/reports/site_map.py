"""Maps of sites, in which each site colours the land that is nearer to it than to any other."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.contour import ContourSet
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import ConvexHull, KDTree, Voronoi

from isogloss.earth import EARTH_RADIUS_KM
from isogloss.reports import palette
from isogloss.reports.drawing import name_marks
from isogloss.reports.wording import short

Points = NDArray[np.float64]

_CIRCLE = np.exp(2j * np.pi * np.arange(24) / 24).view(np.float64).reshape(-1, 2)


class SiteMap:
    """Sites on an equal-area projection in kilometres, within an outline or their padded hull.

    `places` and each ring of `outline` are rows of longitude and latitude. A ring inside another
    is a hole. Call `frame` on the axes, and then any of the other methods.
    """

    def __init__(
        self, names: Sequence[str], places: ArrayLike, outline: Sequence[ArrayLike] = ()
    ) -> None:
        self.names = names
        east, north = np.radians(np.asarray(places, dtype=float)).T
        self._centre = float(np.angle(np.exp(1j * east).sum())), float(north.mean())
        self.points = self.project(places)
        distinct = np.unique(self.points, axis=0)
        gaps = KDTree(distinct).query(distinct, k=2)[0][:, 1]
        self._spacing = float(np.median(gaps)) if len(distinct) > 1 else 10.0
        rings = [ring for ring in map(self.project, outline) if len(ring) > 2]
        self._land = _land(rings or [self._hull()], self.points, self._spacing / 2)
        self._box = self._land.get_extents()

    def project(self, places: ArrayLike) -> Points:
        """Lambert's azimuthal projection about the sites' centre, so no meridian is an edge."""
        east, north = np.radians(np.asarray(places, dtype=float).reshape(-1, 2)).T
        east, middle = east - self._centre[0], self._centre[1]
        level = np.cos(north) * np.cos(east)
        facing = np.sin(middle) * np.sin(north) + np.cos(middle) * level
        scale = EARTH_RADIUS_KM * np.sqrt(2 / np.maximum(1 + facing, 1e-9))
        up = np.cos(middle) * np.sin(north) - np.sin(middle) * level
        return np.column_stack([scale * np.cos(north) * np.sin(east), scale * up])

    def size(self, panels: int = 1) -> tuple[float, float]:
        """The size of a figure with this many maps side by side, and room for a legend."""
        height = 6.0 / panels * self._box.height / self._box.width
        return 7.0, float(np.clip(height + 0.7, 2.5, 7.2))

    def frame(self, axes: Axes, land: str = "#f3f4f6") -> None:
        """Draw the land, its edge and a scale bar."""
        box, margin = self._box, 0.02 * max(self._box.width, self._box.height)
        axes.set(xlim=(box.x0 - margin, box.x1 + margin), aspect="equal")
        axes.set(ylim=(box.y0 - 3.5 * margin, box.y1 + margin))
        axes.set_axis_off()
        axes.add_artist(PathPatch(self._land, facecolor=land, linewidth=0, zorder=0))
        axes.add_artist(PathPatch(self._land, fill=False, ec=palette.MUTED, lw=0.5, zorder=2.5))
        power = 10 ** np.floor(np.log10(box.width / 4))
        length = max(step * power for step in (1, 2, 5) if step * power <= box.width / 4)
        end = box.x0 + length, box.y0 - 2 * margin
        axes.plot([box.x0, end[0]], [end[1]] * 2, color=palette.MUTED, lw=1.5)
        axes.annotate(
            f"{length:,g} km", end, (4, 0), textcoords="offset points", va="center", size=8
        )

    def cells(self, axes: Axes, tips: Sequence[str] = (), **style: Any) -> PolyCollection:
        """Fill each site's cell, by `facecolors=` or by `array=` and `cmap=`.

        A browser shows a cell's tip, or else its site's name, under the pointer.
        """
        usual: dict[str, Any] = {"edgecolors": "#ffffff66", "lw": 0.3}
        cells = PolyCollection(self._cells(), **usual | style)
        axes.add_collection(cells, autolim=False)
        cells.set_clip_path(self._land, axes.transData)
        name_marks(cells, tips or self.names)
        return cells

    def dots(self, axes: Axes, **style: Any) -> PathCollection:
        """Mark each site. The keywords are those of `scatter`."""
        size = float(np.clip(900 / len(self.points), 2, 16))
        usual: dict[str, Any] = {"s": size, "c": palette.INK, "linewidths": 0, "zorder": 3}
        dots = axes.scatter(self.points[:, 0], self.points[:, 1], **usual | style)
        name_marks(dots, self.names)
        return dots

    def beams(self, axes: Axes, pairs: ArrayLike, **style: Any) -> LineCollection:
        """Join pairs of sites, given by position. Later lines lie on top."""
        ends = self.points[np.asarray(pairs, dtype=int).reshape(-1, 2)]
        usual: dict[str, Any] = {"lw": 0.7, "capstyle": "round"}
        lines = LineCollection(list(ends), **usual | style)
        axes.add_collection(lines, autolim=False)
        return lines

    def surface(
        self,
        axes: Axes,
        longitudes: ArrayLike,
        latitudes: ArrayLike,
        values: ArrayLike,
        **style: Any,
    ) -> ContourSet:
        """Filled contours of `values[latitude, longitude]`, with the keywords of `contourf`."""
        grid = np.stack(np.meshgrid(np.asarray(longitudes), np.asarray(latitudes)), axis=-1)
        x, y = self.project(grid).T.reshape(2, *grid.shape[:2])
        contours = axes.contourf(x, y, np.array(values, dtype=float), **style)
        contours.set_clip_path(self._land, axes.transData)
        return contours

    def label(self, axes: Axes, site: int, text: str | None = None) -> None:
        """Write a site's name, or other text, above it."""
        backing = {"boxstyle": "round,pad=0.15", "fc": "#ffffffcc", "lw": 0}
        place: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "size": 8}
        x, y = self.points[site]
        axes.annotate(
            short(text or self.names[site]), (x, y), (0, 5), bbox=backing, zorder=4, **place
        )

    def _hull(self) -> Points:
        padded = (self.points[:, None] + self._spacing * _CIRCLE).reshape(-1, 2)
        hull: Points = padded[ConvexHull(padded).vertices]
        return hull

    def _cells(self) -> list[Points]:
        # Sites in one place are nudged apart, so that each gets a slice of the cell.
        turns = np.exp(2.4j * np.arange(len(self.points))).view(np.float64).reshape(-1, 2)
        nudged = self.points + self._spacing * 1e-3 * turns
        far = self.points.mean(axis=0) + 4 * (self._box.width + self._box.height) * _CIRCLE[::3]
        diagram = Voronoi(np.vstack([nudged, far]))
        regions = diagram.point_region[: len(nudged)]
        return [diagram.vertices[diagram.regions[region]] for region in regions]


def _land(rings: list[Points], sites: Points, islet: float) -> Path:
    """The rings as one shape, with an islet for each site that would otherwise be at sea."""
    paths = [Path(ring) for ring in rings]
    shapes, layers = [], np.zeros(len(sites), dtype=int)
    for ring, path in zip(rings, paths, strict=True):
        depth = sum(other is not path and other.contains_points(ring).all() for other in paths)
        x, y = ring.T
        anticlockwise = x @ np.roll(y, -1) > y @ np.roll(x, -1)
        shapes.append(ring if anticlockwise == (depth % 2 == 0) else ring[::-1])
        layers += (-1) ** depth * path.contains_points(sites)
    shapes += [site + islet * _CIRCLE for site in sites[layers <= 0]]
    closed = (Path(np.vstack([shape, shape[:1]]), closed=True) for shape in shapes)
    return Path.make_compound_path(*closed)
