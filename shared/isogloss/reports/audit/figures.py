"""Gaps with their intervals, drawn against the tolerance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from isogloss.audit.glossary import is_rate, meaning
from isogloss.audit.wording import metric_name, sureness
from isogloss.reports import charts, palette
from isogloss.reports.audit.tables import mark
from isogloss.reports.content import Figure, Table
from isogloss.reports.wording import quoted, short
from isogloss.schemas.audits.results import AuditResult, Difference, Gap

_SHAPES = {"gap": "D", "inconclusive": "o", "within_tolerance": "s", None: "v"}
_ESTIMATES = {"naive": palette.INK, "weighted": palette.GREEN, "linear": palette.colour(3)}
_BAND, _RANGE = "#e3edf5", "#eeeeee"
_MOST_ROWS, _MOST_CLASSES, _ACROSS = 40, 6, 3


@dataclass(frozen=True)
class _Panel:
    title: str
    labels: list[str]
    gaps: list[Gap]
    is_share: bool
    """Whether it shows rates, in points, and so has the same scale as other such."""


def gap_figures(
    result: AuditResult, gaps: Sequence[Gap], name: str, numbers: Table
) -> Iterator[Figure]:
    """One figure or, for several varieties and classes, one more for each class."""
    ranges = result.method == "sensitivity"
    caption = (
        "Three estimates of each gap, with their intervals. The true gap may lie outside them all."
        if ranges
        else f"We are {sureness(result)} that every gap lies on its line. A gap fails if the whole "
        "line is outside the shaded tolerance, and passes if the thick part is inside."
    ) + f" To the right of zero, a variety's value is higher than that of {result.reference}."
    varieties = _shown_varieties(gaps)
    if len(varieties) < len({gap.variety for gap in gaps}):
        caption += f" Only the {_MOST_ROWS} varieties with the clearest gaps are drawn."
    parts: dict[tuple[str | None, str | None], list[Gap]] = {(None, None): []}
    for gap in gaps:
        if gap.variety in varieties:
            key = (gap.positive, gap.within) if len(varieties) > 1 else (None, None)
            parts.setdefault(key, []).append(gap)
    drawn = [(key, own) for key, own in parts.items() if own]
    for number, ((positive, within), own) in enumerate(drawn[: _MOST_CLASSES + 1]):
        panels = _by_metric(own) if len(varieties) > 1 else _by_scale(own[:_MOST_ROWS])
        across = min(len(panels), 2 if len(panels) == 4 else _ACROSS) if len(varieties) > 1 else 1
        rows = sum(len(panel.gaps) for panel in panels[::across])
        height = 0.8 + 0.6 * ceil(len(panels) / across) + rows * (0.36 if ranges else 0.21)
        title = "Estimates of the gaps" if ranges else "Gaps against the tolerance"
        title += "" if within is None else f", in {quoted(within)}"
        yield Figure(
            f"{name}-{number + 1}" if number else name,
            title if positive is None else f"{title}, for the class {quoted(positive)}",
            caption,
            partial(_draw, panels=panels, across=across, reference=result.reference),
            numbers,
            (7.0, height),
        )


def _shown_varieties(gaps: Sequence[Gap]) -> set[str]:
    def clearness(gap: Gap) -> float:
        return max(gap.low or 0, -(gap.high or 0)) if gap.verdict else 0

    ranked = dict.fromkeys(gap.variety for gap in sorted(gaps, key=clearness, reverse=True))
    return set(list(ranked)[:_MOST_ROWS])


def _by_metric(gaps: list[Gap]) -> list[_Panel]:
    panels: dict[str, _Panel] = {}
    for gap in gaps:
        title = meaning(gap).name
        panel = panels.setdefault(title, _Panel(title, [], [], is_rate(gap)))
        panel.labels.append(gap.variety)
        panel.gaps.append(gap)
    return list(panels.values())


def _by_scale(gaps: list[Gap]) -> list[_Panel]:
    """For one variety: its rates in one panel, and each measure in its own."""
    panels: dict[str, _Panel] = {}
    for gap in gaps:
        is_share = is_rate(gap)
        panel = panels.setdefault("" if is_share else gap.metric, _Panel("", [], [], is_share))
        panel.labels.append(metric_name(gap))
        panel.gaps.append(gap)
    first, *rest = panels.values()
    return [replace(first, title=gaps[0].variety), *rest]


def _draw(canvas: Canvas, panels: list[_Panel], across: int, reference: str) -> None:
    heights = [len(panel.gaps) + 0.5 for panel in panels[::across]]
    grid = canvas.subplots(len(heights), across, squeeze=False, height_ratios=heights)
    keys: dict[str, Artist | str] = {}
    shares = [gap for panel in panels if panel.is_share for gap in panel.gaps]
    for place, axes in enumerate(grid.flat):
        if place >= len(panels):
            axes.set_visible(False)
            continue
        panel = panels[place]
        for row, gap in enumerate(panel.gaps):
            keys |= _draw_gap(axes, row, gap)
        charts.label_rows(axes, panel.labels)
        if across == 1:
            axes.set_yticks(range(len(panel.labels)), [short(each, 44) for each in panel.labels])
        axes.tick_params(labelleft=place % across == 0)
        axes.axvline(0, color=palette.MUTED, lw=0.8)
        axes.set_xlim(*_limits(shares if panel.is_share else panel.gaps))
        axes.xaxis.set_major_locator(MaxNLocator(8 if across == 1 else 5, steps=[1, 2, 4, 5, 10]))
        axes.set_title(short(panel.title), size=9, loc="left")
        if panel.is_share:
            axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share * 100:zg}"))
        unit = ", in points" if panel.is_share else ""
        axes.set_xlabel(f"gap to {short(reference, 18)}{unit}")
    charts.legend(canvas, dict(sorted(keys.items(), key=lambda k: (isinstance(k[1], str), k[0]))))


def _draw_gap(axes: Axes, row: int, gap: Gap) -> dict[str, Artist | str]:
    """Returns what the legend must explain."""
    keys: dict[str, Artist | str] = {}
    if gap.sensitivity:
        low, high = gap.sensitivity.low or 0, gap.sensitivity.high or 0
        axes.barh(row, high - low, 0.84, low, color=_RANGE, lw=0, zorder=0)
        keys["range"] = _RANGE
        for step, (name, colour) in enumerate(_ESTIMATES.items()):
            estimate = getattr(gap.sensitivity, name)
            keys[name] = _draw_interval(axes, row + (step - 1) / 4, estimate, colour, "o^x"[step])
        return keys
    if gap.tolerance:
        axes.barh(row, 2 * gap.tolerance, 1, -gap.tolerance, color=_BAND, lw=0, zorder=0)
        keys["tolerance"] = _BAND
    if gap.difference is None:
        place = {"ha": "left", "va": "center", "transform": axes.get_yaxis_transform()}
        axes.text(0.02, row, "undefined", place, color=palette.MUTED, size=7.5, style="italic")
        return keys
    if gap.low is None:
        return keys | {"no interval": _draw_interval(axes, row, gap, palette.MUTED, "x")}
    found = mark(gap)
    colour = palette.TONES[found.tone]
    if gap.inner_low is not None and gap.inner_high is not None:
        inner = [gap.inner_low, gap.inner_high]
        axes.plot(inner, [row, row], color=colour, lw=3, solid_capstyle="butt")
    return keys | {found.text: _draw_interval(axes, row, gap, colour, _SHAPES[gap.verdict])}


def _draw_interval(axes: Axes, row: float, found: Difference, colour: str, shape: str) -> Artist:
    if found.low is not None and found.high is not None:
        axes.plot([found.low, found.high], [row, row], color=colour, lw=1.1, solid_capstyle="butt")
    fill = "white" if colour == palette.TONES["doubt"] else colour  # it is too near the red
    style: dict[str, Any] = {"color": colour, "marker": shape, "ms": 5.5, "mfc": fill}
    if found.difference is not None:
        axes.plot([found.difference], [row], **style)
    return Line2D([], [], **style, lw=0 if found.low is None else 1.4)


def _limits(gaps: list[Gap]) -> tuple[float, float]:
    ends = [0.0]
    for gap in gaps:
        found = gap.sensitivity or gap
        band = 0 if gap.sensitivity else 1.3 * (gap.tolerance or 0)
        ends += [found.low or 0, found.high or 0, gap.difference or 0, band, -band]
    margin = (max(ends) - min(ends)) * 0.04 or 0.1
    return min(ends) - margin, max(ends) + margin
