"""Figures of a dendrogram and of an MDS layout, for a few items or for thousands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D

from isogloss.arrays import Floats
from isogloss.reports import charts, palette
from isogloss.reports.content import Figure, Table
from isogloss.reports.drawing import name_marks
from isogloss.reports.wording import short
from isogloss.schemas.clustering import Dendrogram, Layout

_NAMED_LEAVES = 80
_NAMED_POINTS = 30


def dendrogram_figure(
    tree: Dendrogram, colours: Sequence[str] = (), groups: Sequence[str] = ()
) -> Figure:
    """`colours` and `groups` have an item for each label. Groups are named if labels are many."""
    count, named = len(tree.labels), len(tree.labels) <= _NAMED_LEAVES

    def draw(canvas: Canvas) -> None:
        axes = canvas.subplots()
        rows = np.argsort(tree.order).astype(float).tolist()
        heights, tints = [0.0] * count, list(colours) or [palette.INK] * count
        branches, joins = [], []
        for merge in tree.merges:
            a, b, x = merge.left, merge.right, merge.height
            branches.append(
                [(heights[a], rows[a]), (x, rows[a]), (x, rows[b]), (heights[b], rows[b])]
            )
            joins += [(a, x), (b, x)]
            rows.append((rows[a] + rows[b]) / 2)
            heights.append(x)
            tints.append(tints[a] if tints[a] == tints[b] else palette.MUTED)
        axes.add_collection(
            LineCollection(branches, colors=tints[count:], lw=1.1 if named else 0.6)
        )
        top = max(heights) or 1
        axes.set(xlim=(0, top * 1.06), xlabel=f"Height of the merge ({tree.linkage} linkage)")
        if named:
            charts.label_rows(axes, [tree.labels[leaf] for leaf in tree.order])
            axes.tick_params(axis="y", labelsize=9 if count <= 30 else 7)
        else:
            _name_groups(axes, tree, groups)
        axes.grid(visible=False)
        # Support is written where it fits before the next merge, from the top of the tree down.
        written: list[tuple[float, float]] = []
        for node, parent in sorted(joins, key=lambda join: -heights[join[0]]):
            if node < count or (support := tree.merges[node - count].support) is None:
                continue
            x, y = heights[node], rows[node]
            roomy = parent - x > 0.035 * top and tree.merges[node - count].size >= count / 40
            if roomy and all(
                abs(x - u) > 0.05 * top or abs(y - v) > count / 70 for u, v in written
            ):
                written.append((x, y))
                place: dict[str, Any] = {"textcoords": "offset points", "size": 7, "va": "bottom"}
                axes.annotate(f"{100 * support:.0f}", (x, y), (2, 1), **place)

    caption = "The farther left two branches join, the more alike they are."
    if tree.merges[0].support is not None:
        caption += " A number is the percentage of resampled trees that have exactly that branch."
        caption += (
            " A large branch gets a low one even if only a few of its leaves change sides."
            * (count > 30)
        )
    if not named:
        caption += " The figure's numbers name every leaf."
    nodes = [*tree.labels, *(f"merge {k}" for k in range(1, count))]
    numbers = Table(
        ["merge", "left", "right", "height", "size", "support"],
        lambda: (
            (k, nodes[m.left], nodes[m.right], m.height, m.size, m.support)
            for k, m in enumerate(tree.merges, 1)
        ),
    )
    size = charts.rows_size(count, 0.24 if count <= 30 else 0.125) if named else (7.0, 7.5)
    return Figure("dendrogram", "Dendrogram", caption, draw, numbers, size)


def _name_groups(axes: Axes, tree: Dendrogram, groups: Sequence[str]) -> None:
    """Name each run of leaves at its middle, where that is clear of the last name."""
    rows: dict[str, list[int]] = {}
    for row, leaf in enumerate(tree.order if groups else ()):
        rows.setdefault(groups[leaf], []).append(row)
    ticks: dict[float, str] = {}
    for group, own in rows.items():
        if (middle := float(np.mean(own))) - max(ticks, default=-np.inf) > len(groups) / 50:
            ticks[middle] = short(group)
    axes.set_yticks(list(ticks), list(ticks.values()))
    axes.set_ylim(len(tree.labels) * 1.005, -0.005 * len(tree.labels))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def layout_figure(
    layout: Layout,
    groups: Mapping[str, Sequence[int]] | None = None,
    colour: Callable[[int], str] = palette.colour,
) -> Figure:
    """The first two dimensions. `groups` gives the items of each colour, under its name."""
    points = np.array([[*point, 0][:2] for point in layout.coordinates])
    sets = groups or {"": range(len(points))}

    def draw(canvas: Canvas) -> None:
        axes, size = canvas.subplots(), float(np.clip(8000 / len(points), 6, 36))
        keys = {}
        for k, (name, items) in enumerate(sets.items()):
            style: dict[str, Any] = {
                "color": colour(k),
                "marker": palette.marker(k),
                "linewidths": 0,
            }
            keys[name] = Line2D([], [], ls="", ms=6, color=style["color"], marker=style["marker"])
            dots = axes.scatter(points[list(items), 0], points[list(items), 1], s=size, **style)
            name_marks(dots, [layout.labels[item] for item in items])
        axes.set(xlabel="Dimension 1", ylabel="Dimension 2")
        axes.margins(0.12 if len(points) <= _NAMED_POINTS else 0.04)
        axes.set_aspect("equal", adjustable="datalim")
        if groups:
            charts.legend(canvas, keys)
        if len(points) <= _NAMED_POINTS:
            _name_points(canvas, axes, points, layout.labels)

    caption = "The nearer two points, the more alike. The axes have no meaning of their own."
    if (explained := layout.variance_explained[:2][-1]) is not None:
        caption += f" This plane explains {explained:.0%} of the variance in the distances."
    numbers = Table(
        ["label", *(f"mds_{k + 1}" for k in range(len(layout.variance_explained)))],
        [(label, *point) for label, point in zip(layout.labels, layout.coordinates, strict=True)],
    )
    return Figure("mds-plot", "MDS plot", caption, draw, numbers, (7.0, 5 + len(sets) / 14))


def _name_points(canvas: Canvas, axes: Axes, points: Floats, labels: Sequence[str]) -> None:
    """Put each name in the nearest free place, with a line to its point if that is far."""
    canvas.draw_without_rendering()
    spots = axes.transData.transform(points) * 72 / canvas.dpi
    taken = [(x, y, 3.0) for x, y in spots]
    for point, (x, y), label in zip(points, spots, map(short, labels), strict=True):
        half = 2.4 * len(label) + 1
        choices = [(0, 9), (0, -9), (half + 5, 0), (-half - 5, 0)]
        choices += [
            (side * half, up * 10 * k) for k in range(1, 9) for up in (1, -1) for side in (1, -1)
        ]
        free = (
            (dx, dy)
            for dx, dy in choices
            if all(abs(x + dx - u) > half + w or abs(y + dy - v) >= 8.9 for u, v, w in taken)
        )
        dx, dy = next(free, choices[0])
        taken.append((x + dx, y + dy, half))
        line = {"arrowstyle": "-", "lw": 0.4, "color": palette.MUTED, "shrinkA": 0}
        place: dict[str, Any] = {
            "textcoords": "offset points",
            "ha": "center",
            "va": "center",
            "size": 8,
        }
        axes.annotate(
            label, point, (dx, dy), arrowprops=line if abs(dy) > 10 else None, **place
        ).set_in_layout(False)
