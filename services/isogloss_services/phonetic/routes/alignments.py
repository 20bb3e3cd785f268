"""Aligning transcriptions."""

from fastapi import Response

from isogloss import phonetics
from isogloss.errors import InputError
from isogloss.schemas.phonetics.alignment_requests import (
    Alignments,
    AlignRequest,
    MultipleAlignRequest,
)
from isogloss.schemas.phonetics.alignments import MultipleAlignment
from isogloss.schemas.phonetics.costs import StoredCostTable
from isogloss_services.kit.http.routing import CurrentRuntime, needs, new_router
from isogloss_services.kit.http.weight import Weight
from isogloss_services.kit.runtime import Runtime

router = new_router("alignments")


@router.post("", response_model=Alignments, openapi_extra=needs("predict"))
@Weight(over=1024)
def align(request: AlignRequest, runtime: CurrentRuntime) -> Response:
    """Align pairs of forms for their distance, or triples for the direction of change."""
    from isogloss_services.phonetic.aligning import answer

    found = answer(request, _table(request.costs, runtime))
    return Response(found.model_dump_json(), media_type="application/json")


@router.post("/multiple", openapi_extra=needs("predict"))
@Weight(over=1024)
def align_many(request: MultipleAlignRequest, runtime: CurrentRuntime) -> MultipleAlignment:
    """Align all the forms of one word, with the segments that correspond in one column."""
    from isogloss_services.phonetic.aligning import answer_multiple

    return answer_multiple(request, _table(request.costs, runtime))


def _table(costs: str, runtime: Runtime) -> "phonetics.CostTable | None":
    if costs == "pmi":
        raise InputError(
            "costs_needed",
            "PMI costs are learned from a word list. Learn them first (`POST /v1/cost-tables`), "
            "and give their name as `costs`.",
        )
    if costs in ("unit", "phonetic"):
        return phonetics.phonetic_costs() if costs == "phonetic" else None
    return runtime.cache.load(StoredCostTable, costs, phonetics.CostTable.load)
