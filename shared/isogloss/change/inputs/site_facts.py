"""What is known about each site: its place, its group and its covariates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import orjson

from isogloss.arrays import Floats
from isogloss.change.inputs.recordings import Recordings
from isogloss.errors import InputError, listed
from isogloss.files import FileLike, as_source
from isogloss.phonetics import read_coordinates
from isogloss.phonetics.wordlists.doubts import coordinate_doubts, summed_up
from isogloss.phonetics.wordlists.geography import LATITUDES, LONGITUDES, UNKNOWN, Line
from isogloss.phonetics.wordlists.kml import is_kml
from isogloss.phonetics.wordlists.names import SITE_COLUMNS
from isogloss.schemas.changes.studies import ChangeOptions
from isogloss.schemas.phonetics.wordlists import CoordinateOptions
from isogloss.tables import Columns, Labels, fold, open_table, parse_number

Categories = list[str | None]


@dataclass(frozen=True)
class SiteFacts:
    """A value for each site of a study: NaN or None where it is unknown."""

    points: Floats
    groups: Categories
    covariates: dict[str, Floats | Categories]
    outline: list[list[Line]]
    notes: list[str]

    def digest(self) -> bytes:
        facts = [self.points.tolist(), self.groups, self.covariates]
        return orjson.dumps(facts, option=orjson.OPT_SERIALIZE_NUMPY)


def read_site_facts(
    recordings: Recordings,
    options: ChangeOptions,
    table: FileLike | None,
    coordinates: FileLike | None,
    reading: CoordinateOptions,
) -> SiteFacts:
    """Read a `table` of sites and a file of `coordinates`. Either can stand in for the other."""
    table, coordinates = (None if f is None else as_source(f) for f in (table, coordinates))
    if table is None or is_kml(table):
        table, coordinates = coordinates, coordinates or table
    columns, notes = None, list[str]()
    if table is not None and not is_kml(table):
        columns, placed = _read(table, recordings.sites, options, reading, notes)
        coordinates = coordinates or (table if placed else None)
    elif wanted := [*filter(None, [options.group]), *options.contrast, *options.covariate]:
        raise InputError("no_site_table", f"{wanted[0]!r} needs a table of sites: give `sites`.")

    own = recordings.wordlist.points
    points = np.where(np.isnan(own[recordings.newer]), own[recordings.older], own[recordings.newer])
    geography = recordings.wordlist.geography
    if coordinates is not None:
        geography = read_coordinates(coordinates, reading, recordings.sites)
    for names in (_other_spellings(recordings.sites, options), recordings.sites):
        found = geography.locate(names)
        points = np.where(np.isnan(found), points, found)
    unplaced = [site for site, x in zip(recordings.sites, points[:, 0], strict=True) if np.isnan(x)]
    notes += summed_up(coordinate_doubts(recordings.sites, points, geography))
    if len(unplaced) == len(points) and geography.names:
        notes.append(
            f"No site has coordinates, because the names do not match: the word list has "
            f"{listed(unplaced, 3)}, and the coordinates have {listed(geography.names, 3)}. Spell "
            "them alike, or join two spellings with `pair`."
        )
    elif len(unplaced) == len(points):
        notes.append(
            "No site has coordinates, which maps and horizontal change need: give `sites`."
        )
    elif unplaced:
        notes.append(f"Sites without coordinates are in no map or smooth: {listed(unplaced)}.")
    if columns is None:
        return SiteFacts(points, [None] * len(points), {}, geography.outline, notes)
    covariates = {name: _covariate(columns, name) for name in options.covariate}
    groups = _categories(columns[options.group or "group"])
    return SiteFacts(points, groups, covariates, geography.outline, notes)


def _other_spellings(sites: Sequence[str], options: ChangeOptions) -> list[str]:
    other = {fold(right): wrong for wrong, right in options.pair.items()}
    return [other.get(fold(site), site) for site in sites]


def _read(
    file: FileLike,
    sites: Sequence[str],
    options: ChangeOptions,
    reading: CoordinateOptions,
    notes: list[str],
) -> tuple[Columns, bool]:
    """The wanted columns with a cell for each site, and whether the table has coordinates."""
    group = options.group or "group"
    expected = [*SITE_COLUMNS, *LATITUDES, *LONGITUDES, group, *options.covariate]
    with open_table(file, reading, expect=expected, comments=True) as table:
        names = {name: table.require(name, option="`covariate`") for name in options.covariate}
        if options.group or options.contrast or table.find(group):
            names[group] = table.require(group, option="`group`")
        placed = bool(reading.latitude or table.find(*LATITUDES))
        candidates = [table.require(reading.site)] if reading.site else table.columns
        rows = list(table)
    header, keys = table.columns, [fold(site) for site in sites]
    right = {fold(wrong): fold(name) for wrong, name in options.pair.items()}
    labels = [
        [right.get(key := fold(row[place]), key) for _, row in rows]
        for place in map(header.index, candidates)
    ]
    best = max(labels, key=lambda column: len(set(keys).intersection(column)))
    by_site: dict[str, tuple[int, list[str]]] = {}
    for key, (number, row) in zip(best, rows, strict=True):
        cells = [row[header.index(column)] for column in names.values()]
        first, before = by_site.setdefault(key, (number, cells))
        if before != cells and key in keys:
            raise InputError(
                "repeated_site",
                f"Rows {first} and {number} of {table.name} disagree about "
                f"{sites[keys.index(key)]!r}. Keep one row for each site.",
            )
    if absent := [site for site, key in zip(sites, keys, strict=True) if key not in by_site]:
        notes.append(f"{table.name} has no row for {listed(absent)}.")
    found = [by_site.get(key, (0, [""] * len(names))) for key in keys]
    known = {group: [""] * len(sites)} | {
        name: ["" if row[place].lower() in UNKNOWN else row[place] for _, row in found]
        for place, name in enumerate(names)
    }
    numbers = [number for number, _ in found]
    return Columns(table.name, numbers, known, reading.decimal, table.delimiter), placed


def _categories(cells: Sequence[str]) -> Categories:
    labels = Labels()
    codes, names = labels.codes(cells), labels.names
    return [names[code] if code >= 0 else None for code in codes]


def _covariate(columns: Columns, name: str) -> Floats | Categories:
    """Numbers if most cells are, so that a slip in one is an error and not a category."""
    cells = [cell for cell in columns[name] if cell]
    if 2 * sum(parse_number(cell) is not None for cell in cells) > len(cells):
        return columns.numbers(name)
    return _categories(columns[name])
