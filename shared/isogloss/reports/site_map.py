"""Draws a map's geometry on Matplotlib's axes, as the explorer draws it in a browser."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from isogloss.cartography import colours
from isogloss.cartography.labels import LONGEST
from isogloss.reports.drawing import name_marks
from isogloss.reports.wording import short
from isogloss.schemas.maps import Badge, Geometry, Map, MapSymbol, Stroke

_PIXEL = 0.6
"""The points that one of the browser's pixels becomes in print."""
_SEA, _LAND, _COAST = "#e3eef7", "#f0efea", "#6f7c89"
_HALO = [withStroke(linewidth=1.5, foreground="#ffffffd9")]


def path_of(runs: Sequence[Sequence[float]], *, closed: bool = False) -> Path:
    """Rings or lines as one path."""
    points = np.array([value for run in runs for value in run]).reshape(-1, 2)
    ends = np.cumsum([len(run) // 2 for run in runs], dtype=int)
    codes = np.full(len(points), Path.LINETO)
    codes[ends[:-1]] = codes[:1] = Path.MOVETO
    if closed:
        codes[ends - 1] = Path.CLOSEPOLY
    return Path(points, codes)


def line_style(stroke: Stroke) -> dict[str, Any]:
    dashes = [length / stroke.width for length in stroke.dashes]
    return {
        "color": stroke.colour,
        "lw": stroke.width * _PIXEL,
        "ls": (0, dashes) if dashes else "-",
    }


def symbol_style(symbol: MapSymbol, size: float) -> dict[str, Any]:
    """The keywords of `plot` that draw a symbol about `size` points across."""
    ring = np.reshape(symbol.outline, (-1, 2)) * [1, -1]
    return {
        "marker": Path(np.vstack([ring, ring[:1]]), closed=True),
        "ms": size * np.abs(ring).max(),
        "mfc": colours.INK if symbol.solid else "white",
        "mec": colours.INK,
        "mew": 0.35,
    }


class SiteMap:
    """The ground on some axes that are `inches` wide, for a map to be painted on."""

    def __init__(
        self, axes: Axes, geometry: Geometry, inches: float, window: str | None = None
    ) -> None:
        self._axes, self._geometry = axes, geometry
        size = np.array([geometry.width, geometry.height])
        *middle, zoom = map(float, window.split(",")) if window else (*size / 2, 1)
        size /= np.clip(zoom, 1, 1000)
        self._low, self._high = middle - size / 2, middle + size / 2
        self._scale = inches * 72 / _PIXEL / size[0]
        self._spots = {site: spot for site, spot in enumerate(geometry.spots) if spot}
        axes.set(xlim=(self._low[0], self._high[0]), ylim=(self._high[1], self._low[1]))
        axes.set_aspect("equal")
        axes.set_axis_off()
        if geometry.basis in ("land", "world"):
            (west, north), (east, south) = self._low, self._high
            sea = path_of([[west, north, east, north, east, south, west, south, west, north]])
            self._add(sea, fc=_SEA, ec=_COAST, lw=0.4, zorder=0)
        land, world = path_of(geometry.land, closed=True), geometry.basis == "world"
        self._add(land, fc=_LAND, ec=_COAST, lw=0.2 * world, zorder=0.5)
        if not world:
            self._add(land, fill=False, ec=_COAST, lw=0.45, zorder=2.2)
        self._add(path_of(geometry.borders), fill=False, ec="#5b6773", lw=0.45, zorder=2.2)
        if geometry.kilometres:
            self._scale_bar(geometry.kilometres, size[0])

    def _add(self, path: Path, **style: Any) -> None:
        if len(path):
            self._axes.add_artist(PathPatch(path, joinstyle="round", **style))

    def _scale_bar(self, kilometres: float, width: float) -> None:
        most = kilometres * width / 5
        length = max(
            n for step in (1, 2, 5) if (n := step * 10 ** np.floor(np.log10(most))) <= most
        )
        x, y, tick = self._low[0] + width / 30, self._high[1] - width / 40, 4 / self._scale
        end = x + length / kilometres
        bar = path_of([[x, y - tick, x, y, end, y, end, y - tick]])
        self._add(bar, fill=False, ec=colours.INK, lw=0.7, zorder=5)
        self._axes.text((x + end) / 2, y - tick, f"{length:,g} km", ha="center", size=7, zorder=5)

    def outline(self) -> Path:
        """All the cells as one shape."""
        return path_of([ring for spot in self._spots.values() for ring in spot.cell], closed=True)

    def paint(self, shown: Map, *, tips: bool) -> None:
        """Fill the cells, and draw the lines, the symbols and the badges.

        With `tips`, a browser names the cell under the pointer.
        """
        if shown.show != "beams":
            self._cells(shown, tips)
        for stroke in shown.strokes:
            cap = "butt" if stroke.dashes else "round"
            style = line_style(stroke) | {"capstyle": cap, "zorder": 2.5}
            self._add(path_of(stroke.lines), fill=False, **style)
        size = float(np.clip(0.3 * self._geometry.spacing * self._scale, 1.8, 3.2)) * 2 * _PIXEL
        for number, symbol in enumerate(shown.symbols):
            rows = ((site, own) for site in self._spots if number in (own := shown.marks[site]))
            shifts = {site: own.index(number) - (len(own) - 1) / 2 for site, own in rows}
            across = np.array(list(shifts.values())) * 1.15 * size / _PIXEL / self._scale
            self.dots(list(shifts), across, **symbol_style(symbol, size))
        if shown.show == "beams":
            self.dots(list(self._spots), ms=size / 2)
        for badge in shown.badges:
            self._badge(badge)

    def _cells(self, shown: Map, tips: bool) -> None:
        """Cells of one colour that need no tips are one shape, which is quicker to draw."""
        shapes = defaultdict[tuple[str, str], list[list[float]]](list)
        for site, spot in self._spots.items():
            tip = f"{self._geometry.sites[site]}: {shown.texts[site]}" * tips
            shapes[shown.colours[site], tip] += spot.cell
        fills, texts = zip(*shapes, strict=True)
        paths = [path_of(rings, closed=True) for rings in shapes.values()]
        edge = colours.INK if self._geometry.basis == "world" else "#1f293324"
        cells = PathCollection(paths, facecolors=fills, edgecolors=edge, lw=0.3)
        self._axes.add_collection(cells, autolim=False)
        if tips:
            name_marks(cells, texts)

    def dots(self, sites: Sequence[int], across: ArrayLike = 0, **style: Any) -> None:
        """Mark sites. The keywords are those of `plot`."""
        x, y = ([getattr(self._spots[site], axis) for site in sites] for axis in "xy")
        usual: dict[str, Any] = {
            "marker": "o",
            "ms": 1.8,
            "mew": 0,
            "color": colours.INK,
            "zorder": 3,
        }
        self._axes.plot(np.add(x, across), y, ls="", scalex=False, scaley=False, **usual | style)

    def _at(self, badge: Badge) -> tuple[float, float]:
        """Where cells are roomy, an area's number stands below its site, and its name above."""
        spot, roomy = self._spots[badge.site], self._geometry.spacing * self._scale > 40
        return spot.x, spot.y + 14 * (roomy and badge.kind == "area") / self._scale

    def _badge(self, badge: Badge) -> None:
        (x, y), area = self._at(badge), badge.kind == "area"
        if not area:
            self.dots([badge.site], ms=5, mfc="white", mew=1.2, zorder=5)
        shape = "circle,pad=0.22" if area else "round,pad=0.25"
        self._axes.text(
            *(x, y - (not area) * 16 / self._scale, short(badge.text, LONGEST)),
            bbox={"boxstyle": shape, "fc": "white", "ec": colours.INK, "lw": 0.5},
            ha="center",
            va="center",
            size=8,
            weight="bold",
            zorder=6,
            clip_on=True,
        )

    def names(self, badges: Sequence[Badge] = (), marks: Sequence[Sequence[int]] = ()) -> None:
        """Name the sites that there is room for, clear of the badges and of the frame."""
        taken = [
            (*self._at(b), 4 * len(b.text) + 8, -8 if b.kind == "area" else -22) for b in badges
        ]
        named = []
        for site, spot in self._spots.items():
            name = short(self._geometry.sites[site], LONGEST)
            half, y = (
                3 * len(name) / self._scale,
                spot.y - max(6 / self._scale, self._geometry.radius + 3 / self._scale),
            )
            if (
                spot.named_from <= self._scale
                and self._low[0] + half < spot.x < self._high[0] - half
                and self._low[1] + 16 / self._scale < spot.y < self._high[1]
                and not any(
                    abs(spot.x - across) < half + room / self._scale
                    and above < (spot.y - down) * self._scale < 28
                    for across, down, room, above in taken
                )
            ):
                named.append(site)
                style: dict[str, Any] = {"size": 10.5 * _PIXEL, "path_effects": _HALO}
                self._axes.text(spot.x, y, name, ha="center", zorder=4, in_layout=False, **style)
        if self._geometry.basis != "world":
            self.dots([site for site in named if not (marks and marks[site])])
