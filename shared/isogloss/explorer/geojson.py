"""A map for a GIS: each site's cell with its numbers, and the isoglosses and other lines."""

from typing import Any

import shapely

from isogloss.cartography.ground import Ground
from isogloss.errors import InputError
from isogloss.schemas.maps import Map


def geojson(ground: Ground, shown: Map) -> dict[str, Any]:
    """The properties `fill` and `stroke` hold the map's colours, which many viewers use."""
    if not (projection := ground.projection):
        raise InputError("no_coordinates", "GeoJSON needs sites with coordinates.")
    cells = shapely.transform(ground.cells.shapes, lambda xy: projection.unproject(xy).round(6))
    by_site, features = shown.columns[1] == "longitude", []
    for site, cell in zip(ground.placed.tolist(), shapely.orient_polygons(cells), strict=True):
        numbers = dict(zip(shown.columns, shown.rows[site], strict=True)) if by_site else {}
        facts = {"kind": "cell", "site": ground.names[site], "fill": shown.colours[site], **numbers}
        features.append(_feature(cell.__geo_interface__, facts))
    for stroke in shown.strokes:
        lines = [ground.degrees(line).round(6).tolist() for line in stroke.lines]
        style = {"stroke": stroke.colour, "stroke-width": stroke.width}
        shape = {"type": "MultiLineString", "coordinates": lines}
        features.append(_feature(shape, {"kind": stroke.kind, "label": stroke.label, **style}))
    return {"type": "FeatureCollection", "features": features}


def _feature(geometry: object, properties: object) -> dict[str, Any]:
    return {"type": "Feature", "geometry": geometry, "properties": properties}
