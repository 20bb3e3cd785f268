"""Points, outlines and borders from KML, as Google Earth and Gabmap write it."""

import math
import re
import unicodedata
import zipfile
import zlib
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from isogloss import limits
from isogloss.errors import InputError
from isogloss.files import Source
from isogloss.tables import read_text, suffix
from isogloss.tables.decoding import Stream

_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding=["']((?!utf-?16)[\w-]+)""", re.I)

Point = tuple[float, float]
Line = list[Point]


def is_kml(source: Source) -> bool:
    return suffix(source.name) in (".kml", ".kmz", ".xml")


def read_kml(
    source: Source, encoding: str | None = None
) -> tuple[list[str], list[Point], list[list[Line]], list[Line]]:
    """The names and points of the placemarks that have a point, the polygons, and the lines."""
    root = _parse(source, encoding)
    names, points = [], []
    for mark in root.iterfind(".//{*}Placemark"):
        for point in _lines(mark, ".//{*}Point", source)[:1]:
            names.append(unicodedata.normalize("NFC", mark.findtext("{*}name", "").strip()))
            points.append(point[0])
    polygons = [
        [ring for ring in rings if len(ring) > 2]
        for polygon in root.iterfind(".//{*}Polygon")
        if (rings := _lines(polygon, "{*}outerBoundaryIs/{*}LinearRing", source))
        and len(rings[0]) > 2
        and (rings := rings + _lines(polygon, "{*}innerBoundaryIs/{*}LinearRing", source))
    ]
    return names, points, polygons, _lines(root, ".//{*}LineString", source)


def _declared(source: Source) -> str | None:
    with Stream(source) as stream:
        found = _DECLARATION.match(stream.start)
    return found[1].decode() if found else None


def _parse(source: Source, encoding: str | None) -> Element:
    try:
        if suffix(source.name) != ".kmz":
            text = read_text(source, encoding or _declared(source), limits.KML_BYTES)
            return ElementTree.fromstring(text.lstrip())
        with zipfile.ZipFile(source.path) as archive:
            part = next(p for p in archive.infolist() if suffix(p.filename) == ".kml")
            where = f"bytes in {source.name} once unpacked"
            limits.check(part.file_size, limits.KML_BYTES, where, "Simplify the outline.")
            return ElementTree.fromstring(archive.read(part))
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError("invalid_kml", f"{source.name} is not valid KML: {error}.") from error
    except (zipfile.BadZipFile, zlib.error, StopIteration, RuntimeError) as error:
        raise InputError("invalid_kml", f"{source.name} is not a zipped KML file.") from error


def _lines(parent: Element, path: str, source: Source) -> list[Line]:
    texts = [found.text or "" for found in parent.iterfind(path + "/{*}coordinates")]
    lines = [[_point(p, source) for p in re.sub(r",\s+", ",", text).split()] for text in texts]
    return [line for line in lines if line]


def _point(text: str, source: Source) -> Point:
    try:
        longitude, latitude = map(float, text.split(",")[:2])
    except ValueError:
        longitude = latitude = math.nan
    if not (abs(longitude) <= 360 and abs(latitude) <= 90):
        raise InputError(
            "invalid_kml", f"{text[:40]!r} in {source.name} is not `longitude,latitude` in degrees."
        )
    return longitude, latitude
