"""The outline of an atlas's area, from a file of its own."""

from isogloss import limits
from isogloss.errors import InputError
from isogloss.files import FileLike, Source, as_source
from isogloss.phonetics.wordlists.geography import Line
from isogloss.phonetics.wordlists.kml import is_kml, read_kml
from isogloss.tables import read_text


def read_outline(file: FileLike) -> tuple[list[list[Line]], list[Line]]:
    """The polygons of a KML or GeoJSON file, and its lines, which are borders."""
    source = as_source(file)
    outline, borders = read_kml(source)[2:] if is_kml(source) else _read_geojson(source)
    if not outline:
        raise InputError("no_outline", f"{source.name} has no polygon to serve as an `outline`.")
    return outline, borders


def _read_geojson(source: Source) -> tuple[list[list[Line]], list[Line]]:
    import shapely

    try:
        whole = shapely.from_geojson(read_text(source, most=limits.KML_BYTES))
    except shapely.errors.GEOSException as error:
        message = f"{source.name} is not KML or GeoJSON, or has a feature with no valid geometry."
        raise InputError("invalid_outline", message) from error
    if (abs(shapely.get_coordinates(whole)) > (360, 90)).any():
        message = f"{source.name} is not in degrees. Save it as longitude and latitude (WGS 84)."
        raise InputError("invalid_outline", message)

    def points(line: object) -> Line:
        return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]

    parts = [p for p in shapely.get_parts(shapely.get_parts(shapely.get_parts(whole))) if p.length]
    return (
        [list(map(points, shapely.get_rings(p))) for p in parts if p.geom_type == "Polygon"],
        [points(part) for part in parts if part.geom_type == "LineString"],
    )
