"""The explorer's maps as figures, with their legends."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle

from isogloss.cartography import colours
from isogloss.reports.content import Figure, Table
from isogloss.reports.site_map import SiteMap, line_style, symbol_style
from isogloss.reports.wording import short
from isogloss.schemas.maps import ColourScale, Framing, Geometry, Map

_WIDTH, _TALLEST, _MARGIN = 7.0, 7.0, 0.06
_TITLE, _SCALE, _ROW = 0.3, 0.55, 0.19
"""The heights of a title, a colour scale and a row of the legend, in inches."""


def map_figure(
    name: str,
    geometry: Geometry,
    shown: Map,
    framing: Framing | None = None,
    *,
    titled: bool = False,
) -> Figure:
    """One map. A report writes its title above it, so the picture has one only if `titled`."""
    titles = (
        [shown.title + ", with sites placed by MDS" * (geometry.basis == "layout")]
        if titled
        else []
    )
    draw, size = panels(geometry, [shown], titles, framing or Framing())
    return Figure(name, shown.title, shown.caption, draw, Table(shown.columns, shown.rows), size)


def panels(
    geometry: Geometry, maps: Sequence[Map], titles: Sequence[str], framing: Framing
) -> tuple[Any, tuple[float, float]]:
    """What draws maps side by side over the legend of the first, and the size that it needs."""
    keys, scale = _keys(maps[0]), maps[0].scale
    across = max(1, int(_WIDTH * 15 // (max((len(label) for label, _ in keys), default=0) + 9)))
    rows = -(-len(keys) // across)
    below = _SCALE * bool(scale) + (_ROW * rows + 0.12) * bool(rows) + _MARGIN
    slot = (_WIDTH - _MARGIN) / len(maps)
    width = min(slot - _MARGIN, _TALLEST * geometry.width / geometry.height)
    height = width * geometry.height / geometry.width
    whole = below + height + (_TITLE if titles else _MARGIN)

    def draw(canvas: Canvas) -> None:
        def box(left: float, bottom: float, wide: float, high: float) -> Any:
            return left / _WIDTH, bottom / whole, wide / _WIDTH, high / whole

        canvas.set_layout_engine(None)
        for k, shown in enumerate(maps):
            left = _MARGIN / 2 + slot * k + (slot - width) / 2
            land = SiteMap(
                canvas.add_axes(box(left, below, width, height)), geometry, width, framing.window
            )
            land.paint(shown, tips=len(maps) < 3 and shown.show not in ("neighbours", "bundles"))
            if framing.names:
                land.names(shown.badges, shown.marks)
            if titles:
                x, y, _, _ = box(left + width / 2, whole - _TITLE / 2, 0, 0)
                canvas.text(
                    x, y, short(titles[k], 90 // len(maps)), ha="center", va="center", size=10
                )
        if scale:
            _draw_scale(canvas, scale, box(_WIDTH / 2 - 1.6, below - 0.36, 3.2, 0.11))
        if keys:
            labels, handles = zip(*keys, strict=True)
            columns = -(-len(keys) // rows)
            canvas.legend(handles, labels, loc="lower center", ncols=columns, fontsize=8)

    return draw, (_WIDTH, whole)


def _keys(shown: Map) -> list[tuple[str, Any]]:
    keys: list[tuple[str, Any]] = []
    for key in shown.keys:
        parts: list[Artist] = [Patch(fc=key.colour, ec="#7d8a96", lw=0.3)]
        if key.symbol is not None:
            parts.append(Line2D([], [], ls="", **symbol_style(shown.symbols[key.symbol], 4)))
        keys.append((short(key.label, 56), tuple(parts)))
    lines = (stroke for stroke in shown.strokes if stroke.label)
    return keys + [(short(s.label or "", 56), Line2D([], [], **line_style(s))) for s in lines]


def _draw_scale(canvas: Canvas, scale: ColourScale, box: tuple[float, float, float, float]) -> None:
    left, bottom, width, height = box
    steps = np.linspace(0, 1, 48, endpoint=False)
    for step, colour in zip(
        steps, colours.shaded(steps * 48 / 47, tuple(scale.colours)), strict=True
    ):
        part = Rectangle((left + width * step, bottom), width * (1 - step), height, fc=colour, lw=0)
        canvas.add_artist(part)
    canvas.add_artist(Rectangle((left, bottom), width, height, fill=False, ec="#7d8a96", lw=0.3))
    canvas.text(left + width / 2, bottom + 1.5 * height, scale.label, ha="center", size=8)
    for position, text in scale.ticks:
        canvas.text(
            left + width * position, bottom - height / 3, text, ha="center", va="top", size=7
        )
