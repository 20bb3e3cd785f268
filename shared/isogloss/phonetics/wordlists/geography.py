"""Where sites are, and the outline of their area."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from isogloss import limits
from isogloss.earth import EARTH_RADIUS_KM
from isogloss.errors import InputError
from isogloss.files import FileLike, as_source
from isogloss.phonetics.wordlists.kml import is_kml, read_kml
from isogloss.phonetics.wordlists.names import SITE_COLUMNS, told_apart
from isogloss.schemas.phonetics.wordlists import CoordinateOptions
from isogloss.tables import Columns, fold, open_table

Points = NDArray[np.float64]
Line = list[tuple[float, float]]

UNKNOWN = ("na", "n/a", "nan", "-", "?")
"""What a table of sites has in place of a value."""
LATITUDES = ("latitude", "lat", "y")
LONGITUDES = ("longitude", "lon", "long", "lng", "x")

_PART = r"(\d+(?:[.,]\d+)?)\s*"
_DEGREES = re.compile(
    rf"(-?){_PART}(?:[°º]\s*(?:{_PART}['′’]\s*(?:{_PART}(?:[\"″”]|'')\s*)?)?)?([NSEW]?)"
)


@dataclass(frozen=True)
class Geography:
    """Named points, as longitude and latitude in degrees."""

    names: list[str] = field(default_factory=list)
    points: Points = field(default_factory=lambda: np.empty((0, 2)))
    outline: list[list[Line]] = field(default_factory=list)
    """Polygons, each an outer ring and then its holes."""
    borders: list[Line] = field(default_factory=list)

    def locate(self, sites: Sequence[str]) -> Points:
        """The point of each site, whatever its case and spaces, or NaN."""
        rows = {fold(name): row for row, name in enumerate(self.names)}
        padded = np.vstack([self.points, [np.nan, np.nan]])
        return padded[[rows.get(fold(site), -1) for site in sites]]


def kilometres(points: Points) -> NDArray[np.float64]:
    """The great-circle distance between each two points."""
    longitude, latitude = np.radians(points).T
    axes = np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude)
    chords = np.sqrt(sum(np.square(axis - axis[:, None]) for axis in (*axes, np.sin(latitude))))
    distances: NDArray[np.float64] = 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(chords / 2, 1))
    return distances


def read_coordinates(
    file: FileLike, options: CoordinateOptions | None = None, sites: Sequence[str] = ()
) -> Geography:
    """Read KML, KMZ, or a table of names with latitudes and longitudes.

    The names of `sites` show which of a table's columns to match them with.
    """
    source, options = as_source(file), options or CoordinateOptions()
    if is_kml(source):
        names, points, outline, borders = read_kml(source, options.encoding)
        return placed(names, np.array(points).reshape(-1, 2), source.name, outline, borders)
    axes = [
        (options.longitude,) if options.longitude else LONGITUDES,
        (options.latitude,) if options.latitude else LATITUDES,
    ]
    with open_table(source, options, expect=[*axes[0], *axes[1]], comments=True) as table:
        longitude = table.require(*axes[0], option="`coordinate_reading.longitude`")
        latitude = table.require(*axes[1], option="`coordinate_reading.latitude`")
        others = [c for c in table.columns if c not in (longitude, latitude)]
        usual = table.find(*SITE_COLUMNS, "name")
        if options.site or not others:
            others = [table.require(options.site or "site", option="`coordinate_reading.site`")]
        rows = []
        for row in table:
            rows.append(row)
            limits.check(len(rows), 200 * limits.SITES, f"rows in {source.name}", "Keep the sites.")
        cells = {name: [row[i] for _, row in rows] for i, name in enumerate(table.columns)}
        columns = Columns(table.name, [n for n, _ in rows], cells, options.decimal, table.delimiter)
    wanted = set(map(fold, sites))
    site = max(others, key=lambda c: (len(wanted.intersection(map(fold, cells[c]))), c == usual))
    return placed(cells[site], degrees(columns, longitude, latitude), source.name)


def degrees(columns: Columns, longitude: str, latitude: str) -> Points:
    """Two columns as points, from decimal degrees or such as 52°22′N. An empty cell is NaN."""
    cells = {name: list(map(_decimal, columns[name])) for name in (longitude, latitude)}
    plain = Columns(columns.file, columns.rows, cells, ".")
    return np.column_stack([plain.numbers(longitude), plain.numbers(latitude)])


def _decimal(cell: str) -> str:
    """No coordinate has a thousands mark, so a comma is always a decimal one."""
    if not (found := _DEGREES.fullmatch(cell.replace("−", "-"))):
        return "" if cell.lower() in UNKNOWN else cell
    parts = [float((part or "0").replace(",", ".")) for part in found.groups()[1:4]]
    sign = -1 if found[1] or found[5] in ("S", "W") else 1
    return repr(sign * (parts[0] + parts[1] / 60 + parts[2] / 3600))


def placed(
    names: Sequence[str],
    points: Points,
    file: str,
    outline: Sequence[list[Line]] = (),
    borders: Sequence[Line] = (),
) -> Geography:
    """Check named points. A name at a second point gets `(2)`, as it does in a word list."""
    distinct: dict[tuple[str, float, float], str] = {}
    for name, (longitude, latitude) in zip(names, points.tolist(), strict=True):
        if abs(longitude) > 360 or abs(latitude) > 90:
            raise InputError(
                "invalid_coordinates",
                f"{name[:40]!r} in {file} is at longitude {longitude:g}, latitude {latitude:g}. "
                "Give degrees, not grid coordinates, and check that the two are not swapped.",
            )
        if name and np.isfinite(longitude + latitude):
            distinct.setdefault((fold(name), longitude, latitude), name)
    found = np.array([key[1:] for key in distinct], dtype=np.float64).reshape(-1, 2)
    return Geography(told_apart(list(distinct.values()))[0], found, list(outline), list(borders))
