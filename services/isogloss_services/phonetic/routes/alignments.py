"""Aligning transcriptions."""

from fastapi import Response

from isogloss import phonetics
from isogloss.errors import InputError
from isogloss.schemas.phonetics.alignment_requests import Alignments, AlignRequest
from isogloss.schemas.phonetics.costs import StoredCostTable
from isogloss_services.kit.http.routing import CurrentRuntime, needs, new_router
from isogloss_services.kit.http.weight import Weight

router = new_router("alignments")


@router.post("", response_model=Alignments, openapi_extra=needs("predict"))
@Weight(over=1024)
def align(request: AlignRequest, runtime: CurrentRuntime) -> Response:
    """Align pairs of forms for their distance, or triples for the direction of change."""
    from isogloss_services.phonetic.aligning import answer

    table = None
    if request.costs == "pmi":
        raise InputError(
            "costs_needed",
            "PMI costs are learned from a word list. Learn them first (`POST /v1/cost-tables`), "
            "and give their name as `costs`.",
        )
    if request.costs != "unit":
        table = runtime.cache.load(StoredCostTable, request.costs, phonetics.CostTable.load)
    return Response(answer(request, table).model_dump_json(), media_type="application/json")
