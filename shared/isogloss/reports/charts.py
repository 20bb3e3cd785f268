"""Charts that several reports draw."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from isogloss.reports import palette
from isogloss.reports.wording import short, shown

_MOST_WRITTEN = 20
"""With more rows or columns than this, a heat map's numbers no longer fit its cells."""


def rows_size(rows: int, row_inches: float = 0.24) -> tuple[float, float]:
    """The size of a figure that has a labelled row for each of some things."""
    return 7.0, min(0.9 + row_inches * max(rows, 2), 100.0)


def label_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Name the rows at y = 0, 1 and so on, from the top down."""
    axes.set_yticks(range(len(labels)), [short(label) for label in labels])
    axes.set_ylim(max(len(labels), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def bars(
    axes: Axes,
    labels: Sequence[str],
    values: Sequence[float | None],
    *,
    number_format: str = ".2f",
    colour: str | Sequence[str] = palette.BLUE,
) -> None:
    """A bar from zero for each label, with its value at its end."""
    drawn = axes.barh(range(len(labels)), [value or 0 for value in values], 0.68, color=colour)
    axes.bar_label(drawn, [shown(value, number_format) for value in values], padding=3, size=8)
    axes.margins(x=0.1)
    label_rows(axes, labels)


def heat_map(
    axes: Axes,
    rows: Sequence[str],
    columns: Sequence[str],
    values: ArrayLike,
    *,
    label: str,
    number_format: str = ".2f",
    signed: bool = False,
) -> None:
    """A grid of colours with a scale called `label`. None and NaN are grey, and zero is white."""
    grid = np.ma.masked_invalid(np.array(values, dtype=float))
    reach = float(np.abs(grid.filled(0)).max()) or 1.0
    colours = palette.DIVERGING if signed else "Blues"
    mesh = axes.pcolormesh(
        grid, cmap=colours, vmin=-reach if signed else 0, vmax=reach, edgecolor="white", lw=0.5
    )
    longest = max(len(rows), len(columns))
    size = float(np.clip(260 / longest, 3, 9))
    tops = [short(column, 20) for column in columns]
    slanted: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    crowded = max(map(len, tops)) * len(tops) > 44
    axes.set_xticks(np.arange(len(tops)) + 0.5, tops, size=size, **(slanted if crowded else {}))
    axes.set_yticks(np.arange(len(rows)) + 0.5, [short(row, 20) for row in rows], size=size)
    axes.set(facecolor=palette.FAINT, ylim=(len(rows), 0))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if longest <= _MOST_WRITTEN:
        fills = mesh.to_rgba(grid)
        for row, column in np.argwhere(grid.filled(0) != 0):
            text = shown(grid[row, column], number_format).replace("0.", ".", longest > 10)
            ink = palette.ink_on(fills[row, column])
            place = {"ha": "center", "va": "center", "size": min(9, 120 / longest)}
            axes.text(column + 0.5, row + 0.5, text, place, color=ink, in_layout=False)
    colour_scale(axes, mesh, label, "{x:.0%}" if number_format.endswith("%") else None)


def colour_scale(
    axes: Axes | Sequence[Axes], colours: ScalarMappable, label: str, ticks: str | None = None
) -> None:
    """A colour bar beside one or more axes. `ticks` is a format such as `{x:.0%}`."""
    canvas = (axes if isinstance(axes, Axes) else axes[0]).figure
    bar = canvas.colorbar(colours, ax=axes, label=label, shrink=0.7, aspect=28, format=ticks)
    bar.ax.spines[:].set_visible(False)


def legend(canvas: Canvas, entries: Mapping[str, Artist | str]) -> None:
    """A legend under the whole figure, of labels with their artists or their colours."""
    labels = [short(label, 40) for label in entries]
    handles = [Patch(color=key) if isinstance(key, str) else key for key in entries.values()]
    room = int(canvas.get_figwidth() * 13 // (max(map(len, labels), default=0) + 8))
    canvas.legend(handles, labels, loc="outside lower center", ncols=max(room, 1))
