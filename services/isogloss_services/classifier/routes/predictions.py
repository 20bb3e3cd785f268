"""Judging whole files."""

from pathlib import Path

from fastapi.responses import StreamingResponse

from isogloss.schemas.model_requests import (
    AUTO,
    PredictFileRequest,
    RowFormat,
    StoredModel,
    StoredPredictions,
)
from isogloss.schemas.operations import Operation
from isogloss_services.classifier.prediction_rows import ROWS, write_flat
from isogloss_services.kit.resources import download, file_route, resource_router, written
from isogloss_services.kit.routing import CurrentRuntime
from isogloss_services.kit.submission import Submit

router = resource_router(StoredPredictions)


@router.post("", status_code=202)
def predict_file(request: PredictFileRequest, submit: Submit) -> Operation:
    """Judge every text of an uploaded file, of any size."""
    stored = {} if request.model == AUTO else {"model": StoredModel}
    return submit(
        "classifier.predict", request, queue="by size", uploads=[request.upload], stored=stored
    )


@router.get("/{name}/rows", **file_route("application/octet-stream"))
def rows(name: str, runtime: CurrentRuntime, format: RowFormat = "jsonl") -> StreamingResponse:
    """A prediction for each text, in the file's order, with its `row` there."""
    catalog = runtime.catalog
    record = catalog.find(StoredPredictions, name)

    def write(target: Path) -> None:
        with catalog.folder(record) as folder:
            write_flat(folder, target)

    chunks = catalog.stream(record, ROWS) if format == "jsonl" else written(f"a.{format}", write)
    return download(chunks, f"{record.name or record.id}.{format}", "application/octet-stream")
