"""Countries shaded by an amount, in the Equal Earth projection.

`world.json` has Natural Earth's 1:110m outlines (public domain): for each country, rings of
longitudes and latitudes in turn, in tenths of a degree.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.figure import Figure as Canvas
from matplotlib.path import Path as Outline
from numpy.typing import NDArray

from isogloss.cartography.projections import EqualEarth
from isogloss.earth import EARTH_RADIUS_KM
from isogloss.reports import palette
from isogloss.reports.drawing import name_marks

SIZE = (7.0, 3.9)
_SMALLEST = 4e-4
"""The projected area under which a country's colour cannot be made out, and it gets a dot."""


class Shaded(NamedTuple):
    """A country with a positive amount."""

    code: str
    name: str
    lon: float
    lat: float
    amount: int


def _project(lon_lat: NDArray[np.float64]) -> NDArray[np.float64]:
    return EqualEarth().project(lon_lat) / EARTH_RADIUS_KM


@cache
def _outlines() -> dict[str, Outline]:
    rings = json.loads(Path(__file__).with_name("world.json").read_bytes())
    return {
        code: Outline.make_compound_path(
            *(Outline(_project(np.reshape(ring, (-1, 2)) / 10), closed=True) for ring in own)
        )
        for code, own in rings.items()
    }


def _is_visible(code: str) -> bool:
    rings = _outlines()[code].to_polygons() if code in _outlines() else []
    areas = [x[:-1] @ y[1:] - x[1:] @ y[:-1] for x, y in map(np.transpose, rings)]
    return bool(np.abs(areas).max(initial=0) / 2 > _SMALLEST)


def draw_world(canvas: Canvas, countries: Sequence[Shaded], label: str) -> None:
    """Shade countries on a logarithmic scale. The rest of the land is grey."""
    amounts = [country.amount for country in countries]
    high = np.floor(np.log10(max(amounts))) + 1
    low = max(np.floor(np.log10(min(amounts))), high - 3)  # lest a stray sentence set the scale
    shades = colormaps[palette.SEQUENTIAL]
    colours = ListedColormap(shades(np.linspace(0.25, 1, 64))).with_extremes(under=shades(0.06))
    scale = ScalarMappable(LogNorm(10**low, 10**high), colours)
    axes = canvas.subplots()
    land = [_outlines()[code] for code in sorted(_outlines().keys() - {c.code for c in countries})]
    axes.add_collection(PathCollection(land, facecolors=palette.FAINT, edgecolors="white", lw=0.25))
    for visible in (True, False):
        if not (own := [c for c in countries if _is_visible(c.code) == visible]):
            continue
        fills = scale.to_rgba(np.array([country.amount for country in own]))
        if visible:
            outlines = [_outlines()[country.code] for country in own]
            marks = PathCollection(outlines, facecolors=fills, edgecolors="white", lw=0.25)
            axes.add_collection(marks)
        else:
            x, y = _project(np.array([(country.lon, country.lat) for country in own])).T
            marks = axes.scatter(x, y, 12, fills, edgecolors=palette.INK, lw=0.4, zorder=3)
        name_marks(marks, [f"{country.name}: {country.amount:,}" for country in own])
    axes.set(xlim=(-2.65, 2.65), ylim=(-1.08, 1.33), aspect="equal")
    axes.set_axis_off()
    bar = canvas.colorbar(
        scale,
        ax=axes,
        label=label,
        location="bottom",
        shrink=0.5,
        aspect=32,
        pad=0.01,
        extend="min" if min(amounts) < 10**low else "neither",
    )
    bar.ax.spines[:].set_visible(False)
