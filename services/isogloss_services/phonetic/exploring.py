"""The routes that explore a stored atlas or a study of change.

They are light, since each takes milliseconds from what this process has cached. Files are heavy.
"""

import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from isogloss import change, explorer, phonetics
from isogloss.schemas.changes.exploring import (
    ChangedForms,
    ChangeMapFileOptions,
    ChangeMapOptions,
    ChangeOverview,
)
from isogloss.schemas.changes.requests import ChangeReportOptions, StoredChange
from isogloss.schemas.clustering import Dendrogram
from isogloss.schemas.maps import Map, MapFormat
from isogloss.schemas.phonetics.atlases import StoredMatrix
from isogloss.schemas.phonetics.exploring import (
    AreaOptions,
    Areas,
    Overview,
    PairEvidence,
    RecordingOptions,
    SitePair,
    TreeOptions,
    ViewFileOptions,
    ViewOptions,
    WordForms,
)
from isogloss_services.kit.downloads import download, download_written, file_route
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.weight import light

_MAP_FILE = file_route(*get_args(MapFormat))


_one_at_a_time = threading.RLock()
"""The first tree or layout of the largest atlas takes half a gigabyte to work out."""


def _remember(
    runtime: CurrentRuntime, identifier: str, key: Hashable, make: Callable[[], Any]
) -> Any:
    def in_turn() -> Any:
        with _one_at_a_time:
            return runtime.cache.derived(identifier, key, make)

    return runtime.cache.derived(identifier, key, in_turn)


def _need(_: object, stored: int) -> int:
    return 5 * stored // 2


def _atlas(name: str, runtime: CurrentRuntime) -> "explorer.AtlasExplorer":
    identifier, atlas = runtime.cache.version(StoredMatrix, name, phonetics.Atlas.load, _need)
    return explorer.AtlasExplorer(atlas, partial(_remember, runtime, identifier))


def _study(name: str, runtime: CurrentRuntime) -> "explorer.ChangeExplorer":
    identifier, study = runtime.cache.version(StoredChange, name, change.ChangeStudy.load, _need)
    return explorer.ChangeExplorer(study, partial(_remember, runtime, identifier))


def add_atlas_views(router: APIRouter) -> None:
    @router.get("/{name}/overview")
    @light
    def get_atlas_overview(name: str, runtime: CurrentRuntime) -> Overview:
        """The geometry of its maps, its words and its MDS layout."""
        return _atlas(name, runtime).overview()

    @router.get("/{name}/tree")
    @light
    def get_tree(
        name: str, asked: Annotated[TreeOptions, Query()], runtime: CurrentRuntime
    ) -> Dendrogram:
        """The dendrogram of its sites."""
        return _atlas(name, runtime).tree(asked.linkage)

    @router.get("/{name}/areas")
    @light
    def get_areas(
        name: str, asked: Annotated[AreaOptions, Query()], runtime: CurrentRuntime
    ) -> Areas:
        """Each area's members, and the forms that mark it."""
        return _atlas(name, runtime).areas(**dict(asked))

    @router.get("/{name}/map")
    @light
    def get_atlas_map(
        name: str, asked: Annotated[ViewOptions, Query()], runtime: CurrentRuntime
    ) -> Map:
        """The colours, lines, legend and numbers of one map."""
        return _atlas(name, runtime).map(**dict(asked))

    @router.get("/{name}/map.{format}", **_MAP_FILE)
    def save_atlas_map(
        name: str,
        format: MapFormat,
        asked: Annotated[ViewFileOptions, Query()],
        runtime: CurrentRuntime,
    ) -> StreamingResponse:
        """A map with its legend, its numbers as a table, or its cells and lines as GeoJSON."""
        from isogloss.reports.views import save_map

        write = partial(save_map, _atlas(name, runtime), **dict(asked))
        return download_written(f"{name}-{asked.figure}.{format}", write)

    @router.get("/{name}/words/{word:path}")
    @light
    def get_word(name: str, word: str, runtime: CurrentRuntime) -> WordForms:
        """A word's forms at each site, and their multiple alignment."""
        return _atlas(name, runtime).word(word)

    @router.get("/{name}/alignments")
    @light
    def get_pair(
        name: str, asked: Annotated[SitePair, Query()], runtime: CurrentRuntime
    ) -> PairEvidence:
        """Each word that two sites share, with its alignment and cost, the largest first."""
        return _atlas(name, runtime).alignments(asked.first, asked.second)

    @router.get("/{name}/recording", **file_route("wav"))
    @light
    def get_recording(
        name: str, asked: Annotated[RecordingOptions, Query()], runtime: CurrentRuntime
    ) -> StreamingResponse:
        """One recording of an atlas of sound."""
        return download("recording.wav", iter([_atlas(name, runtime).recording(**dict(asked))]))


def add_change_views(router: APIRouter) -> None:
    @router.get("/{name}/overview")
    @light
    def get_change_overview(name: str, runtime: CurrentRuntime) -> ChangeOverview:
        """The finding, the geometry of its maps, and its words."""
        return _study(name, runtime).overview()

    @router.get("/{name}/map")
    @light
    def get_change_map(
        name: str, asked: Annotated[ChangeMapOptions, Query()], runtime: CurrentRuntime
    ) -> Map:
        """Each site's change, over all words or in one."""
        return _study(name, runtime).map(**dict(asked))

    @router.get("/{name}/map.{format}", **_MAP_FILE)
    def save_change_map(
        name: str,
        format: MapFormat,
        asked: Annotated[ChangeMapFileOptions, Query()],
        runtime: CurrentRuntime,
    ) -> StreamingResponse:
        """A map with its legend, its numbers as a table, or its cells as GeoJSON."""
        from isogloss.reports import views

        write = partial(views.save_change_map, _study(name, runtime), **dict(asked))
        return download_written(f"{name}-map.{format}", write)

    @router.get("/{name}/alignments")
    @light
    def get_changed_forms(
        name: str, asked: Annotated[ChangeReportOptions, Query()], runtime: CurrentRuntime
    ) -> ChangedForms:
        """The older, the newer and the standard form of a site's words, or of a word's sites."""
        return _study(name, runtime).alignments(**dict(asked))
