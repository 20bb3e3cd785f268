"""How alike a model's varieties are."""

from isogloss.reports import Report
from isogloss.schemas.models.requests import StoredEvaluation, StoredModel
from isogloss.schemas.models.similarity_requests import (
    MeasureRequest,
    ModelSimilarity,
    SimilarityRequest,
    StoredSimilarity,
)
from isogloss.schemas.operations import Operation
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime, needs
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.reports import add_report
from isogloss_services.kit.runtime import Runtime
from isogloss_services.similarity import measuring

router = resource_router(StoredSimilarity)


def _report(runtime: Runtime, found: StoredSimilarity) -> Report:
    from isogloss.reports.varieties import similarity_report

    names = found.model_name or found.model, found.other_name or found.other or ""
    data = found.model_dump(include={"model", "other", "evaluation"}, exclude_none=True)
    return similarity_report(found, names, data)


add_report(router, StoredSimilarity, _report)


@router.post("/measure", openapi_extra=needs("read"))
def measure(request: MeasureRequest, runtime: CurrentRuntime) -> ModelSimilarity:
    """Compare a model's varieties, and answer at once. Nothing is stored."""
    return measuring.measure(runtime, request)


@router.post("", status_code=202)
def compare(request: SimilarityRequest, runtime: CurrentRuntime, submit: Submit) -> Operation:
    """Compare a model's varieties in a job, which can add intervals, and store the result."""
    runtime.peer("classifier").models.get(request.model)  # if it is down, say so now
    stored = {"model": StoredModel, "other": StoredModel, "evaluation": StoredEvaluation}
    return submit(
        "similarity.compare", request, queue="long" if request.resamples else "short", stored=stored
    )
