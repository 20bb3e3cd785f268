"""Maps of sites, as both the explorer and print draw them."""

from typing import Annotated, Literal

from pydantic import Field

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.refusals import shaped

Basis = Literal["land", "outline", "world", "layout"]
MapFormat = Literal["svg", "pdf", "png", "csv", "xlsx", "geojson"]
"""`csv` and `xlsx` hold the map's numbers."""
Runs = list[list[float]]
"""Rings or lines, each as x and y in turn."""

_NUMBER = r"[0-9]{1,5}(\.[0-9]{1,9})?"
_WINDOW = rf"^-?{_NUMBER},-?{_NUMBER},{_NUMBER}$"


class Framing(Options):
    """How a map is saved."""

    window: Annotated[str, Field(pattern=shaped(_WINDOW, "x,y,zoom, as in 500,400,2"))] | None = (
        None
    )
    """The part to draw, as the x and y of its middle and a zoom, such as `500,400,2`. The map's
    longer side is 1,000."""
    names: bool = True
    """Whether to name as many sites as there is room for."""


class Spot(Schema):
    """A site on the map."""

    x: float
    y: float
    named_from: float
    """The scale, in pixels per map unit, from which its name overlaps no other."""
    cell: Runs


class Geometry(Schema):
    """The ground of a map. Its units run right and down, and its longer side is 1,000."""

    basis: Basis
    """Cells on the base map, cells in the user's outline, discs on a map of the world, or cells in
    a layout by MDS."""
    width: float
    height: float
    kilometres: float | None
    """The length of a unit, where it has one."""
    radius: float
    """The radius of the cells if they are discs, and otherwise 0. Names are drawn above it."""
    spacing: float
    """The median distance from a site to the nearest."""
    land: Runs
    borders: Runs
    sites: list[str]
    spots: list[Spot | None]
    """The position of each site, or null if it is not on the map."""


class MapSymbol(Schema):
    """A mark that says what a colour says."""

    outline: list[float]
    """A ring about the origin, with a radius near 1."""
    solid: bool


class LegendKey(Schema):
    """A colour in a legend."""

    label: str
    colour: str
    symbol: int | None = None
    """An index into the map's `symbols`."""


class ColourScale(Schema):
    """Colours that run evenly from `low` to `high`."""

    label: str
    colours: list[str]
    low: float
    high: float
    ticks: list[tuple[float, str]]
    """Positions from 0 to 1, with their text."""


class Stroke(Schema):
    """Lines that are drawn alike."""

    kind: Literal["isogloss", "bundle", "border", "difference", "beam"]
    label: str | None
    """For the legend."""
    colour: str
    width: float
    """In pixels."""
    dashes: list[float] = []
    lines: Runs


class Badge(Schema):
    """Text at a site, such as an area's number or the name of a chosen site."""

    site: int
    text: str
    kind: Literal["area", "site"]


class Map(Schema):
    """What one map shows. Lists by site are in the order of the geometry's `sites`."""

    show: str
    title: str
    caption: str
    """How to read it."""
    colours: list[str]
    texts: list[str]
    """What each site's colour means, in words."""
    marks: list[list[int]] = []
    """Each site's symbols, which stand side by side, as places in `symbols`. It may be empty."""
    symbols: list[MapSymbol] = []
    keys: list[LegendKey] = []
    scale: ColourScale | None = None
    strokes: list[Stroke] = []
    badges: list[Badge] = []
    columns: list[str]
    rows: list[list[str | int | float | None]]
    """Its numbers: a row for each site or, on a map of lines, for each pair."""
