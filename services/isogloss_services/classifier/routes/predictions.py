"""Judging whole files."""

from pathlib import Path
from typing import get_args

from fastapi.responses import StreamingResponse

from isogloss.schemas.models.requests import (
    FilePredictions,
    PredictFileRequest,
    StoredModel,
    StoredPredictions,
)
from isogloss.schemas.operations import Operation
from isogloss.schemas.resources import AUTO
from isogloss.schemas.tables import RowFormat
from isogloss.store.catalog import read_result
from isogloss.store.packing import require_lines
from isogloss_services.classifier.prediction_rows import ROWS, write_flat
from isogloss_services.kit.downloads import download, download_written, file_route
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.submission import Submit


def _verify(folder: Path) -> None:
    require_lines(folder / ROWS, read_result(folder, FilePredictions).texts)


router = resource_router(StoredPredictions, verify=_verify)


@router.post("", status_code=202)
def predict_file(request: PredictFileRequest, submit: Submit) -> Operation:
    """Judge every text of an uploaded file, of any size."""
    stored = {} if request.model == AUTO else {"model": StoredModel}
    return submit(
        "classifier.predict", request, queue="by size", uploads=[request.upload], stored=stored
    )


@router.get("/{name}/rows", **file_route(*get_args(RowFormat)))
def rows(name: str, runtime: CurrentRuntime, format: RowFormat = "jsonl") -> StreamingResponse:
    """A prediction for each text, in the file's order, with its `row` there."""
    catalog = runtime.catalog
    record = catalog.find(StoredPredictions, name)

    def write(target: Path) -> None:
        with catalog.folder(record) as folder:
            write_flat(folder, target)

    filename = f"{record.name or record.id}.{format}"
    if format == "jsonl":
        return download(filename, catalog.stream(record, ROWS))
    return download_written(filename, write)
