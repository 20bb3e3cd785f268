"""Saving what an explorer shows: as a picture, as its numbers, or as GeoJSON."""

from pathlib import Path
from typing import Unpack, get_args

import orjson

from isogloss.explorer.atlas import AtlasExplorer
from isogloss.explorer.change import ChangeExplorer
from isogloss.explorer.geojson import geojson
from isogloss.files import named_format
from isogloss.outputs import write_file
from isogloss.reports.atlas.figures import tree_figures
from isogloss.reports.maps import map_figure
from isogloss.schemas import keywords
from isogloss.schemas.base import narrowed
from isogloss.schemas.changes.exploring import ChangeMapFileOptions, ChangeMapOptions
from isogloss.schemas.maps import Framing, Map, MapFormat
from isogloss.schemas.phonetics.exploring import ViewFileOptions, ViewOptions


def save_map(
    explorer: AtlasExplorer, path: str | Path, **options: Unpack[keywords.ViewFileOptions]
) -> None:
    """Write `.svg`, `.pdf`, `.png` or `.geojson`, or the numbers as `.csv` or `.xlsx`."""
    asked = ViewFileOptions(**options)
    if asked.figure == "map":
        _save(explorer, explorer.map(**dict(narrowed(asked, ViewOptions))), asked, path)
    else:
        named_format(path, [ending for ending in get_args(MapFormat) if ending != "geojson"])
        tree_figures(explorer.structure, asked)[asked.figure].save(path)


def save_change_map(
    explorer: ChangeExplorer, path: str | Path, **options: Unpack[keywords.ChangeMapFileOptions]
) -> None:
    """The same for a study of change."""
    asked = ChangeMapFileOptions(**options)
    _save(explorer, explorer.map(**dict(narrowed(asked, ChangeMapOptions))), asked, path)


def _save(
    explorer: AtlasExplorer | ChangeExplorer, shown: Map, framing: Framing, path: str | Path
) -> None:
    if named_format(path, get_args(MapFormat)) == "geojson":
        write_file(path, orjson.dumps(geojson(explorer.ground, shown)))
    else:
        map_figure("map", explorer.ground.geometry, shown, framing, titled=True).save(path)
