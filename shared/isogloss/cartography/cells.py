"""Each site's cell, which is the land nearer to it than to any other, and the edges between."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial import KDTree, Voronoi

from isogloss.arrays import Floats, Integers
from isogloss.cartography.shapes import Shape, Shapes, mended, polygons


@dataclass(frozen=True)
class Cells:
    shapes: Shapes
    pairs: Integers
    """Two sites for each edge."""
    edges: Shapes


def around(count: int) -> Floats:
    """Directions, each as far as may be from those before it."""
    angles = np.pi * (3 - 5**0.5) * np.arange(count)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def gaps(points: Floats, rank: int = 1) -> Floats:
    """The distance from each point to its nearest other place, or to its `rank`th nearest."""
    distinct = np.unique(points, axis=0)
    if len(distinct) < 2:
        return np.full(len(points), 10.0)
    return np.asarray(KDTree(distinct).query(points, [min(rank + 1, len(distinct))])[0][:, 0])


def reach(points: Floats, times: float = 1) -> Shape:
    """The ground that sites can speak for, in kilometres: a margin, with no small holes."""
    usual = times * min(np.median(gaps(points, 4)), np.ptp(points, axis=0).max() / 3 or 10, 600)
    triangles = shapely.get_parts(shapely.delaunay_triangles(shapely.multipoints(points)))
    sides = np.diff(shapely.get_coordinates(triangles).reshape(-1, 4, 2), axis=1)
    close = np.linalg.norm(sides, axis=2).max(axis=1, initial=0) < 4 * usual
    core = shapely.coverage_union_all(triangles[close])
    outer = shapely.points(points[~shapely.contains_xy(core, *points.T)])
    grown = shapely.union_all([core.buffer(2 * usual), *shapely.buffer(outer, 2 * usual)])
    return grown.buffer(-1.2 * usual)


def cells_of(points: Floats, land: Shape, islet: float) -> Cells:
    """A site whose cell holds next to no land nearby gets a disc with the radius `islet`."""
    # Sites in one place are nudged apart, so that each gets a slice of the cell.
    _, place, sharing = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    nudged = points + islet * 0.01 * around(len(points)) * (sharing[place] > 1)[:, None]
    size = np.ptp(np.vstack([points, np.nan_to_num(land.bounds).reshape(2, 2)]), axis=0).sum()
    diagram = Voronoi(np.vstack([nudged, points.mean(axis=0) + 5 * (size + islet) * around(8)]))
    regions = [diagram.regions[region] for region in diagram.point_region[: len(points)]]
    owners = np.repeat(np.arange(len(points)), list(map(len, regions)))
    corners = diagram.vertices[np.concatenate(regions)]
    whole = shapely.convex_hull(shapely.multipoints(corners, indices=owners))
    shapes, spots = _clipped(whole, land), shapely.points(points)
    lost = (shapely.area(shapes) < islet**2) | ~shapely.dwithin(shapes, spots, 3 * islet)
    discs = shapely.intersection(whole[lost], shapely.buffer(spots[lost], islet))
    shapes[lost] = shapely.union(shapes[lost], discs)
    for site in np.flatnonzero(shapely.get_type_id(shapes) == 7):  # a collection, with stray lines
        shapes[site] = shapely.MultiPolygon(list(polygons(shapes[site])))
    inner = (diagram.ridge_points < len(points)).all(axis=1)
    ends = diagram.vertices[np.array(diagram.ridge_vertices)[inner]]
    edges = _clipped(shapely.linestrings(ends), land)
    kept = shapely.length(edges) > 0
    return Cells(shapes, diagram.ridge_points[inner][kept].astype(np.int64), edges[kept])


def _clipped(shapes: Shapes, land: Shape) -> Shapes:
    """Most shapes lie inland and stay whole. The rest meet only the land in their own box."""
    shapely.prepare(land)
    shapes = shapes.copy()
    coastal = np.flatnonzero(~shapely.contains_properly(land, shapes))
    boxes = shapely.bounds(shapes[coastal]) + np.array([-1, -1, 1, 1])
    near = np.array([shapely.clip_by_rect(land, *box) for box in boxes], dtype=object)
    shapes[coastal] = shapely.intersection(shapes[coastal], mended(near))
    return shapes


def spread(points: Floats, radius: float) -> Floats:
    """The points, pushed apart until discs of this radius about them barely overlap."""
    points = points + radius * 0.01 * around(len(points))
    for _ in range(60):
        first, second = KDTree(points).query_pairs(2 * radius, output_type="ndarray").T
        apart = points[first] - points[second]
        length = np.hypot(*apart.T)[:, None]
        push = 0.4 * apart / length * (2.05 * radius - length)
        np.add.at(points, first, push)
        np.add.at(points, second, -push)
    return points
