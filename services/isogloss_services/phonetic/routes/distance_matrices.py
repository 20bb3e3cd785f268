"""Distances between sites, and their analysis."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, get_args

import orjson
from fastapi import Query, Response
from fastapi.responses import StreamingResponse

from isogloss import phonetics
from isogloss.errors import InputError
from isogloss.reports import Report
from isogloss.schemas.base import narrowed
from isogloss.schemas.operations import Operation
from isogloss.schemas.phonetics.atlas_requests import DistanceRequest
from isogloss.schemas.phonetics.atlases import (
    Analysis,
    AnalysisOptions,
    Distances,
    MatrixFormat,
    StoredMatrix,
)
from isogloss.schemas.phonetics.exploring import AtlasReportOptions
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss.schemas.tables import SheetFormat
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.http.weight import kept
from isogloss_services.kit.kept import kept_value
from isogloss_services.kit.reports import add_report
from isogloss_services.kit.runtime import Runtime
from isogloss_services.phonetic.exploring import add_atlas_views

if TYPE_CHECKING:
    from isogloss.phonetics import Atlas

router = resource_router(StoredMatrix, verify=lambda folder: phonetics.Atlas.load(folder))

_Asked = Annotated[AnalysisOptions, Query()]
_GEOJSON = "application/geo+json"


def _atlas(runtime: Runtime, name: str) -> "Atlas":
    return runtime.cache.load(StoredMatrix, name, phonetics.Atlas.load)


def _analysis(runtime: Runtime, name: str, options: AnalysisOptions) -> Analysis:
    """It is stored, since the report and each of its figures may be made by another process."""
    identifier, atlas = runtime.cache.version(StoredMatrix, name, phonetics.Atlas.load)
    analyse = partial(phonetics.analyse, atlas, options)
    return kept_value(runtime, StoredMatrix, identifier, options, Analysis, analyse)


@router.post("", status_code=202)
def measure_distances(request: DistanceRequest, submit: Submit) -> Operation:
    """Measure the distance between every two sites of a word list."""
    return submit(
        "phonetic.distances",
        request,
        queue="by size",
        uploads=[*request.files, request.cost_upload],
        stored={"wordlist": StoredWordList, **request.stored_costs},
    )


@router.get("/{name}/distances", response_model=Distances)
def get_distances(name: str, runtime: CurrentRuntime, word: str | None = None) -> Response:
    """The distances and the number of words behind each, or those of one `word`."""
    atlas = _atlas(runtime, name)
    distances, counts = phonetics.matrices(atlas, word)

    def chunks() -> Iterator[bytes]:
        yield b'{"sites":' + orjson.dumps(atlas.sites)
        for field, square in (b"distances", distances), (b"words", counts):
            for first in range(0, len(square), 100):  # NaN becomes null
                rows = orjson.dumps(square[first : first + 100], option=orjson.OPT_SERIALIZE_NUMPY)
                yield (b"," if first else b',"%s":[' % field) + rows[1:-1]
            yield b"]"
        yield b"}"

    return StreamingResponse(chunks(), media_type="application/json")


@router.get("/{name}/table", **file_route(*get_args(MatrixFormat)))
def get_matrix_table(
    name: str,
    runtime: CurrentRuntime,
    format: MatrixFormat = "csv",
    words: bool = False,
    word: str | None = None,
    noisy: bool = False,
) -> StreamingResponse:
    """The distances or, with `words`, the words behind them: a square table, or RuG/L04's file.

    With `noisy`, they are the cophenetic distances that lie behind fuzzy areas.
    """
    atlas = _atlas(runtime, name)
    return download_written(
        f"{name}.{format}",
        lambda path: phonetics.write_matrix(atlas, path, words=words, word=word, noisy=noisy),
    )


@router.get("/{name}/word-distances", **file_route(*get_args(SheetFormat)))
def get_word_distances(
    name: str, runtime: CurrentRuntime, format: SheetFormat = "csv"
) -> StreamingResponse:
    """A long table, with a row for each word and each two sites that have it."""
    atlas = _atlas(runtime, name)
    return download_written(
        f"{name}-words.{format}", lambda path: phonetics.write_word_distances(atlas, path)
    )


@router.get("/{name}/costs", **file_route(*get_args(SheetFormat)))
def get_matrix_costs(
    name: str, runtime: CurrentRuntime, format: SheetFormat = "csv"
) -> StreamingResponse:
    """The costs that the matrix was measured with, as a square table."""
    if (table := _atlas(runtime, name).table) is None:
        raise InputError("no_costs", "That matrix was not measured with a table of costs.")
    return download_written(f"{name}-costs.{format}", table.write)


@router.get("/{name}/analysis")
@kept
def get_analysis(name: str, options: _Asked, runtime: CurrentRuntime) -> Analysis:
    """Clusters with their support and words, MDS, a reference site's distances, and geography."""
    return _analysis(runtime, name, options)


@router.get(
    "/{name}/geojson",
    response_class=Response,
    responses={200: {"content": {_GEOJSON: {"schema": {"type": "object"}}}}},
)
@kept
def get_geojson(name: str, options: _Asked, runtime: CurrentRuntime) -> Response:
    """The sites as points, with their clusters, MDS coordinates and reference distances."""
    quick = options.model_copy(update={"bootstrap": 0, "top_words": 0})
    atlas, analysis = _atlas(runtime, name), _analysis(runtime, name, quick)
    return Response(orjson.dumps(phonetics.geojson(atlas, analysis)), media_type=_GEOJSON)


def _report(runtime: Runtime, stored: StoredMatrix, options: AtlasReportOptions) -> Report:
    from isogloss.reports.atlas.report import atlas_report

    analysis = _analysis(runtime, stored.id, narrowed(options, AnalysisOptions))
    return atlas_report(_atlas(runtime, stored.id), analysis, options)


add_atlas_views(router)
add_report(router, StoredMatrix, _report, AtlasReportOptions)
