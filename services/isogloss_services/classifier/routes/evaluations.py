"""Scoring models."""

from isogloss.schemas.models.requests import EvaluateRequest, StoredEvaluation, StoredModel
from isogloss.schemas.operations import Operation
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss_services.classifier.reports import of_evaluation
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.reports import add_report

router = resource_router(StoredEvaluation)
add_report(router, StoredEvaluation, of_evaluation)


@router.post("", status_code=202)
def evaluate(request: EvaluateRequest, submit: Submit) -> Operation:
    """Score a model on labelled text or, given none, on held-out text of its own corpus."""
    stored = {"model": StoredModel, "corpus": StoredCorpus}
    return submit(
        "classifier.evaluate", request, queue="by size", uploads=request.uploads, stored=stored
    )
