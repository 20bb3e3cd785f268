"""Maps of change."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from isogloss.change.wording import LEVEL, tested
from isogloss.reports import palette
from isogloss.reports.charts import colour_scale
from isogloss.reports.content import Figure, Table
from isogloss.reports.site_map import SiteMap
from isogloss.reports.wording import short
from isogloss.schemas.changes.studies import ChangeAnalysis, SiteMeans, Surface

Rings = Sequence[ArrayLike]

_DIRECTIONS = ("convergence", "divergence")
_PERCENT = "{x:.1%}"


def _placed(found: ChangeAnalysis, measure: str) -> list[SiteMeans]:
    return [s for s in found.sites if s.longitude is not None and getattr(s, measure) is not None]


def _map(sites: Sequence[SiteMeans], outline: Rings = ()) -> SiteMap:
    places = np.array([(site.longitude, site.latitude) for site in sites], float)
    return SiteMap([site.site for site in sites], places, outline)


def _values(sites: Sequence[SiteMeans], *measures: str) -> Table:
    columns = ["site", "longitude", "latitude", "pairs", *measures]
    return Table(columns, [[getattr(site, column) for column in columns] for site in sites])


def _fill(
    land: SiteMap, axes: Axes, sites: Sequence[SiteMeans], measure: str, **style: object
) -> PolyCollection:
    values = [getattr(site, measure) for site in sites]
    tips = [f"{site.site}: {value:.1%}" for site, value in zip(sites, values, strict=True)]
    land.frame(axes)
    return land.cells(axes, tips, array=values, **style)


def _within_reach(land: SiteMap, surface: Surface) -> np.typing.NDArray[np.bool_]:
    """The nodes of the grid around the sites, so that its far corners do not stretch the scale."""
    grid = np.stack(np.meshgrid(surface.longitudes, surface.latitudes), axis=-1)
    distances = KDTree(land.points).query(land.project(grid))[0].reshape(grid.shape[:2])
    return np.asarray(distances <= np.median(distances))


def _covers(surface: Surface, outline: Rings) -> bool:
    if not outline:
        return False
    points = np.vstack([np.asarray(ring) for ring in outline])
    low, high = ([surface.longitudes[end], surface.latitudes[end]] for end in (0, -1))
    return bool(((points >= low) & (points <= high)).all(axis=1).mean() > 0.9)


def _orient(land: SiteMap, axes: Axes, outline: Rings) -> None:
    """With no outline to go by, name the outermost sites, as far as the names stay apart."""
    if outline:
        return
    named: list[int] = []
    room = np.ptp(land.points, axis=0).max() * np.array([0.35, 0.08])
    for site in [*land.points.argmin(axis=0).tolist(), *land.points.argmax(axis=0).tolist()]:
        if all((np.abs(land.points[site] - land.points[other]) > room).any() for other in named):
            named.append(site)
            land.label(axes, site, short(land.names[site], 14))


def surfaces(found: ChangeAnalysis, outline: Rings) -> Figure | None:
    """The paper's Figure 5."""
    model = next((model for model in found.models if model.surfaces), None)
    if model is None:
        return None
    # In a much larger outline the surface stops near the outermost sites.
    fills = _covers(model.surfaces[0], outline)
    land = _map(_placed(found, "convergence"), outline if fills else ())

    def draw(canvas: Canvas) -> None:
        grids = np.array([surface.fit for surface in model.surfaces]).clip(0)
        shown = grids[:, _within_reach(land, model.surfaces[0])]
        levels = MaxNLocator(12, steps=[1, 2, 5, 10]).tick_values(
            shown.min(), max(shown.max(), shown.min() + 0.01)
        )
        panels = canvas.subplots(1, 2)
        for axes, surface, grid, term in zip(
            panels, model.surfaces, grids, model.smooths, strict=False
        ):
            land.frame(axes)
            contours = land.surface(
                *(axes, surface.longitudes, surface.latitudes),
                grid.clip(levels[0] + 1e-9, levels[-1] - 1e-9),
                levels=levels,
                cmap=palette.SEQUENTIAL,
            )
            for ring in () if fills else outline:
                axes.plot(*land.project(ring).T, color=palette.MUTED, lw=0.5)
            _orient(land, axes, outline)
            land.dots(axes, edgecolors="white", linewidths=0.4)
            verdict = "varies by place" if term.p < LEVEL else "no clear pattern"
            axes.set_title(f"{surface.direction.title()}\n{verdict} ({tested(term.p)})", pad=12)
        colour_scale(list(panels), contours, "Fitted change", _PERCENT)

    def rows() -> list[list[object]]:
        return [
            [surface.direction, longitude, latitude, surface.fit[i][j], surface.se[i][j]]
            for surface in model.surfaces
            for i, latitude in enumerate(surface.latitudes)
            for j, longitude in enumerate(surface.longitudes)
        ]

    width, height = land.size(2)
    return Figure(
        "surfaces",
        "Fitted convergence and divergence",
        "The model of geography, on one scale for both directions. Darker is more change, and dots "
        "are sites. A surface with no clear pattern may show only chance.",
        draw,
        Table(["direction", "longitude", "latitude", "fit", "se"], rows),
        (width, height + 0.2),
    )


def observed(found: ChangeAnalysis, outline: Rings) -> Figure | None:
    if len(sites := _placed(found, "convergence")) < 3:
        return None
    land = _map(sites, outline)

    def draw(canvas: Canvas) -> None:
        top = max(getattr(site, measure) for site in sites for measure in _DIRECTIONS) or 0.01
        panels = canvas.subplots(1, 2)
        for axes, measure in zip(panels, _DIRECTIONS, strict=True):
            cells = _fill(land, axes, sites, measure, cmap=palette.SEQUENTIAL, clim=(0, top))
            _orient(land, axes, outline)
            axes.set_title(measure.title(), pad=12)
        colour_scale(list(panels), cells, "Mean change", _PERCENT)

    caption = "Each site's mean over its words, with no smoothing. Darker is more change."
    title = "Convergence and divergence at each site"
    return Figure("sites", title, caption, draw, _values(sites, *_DIRECTIONS), land.size(2))


def horizontal(found: ChangeAnalysis, outline: Rings) -> Figure | None:
    if len(sites := _placed(found, "horizontal")) < 3:
        return None
    land = _map(sites, outline)

    def draw(canvas: Canvas) -> None:
        reach, axes = max(abs(site.horizontal or 0) for site in sites) or 0.01, canvas.subplots()
        cells = _fill(land, axes, sites, "horizontal", cmap=palette.DIVERGING, clim=(-reach, reach))
        _orient(land, axes, outline)
        colour_scale(axes, cells, "Change in distance to neighbours", "{x:+.1%}")

    caption = "Blue sites grew more like their neighbours, and red ones less."
    numbers = _values(sites, "horizontal")
    size = 4.6, land.size(2)[1]
    return Figure("neighbours", "Change towards neighbours", caption, draw, numbers, size)
