"""The ground of a map: where its sites lie, their cells, and the land and borders about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike

from isogloss.arrays import Flags, Floats, Integers
from isogloss.cartography.base_map import land_within
from isogloss.cartography.cells import Cells, cells_of, gaps, reach, spread
from isogloss.cartography.labels import name_scales
from isogloss.cartography.projections import EqualEarth, Projection, projection_for
from isogloss.cartography.shapes import Run, Shape, Shapes, lines, mended, polygons, rings
from isogloss.schemas.maps import Basis, Geometry, Spot

Ring = Sequence[tuple[float, float]]

_SIDE = 1000
"""The longer side of every map, in its own units."""
_BORDER_KM, _OFFSHORE_KM = 4, 15
"""How far off the base map's borders and coasts may be."""
_NOTHING: Shapes = np.empty(0, dtype=object)


@dataclass(frozen=True)
class Ground:
    """Shapes in kilometres, or in the units of a layout, with north up."""

    names: Sequence[str]
    basis: Basis
    placed: Integers
    """The sites that have a point. `points` and `cells` are in this order."""
    points: Floats
    cells: Cells
    frame: Floats
    """West, south, east and north."""
    land: Shapes
    """A polygon for each part of each country, or those of the user's outline."""
    borders: Sequence[Shape] = ()
    """The user's own."""
    projection: Projection | None = None
    radius: float = 0
    """That of the cells, where they are discs."""

    @property
    def pairs(self) -> Integers:
        """The two sites on either side of each edge."""
        return self.placed[self.cells.pairs]

    @property
    def unit(self) -> float:
        """The length of one of the map's own units."""
        return float((self.frame[2:] - self.frame[:2]).max() / _SIDE)

    def on_map(self, points: Floats) -> Floats:
        """In the map's own units, which run right and down from its top left corner."""
        return np.asarray((points - self.frame[[0, 3]]) * [1, -1] / self.unit)

    def degrees(self, run: ArrayLike) -> Floats:
        """The longitudes and latitudes of points in the map's own units."""
        assert self.projection
        points = np.reshape(run, (-1, 2)) * [1, -1] * self.unit + self.frame[[0, 3]]
        return self.projection.unproject(points)

    def edges(self, chosen: Flags) -> list[Run]:
        """Some of the edges between cells, as lines on the map."""
        return lines(shapely.transform(self.cells.edges[chosen], self.on_map))

    @cached_property
    def geometry(self) -> Geometry:
        """All that is needed to draw it."""
        points, spots = self.on_map(self.points), list[Spot | None]([None] * len(self.names))
        radius = self.radius / self.unit
        scales = name_scales(points, [self.names[site] for site in self.placed], radius)
        cells = rings(shapely.transform(self.cells.shapes, self.on_map))
        for site, (x, y), scale, cell in zip(
            self.placed.tolist(), points.round(2).tolist(), scales.tolist(), cells, strict=True
        ):
            spots[site] = Spot(x=x, y=y, named_from=round(scale, 3), cell=cell)
        width, height = ((self.frame[2:] - self.frame[:2]) / self.unit).round(2).tolist()
        return Geometry(
            basis=self.basis,
            width=width,
            height=height,
            kilometres=self.unit if self.basis in ("land", "outline") else None,
            radius=radius,
            spacing=float(np.median(gaps(points))),
            land=[run for own in rings(shapely.transform(self.land, self.on_map)) for run in own],
            borders=lines([shapely.transform(line, self.on_map) for line in self.borders]),
            sites=list(self.names),
            spots=spots,
        )


def ground_of(
    names: Sequence[str],
    places: Floats,
    outline: Sequence[Sequence[Ring]] = (),
    borders: Sequence[Ring] = (),
) -> Ground:
    """Map sites by their longitude and latitude, which are NaN for a site that has none.

    `outline` has polygons, each an outer ring and then its holes. It replaces the base map.
    """
    placed = np.flatnonzero(np.isfinite(places[:, 0]))
    projection = projection_for(places[placed])
    points = projection.project(places[placed])
    if isinstance(projection, EqualEarth):
        ground = _of_world(names, placed, points, projection)
    else:
        drawn = [shapely.Polygon(own[0], own[1:]) for own in outline]
        land = shapely.union_all(mended(shapely.transform(drawn, projection.project)))
        if land.area and shapely.dwithin(land, shapely.points(points), gaps(points)).any():
            ground = _in_outline(names, placed, points, land)
        else:
            ground = _on_land(names, placed, points, projection)
    own = [shapely.LineString(projection.project(line)) for line in borders if len(line) > 1]
    return replace(ground, projection=projection, borders=own)


def ground_of_layout(names: Sequence[str], layout: Floats) -> Ground:
    """Lay out sites that have no coordinates by two dimensions of MDS, where those are not NaN."""
    placed = np.flatnonzero(np.isfinite(layout[:, 0]))
    points = layout[placed, :2] * _SIDE / (np.ptp(layout[placed, :2], axis=0).max() or 1)
    radius = _SIDE / 5 / max(len(points), 25) ** 0.5
    points = spread(points, radius / 2)
    region = shapely.union_all(shapely.buffer(shapely.points(points), 3 * radius, quad_segs=8))
    cells = cells_of(points, region.buffer(-1.2 * radius), radius / 2)
    return Ground(names, "layout", placed, points, cells, _frame(cells.shapes), _NOTHING)


def _frame(shapes: Shapes, margin: float = 0.04) -> Floats:
    """A box around shapes that is neither a needle nor a strip."""
    low, high = shapely.total_bounds(shapes).reshape(2, 2)
    size = np.maximum(high - low, (high - low).max() * np.array([0.6, 0.4]))
    half = size / 2 + margin * size.max()
    return np.concatenate([(low + high) / 2 - half, (low + high) / 2 + half])


def _islet(points: Floats) -> float:
    return 0.35 * float(np.median(gaps(points)))


def _in_outline(names: Sequence[str], placed: Integers, points: Floats, land: Shape) -> Ground:
    cells = cells_of(points, land & reach(points, 4), _islet(points))
    frame = _frame(np.append(cells.shapes, shapely.points(points)))
    return Ground(names, "outline", placed, points, cells, frame, polygons(land))


def _on_land(
    names: Sequence[str], placed: Integers, points: Floats, projection: Projection
) -> Ground:
    """Cells keep to the countries that have a site, so they stop at other borders."""
    region, spots = reach(points), shapely.points(points)
    wide = _frame(np.array([region]), 0.5)
    land, countries = land_within(projection, wide, np.ptp(wide[::2]) / _SIDE / 5)
    index = shapely.STRtree(land)
    near, nearest = index.query_nearest(spots, _OFFSHORE_KM, all_matches=False)
    if 2 * len(near) < len(points):  # they are on islands too small for the base map
        ours = region
    else:
        # A site that seems to be just over a border is no reason to take in the country beyond.
        own, (sites, others) = countries[nearest], index.query(spots[near], "dwithin", _BORDER_KM)
        sure = np.delete(own, sites[countries[others] != own[sites]])
        astray = sites[np.isin(countries[others], sure)]
        home = np.isin(countries, [*sure, *np.delete(own, astray)])
        ours = shapely.union_all(land[home & shapely.intersects(region, land)]) & region
    cells = cells_of(points, ours, _islet(points))
    frame = _frame(np.append(cells.shapes, spots))
    return Ground(names, "land", placed, points, cells, frame, land)


def _of_world(
    names: Sequence[str], placed: Integers, points: Floats, projection: Projection
) -> Ground:
    """Sites an ocean apart are no neighbours, so each is a disc, moved clear of the others."""
    size = np.ptp(points, axis=0).max()
    radius = size * min(0.0105, 0.1 / len(points) ** 0.5)
    points = spread(points, radius)
    discs = shapely.buffer(shapely.points(points), radius)
    land, _ = land_within(projection, _frame(discs, 1), size / _SIDE / 3)
    cells = Cells(discs, np.empty((0, 2), np.int64), _NOTHING)
    return Ground(names, "world", placed, points, cells, _frame(discs), land, radius=radius)
