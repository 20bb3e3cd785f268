"""Between Shapely's geometries and plain lists of coordinates."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

Shape = Any
"""A Shapely geometry."""
Shapes = NDArray[np.object_]
Run = list[float]
"""A ring or a line, as x and y in turn."""


def _parts(shapes: Any, kind: int) -> Shapes:
    parts: Shapes = shapely.get_parts(shapely.get_parts(np.array(shapes, dtype=object)))
    return np.asarray(parts[(shapely.get_type_id(parts) == kind) & ~shapely.is_empty(parts)])


def polygons(shapes: Any) -> Shapes:
    """The polygons in one geometry or in several, without any stray lines and points."""
    return _parts(shapes, shapely.GeometryType.POLYGON)


def mended(shapes: Any) -> Any:
    """Polygons that no longer cross themselves, as hand-drawn and projected ones may."""
    return shapely.make_valid(shapes, method="structure", keep_collapsed=False)


def rings(shapes: Shapes) -> list[list[Run]]:
    """The rings of each shape. Holes wind the other way, so that any rule of filling works."""
    parts, owners = shapely.get_parts(shapely.orient_polygons(shapes), return_index=True)
    found, within = shapely.get_rings(parts, return_index=True)
    grouped: list[list[Run]] = [[] for _ in shapes]
    for owner, run in zip(owners[within].tolist(), _runs(found), strict=True):
        grouped[owner].append(run)
    return grouped


def lines(shapes: Any) -> list[Run]:
    """Lines, joined where they meet end to end, so that dashes run on."""
    whole = shapely.MultiLineString(list(_parts(shapes, shapely.GeometryType.LINESTRING)))
    return _runs(shapely.get_parts(shapely.line_merge(whole)))


def _runs(shapes: Shapes) -> list[Run]:
    flat = shapely.get_coordinates(shapes).round(2).ravel().tolist()
    ends = (2 * shapely.get_num_coordinates(shapes).cumsum()).tolist()
    return [flat[start:end] for start, end in zip([0, *ends], ends, strict=False)]
