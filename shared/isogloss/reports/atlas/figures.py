"""The figures of an atlas's report, which are the explorer's own."""

from typing import Any

import numpy as np

from isogloss.cartography import colours
from isogloss.clustering import layout
from isogloss.explorer import painting
from isogloss.explorer.atlas import AtlasExplorer
from isogloss.explorer.distance_maps import area_names, table
from isogloss.explorer.structure import Structure
from isogloss.phonetics.atlas.grouping import among
from isogloss.reports.content import Figure, Table
from isogloss.reports.maps import map_figure, panels
from isogloss.reports.trees import dendrogram_figure, layout_figure
from isogloss.schemas.clustering import Layout
from isogloss.schemas.maps import Framing, Map
from isogloss.schemas.phonetics.atlases import Analysis
from isogloss.schemas.phonetics.exploring import AreaOptions, Show

_ALL_NAMED = 40
"""With more sites than this, only the first map names them, and the others stay clear."""


def tree_figures(
    structure: Structure, options: AreaOptions, points: Layout | None = None
) -> dict[str, Figure]:
    """The dendrogram and the MDS plot, in the colours of the areas."""
    tree, names = structure.tree(options.linkage), area_names(structure, options)
    groups = structure.groups(options)[structure.kept]
    points = points or layout(tree.labels, among(structure.atlas, structure.kept), 3)
    members = {name: np.flatnonzero(groups == k).tolist() for k, name in enumerate(names)}
    figures = [
        dendrogram_figure(tree, [colours.line(k) for k in groups], [names[k] for k in groups]),
        layout_figure(points, members, colours.line),
    ]
    return {figure.name: figure for figure in figures}


def atlas_figures(explorer: AtlasExplorer, analysis: Analysis) -> dict[str, Figure]:
    """Every map that this kind of data has, with the dendrogram and the MDS plot."""
    options, atlas, geometry = analysis.options, explorer.structure.atlas, explorer.ground.geometry
    areas = AreaOptions(linkage=options.linkage, clusters=options.clusters)
    views: dict[str, Show] = {
        "cluster-map": "areas",
        "fuzzy-map": "fuzzy",
        "mds-map": "mds",
        "beam-map": "beams",
    }
    if len(explorer.ground.pairs):
        views["neighbour-map"] = "neighbours"
        if atlas.kind in ("transcriptions", "categorical"):
            views["isogloss-map"] = "bundles"
    asked: dict[str, Any] = dict(areas, seed=options.seed)
    maps = {name: explorer.map(show=show, **asked) for name, show in views.items()}
    maps["reference-map"] = explorer.map(site=options.reference_site)
    few = len(atlas.sites) <= _ALL_NAMED
    figures = {
        name: map_figure(name, geometry, shown, Framing(names=few or name == "cluster-map"))
        for name, shown in maps.items()
    }
    figures["mds-dimensions"] = _dimensions(explorer, min(3, options.dimensions))
    return figures | tree_figures(explorer.structure, areas, analysis.layout)


def _dimensions(explorer: AtlasExplorer, count: int) -> Figure:
    points = explorer.structure.mds[:, :count].T
    reach, titles = (
        float(np.nanmax(np.abs(points))) or 1,
        [f"Dimension {k + 1}" for k in range(count)],
    )
    caption = "Each dimension sets the sites at one end of its scale against those at the other."
    numbers = table(
        explorer.structure.atlas, **{f"mds_{k}": own for k, own in enumerate(points, 1)}
    )
    paints = (
        painting.by_amount(own, "Position", ".2g", colours.SIGNED, (-reach, reach), "Left out")
        for own in (points / reach * 20).round() * reach / 20  # in steps, which draw quicker
    )
    maps = [Map(show="mds", title="", caption="", **numbers, **paint) for paint in paints]
    draw, size = panels(explorer.ground.geometry, maps, titles, Framing(names=False))
    return Figure("mds-dimensions", "MDS dimensions", caption, draw, Table(**numbers), size)
