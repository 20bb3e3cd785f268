"""The bundled coasts and borders: Natural Earth's, as `scripts/build_base_map.py` derives them."""

from functools import cache
from pathlib import Path

import numpy as np
import shapely

from isogloss.arrays import Floats, Integers
from isogloss.cartography.projections import Azimuthal, Projection
from isogloss.cartography.shapes import Shapes, mended
from isogloss.earth import EARTH_RADIUS_KM

FILE = Path(__file__).parents[1] / "bundled" / "base_map.npz"
STEP = 0.002
"""The degrees to which the file's coordinates are rounded."""


@cache
def _world() -> tuple[Shapes, Integers]:
    with np.load(FILE) as file:
        points, offsets = (
            file["steps"].cumsum(axis=1).T.copy() * STEP,
            (file["rings"], file["polygons"]),
        )
        found = shapely.from_ragged_array(shapely.GeometryType.POLYGON, points, offsets)
        return found, file["countries"]


def share_on_land(points: Floats) -> float:
    """The share of some points, as longitude and latitude, that lie on land."""
    found = shapely.STRtree(_world()[0]).query(shapely.points(points), "intersects")
    return len(np.unique(found[0])) / len(points)


def land_within(projection: Projection, frame: Floats, detail: float) -> tuple[Shapes, Integers]:
    """The polygons of land in and about a frame, projected, and the number of each one's country.

    `frame` is west, south, east and north in the projection's units. Shapes are simplified to
    within `detail` of those.
    """
    world, countries = _world()
    west, south, east, north = projection.degrees_around(frame)
    degrees = detail / np.ptp(frame[1::2]) * (north - south)
    seen = shapely.area(world) > (3 * degrees) ** 2
    boxes, found, owners = shapely.bounds(world), [], []
    for turn in (-360, 0, 360):
        box = np.array([west + turn, south, east + turn, north])
        near = seen & (boxes[:, :2] < box[2:]).all(axis=1) & (boxes[:, 2:] > box[:2]).all(axis=1)
        found.append(shapely.clip_by_rect(world[near], *box))
        owners.append(countries[near])
    land, kept = shapely.get_parts(np.concatenate(found), return_index=True)
    countries = np.concatenate(owners)[kept]
    land = shapely.coverage_simplify(land, 2 * degrees)  # so that neighbours still meet
    land = shapely.transform(shapely.segmentize(land, 1), projection.project)
    if isinstance(projection, Azimuthal):  # which turns a shape around the antipode inside out
        points, shapes = shapely.get_coordinates(land, return_index=True)
        land[shapes[np.hypot(*points.T) > 1.9 * EARTH_RADIUS_KM]] = None
    parts, kept = shapely.get_parts(mended(land), return_index=True)
    solid = shapely.area(parts) > 0
    return parts[solid], countries[kept[solid]]
