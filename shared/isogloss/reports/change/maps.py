"""Maps of change."""

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator
from scipy.spatial import KDTree

from isogloss.cartography import colours
from isogloss.change.wording import LEVEL, tested
from isogloss.explorer import painting
from isogloss.explorer.change import ChangeExplorer
from isogloss.reports.charts import colour_scale
from isogloss.reports.content import Figure, Table
from isogloss.reports.maps import map_figure, panels
from isogloss.reports.site_map import SiteMap
from isogloss.schemas.changes.studies import ChangeAnalysis, SiteMeans
from isogloss.schemas.maps import Framing

_DIRECTIONS = ("convergence", "divergence")


def _placed(found: ChangeAnalysis, measure: str) -> list[SiteMeans]:
    return [s for s in found.sites if s.longitude is not None and getattr(s, measure) is not None]


def surfaces(found: ChangeAnalysis, explorer: ChangeExplorer) -> Figure | None:
    """The paper's Figure 5."""
    model, ground = next((model for model in found.models if model.surfaces), None), explorer.ground
    if model is None or ground.projection is None:
        return None
    geometry, first = ground.geometry, model.surfaces[0]
    grid = np.stack(np.meshgrid(first.longitudes, first.latitudes), axis=-1)
    nodes = ground.projection.project(grid)

    def draw(canvas: Canvas) -> None:
        grids = np.array([surface.fit for surface in model.surfaces]).clip(0)
        # The far corners of the grid must not stretch the scale.
        away = KDTree(ground.points).query(nodes)[0].reshape(grid.shape[:2])
        shown = grids[:, away <= np.median(away)]
        levels = MaxNLocator(12, steps=[1, 2, 5, 10]).tick_values(
            shown.min(), max(shown.max(), shown.min() + 0.01)
        )
        both, (x, y) = canvas.subplots(1, 2), ground.on_map(nodes).T.reshape(2, *grid.shape[:2])
        shades = LinearSegmentedColormap.from_list("amounts", colours.AMOUNTS)
        for axes, surface, fit, term in zip(
            both, model.surfaces, grids, model.smooths, strict=False
        ):
            land = SiteMap(axes, geometry, 3)
            fit = fit.clip(levels[0] + 1e-9, levels[-1] - 1e-9)
            contours = axes.contourf(x, y, fit, levels=levels, cmap=shades)
            contours.set_clip_path(land.outline(), axes.transData)
            land.dots(ground.placed.tolist())
            land.names()
            verdict = "varies by place" if term.p < LEVEL else "no clear pattern"
            axes.set_title(f"{surface.direction.title()}\n{verdict} ({tested(term.p)})")
        colour_scale(list(both), contours, "Fitted change", "{x:.1%}")

    def rows() -> list[list[object]]:
        return [
            [surface.direction, longitude, latitude, surface.fit[i][j], surface.se[i][j]]
            for surface in model.surfaces
            for i, latitude in enumerate(surface.latitudes)
            for j, longitude in enumerate(surface.longitudes)
        ]

    return Figure(
        "surfaces",
        "Fitted convergence and divergence",
        "The model of geography, on one scale for both directions. Darker is more change, and dots "
        "are sites. A surface with no clear pattern may show only chance.",
        draw,
        Table(["direction", "longitude", "latitude", "fit", "se"], rows),
        (7, 3 * geometry.height / geometry.width + 0.7),
    )


def observed(found: ChangeAnalysis, explorer: ChangeExplorer) -> Figure | None:
    if len(sites := _placed(found, "convergence")) < 3:
        return None
    values = np.array([[getattr(site, way) for site in found.sites] for way in _DIRECTIONS], float)
    span, plain = (0, float(np.nanmax(values)) or 0.01), explorer.map()
    paints = (
        painting.by_amount(own, "Mean change", ".1%", span=span, nothing="No pair of forms")
        for own in values
    )
    maps = [plain.model_copy(update=paint) for paint in paints]
    draw, size = panels(explorer.ground.geometry, maps, ["Convergence", "Divergence"], Framing())
    columns = ["site", "longitude", "latitude", "pairs", *_DIRECTIONS]
    numbers = Table(columns, [[getattr(site, column) for column in columns] for site in sites])
    caption = "Each site's mean over its words, with no smoothing. Darker is more change."
    return Figure("sites", "Convergence and divergence at each site", caption, draw, numbers, size)


def horizontal(found: ChangeAnalysis, explorer: ChangeExplorer) -> Figure | None:
    if len(_placed(found, "horizontal")) < 3:
        return None
    shown = explorer.map(show="horizontal", filtered=found is explorer.study.summary)
    return map_figure("neighbours", explorer.ground.geometry, shown)
