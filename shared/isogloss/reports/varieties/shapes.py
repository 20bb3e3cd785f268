"""Figures and phrases that the reports of varieties share."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from numpy.typing import ArrayLike

from isogloss.reports import charts, palette
from isogloss.reports.content import Figure, Table
from isogloss.reports.wording import listed, short

MOST_IN_A_GRID = 80
"""Past this many varieties a heat map cannot be labelled, and is left out."""

Span = tuple[float, float] | None


def named(varieties: Sequence[str]) -> str:
    """For a title: a few varieties by name, and more by their number."""
    if len(varieties) > 4:
        return f"{len(varieties):,} varieties"
    return listed(map(short, varieties))


def samples_of(words: int) -> str:
    return f"samples of {words:,} words" if words else "whole documents"


def grid(
    name: str,
    title: str,
    caption: str,
    varieties: Sequence[str],
    values: ArrayLike,
    *,
    label: str,
    number_format: str = ".2f",
    signed: bool = False,
    sides: tuple[str, str] = ("", ""),
    blank_under: float = 0,
) -> Figure | None:
    """A heat map of every pair. `sides` say what the rows and the columns are."""
    if len(varieties) > MOST_IN_A_GRID:
        return None
    square = np.array(values, float)
    drawn = np.where(np.abs(square) <= blank_under, 0, square)

    def draw(canvas: Canvas) -> None:
        axes = canvas.subplots()
        style = {"label": label, "number_format": number_format}
        charts.heat_map(axes, varieties, varieties, drawn, signed=signed, **style)
        axes.set(ylabel=sides[0], xlabel=sides[1])
        axes.set_box_aspect(1)

    numbers = Table(
        [sides[0].lower() or "variety", *varieties],
        lambda: (
            [variety, *(None if np.isnan(cell) else cell for cell in row)]
            for variety, row in zip(varieties, square.tolist(), strict=True)
        ),
    )
    height = float(np.clip(1.7 + 0.4 * len(varieties), 2.6, 6.2))
    labels = 0.06 * min(max(map(len, varieties)), 20)
    size = min(height + 1.0 + labels, 7.0), height + (labels if len(varieties) > 3 else 0) / 2
    return Figure(name, title, caption, draw, numbers, size)


def dots(
    axes: Axes, values: Sequence[float | None], spans: Sequence[Span], colours: Sequence[str] = ()
) -> None:
    """A point in each row that has a value, on a line across its span if it has one."""
    for row, (value, span) in enumerate(zip(values, spans, strict=True)):
        colour = colours[row] if colours else palette.BLUE
        if span:
            axes.plot(span, (row, row), color=colour, lw=1.4, alpha=0.55, solid_capstyle="butt")
        if value is not None:
            axes.plot(value, row, "o", color=colour, markersize=5, clip_on=False)
    axes.grid(axis="y", linestyle=":")
