"""Stored costs."""

from typing import get_args

from fastapi.responses import StreamingResponse

from isogloss import phonetics
from isogloss.schemas.operations import Operation
from isogloss.schemas.phonetics.atlas_requests import CostFileRequest, LearnCostsRequest
from isogloss.schemas.phonetics.costs import StoredCostTable
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss.schemas.tables import SheetFormat
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.submission import Submit

router = resource_router(StoredCostTable, verify=lambda folder: phonetics.CostTable.load(folder))


@router.post("", status_code=202)
def learn_costs(request: LearnCostsRequest, submit: Submit) -> Operation:
    """Learn PMI costs from a word list."""
    stored = {"wordlist": StoredWordList}
    return submit(
        "phonetic.learn_costs", request, queue="by size", uploads=request.files, stored=stored
    )


@router.post("/from-table", status_code=202)
def read_costs(request: CostFileRequest, submit: Submit) -> Operation:
    """Store an uploaded square table, with segments along both edges and `-` for the gap."""
    return submit("phonetic.read_costs", request, queue="short", uploads=[request.upload])


@router.get("/{name}/table", **file_route(*get_args(SheetFormat)))
def get_cost_table(
    name: str, runtime: CurrentRuntime, format: SheetFormat = "csv"
) -> StreamingResponse:
    """The costs as a square table, with `∅` for the gap."""
    table = runtime.cache.load(StoredCostTable, name, phonetics.CostTable.load)
    return download_written(f"{name}.{format}", table.write)
