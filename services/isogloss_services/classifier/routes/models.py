"""Training models, and asking them."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

import orjson
from fastapi import Query, Request, Response

from isogloss import varieties
from isogloss.schemas.models.classification import NAMED_FEATURES, StrongestFeatures
from isogloss.schemas.models.reports import ModelReportOptions
from isogloss.schemas.models.requests import (
    Centre,
    CentreRequest,
    Predictions,
    PredictRequest,
    StoredModel,
    TrainRequest,
)
from isogloss.schemas.operations import Operation
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.grammar_requests import StoredGrammar, StoredTagger
from isogloss.store.catalog import require_free
from isogloss_services.classifier.model_parts import add_parts, strongest
from isogloss_services.classifier.prediction import predict_texts, stored_model
from isogloss_services.classifier.reports import of_model
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime, needs, runtime_of
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.http.weight import Weight
from isogloss_services.kit.reports import add_report

router = resource_router(StoredModel, verify=lambda folder: varieties.Model.load(folder))
add_parts(router)
add_report(router, StoredModel, of_model, ModelReportOptions, keep=False)

Top = Annotated[int, Query(ge=1, le=NAMED_FEATURES, description="How many for each variety.")]


def _takes_long(request: Mapping[str, Any], size: int) -> bool:
    return len(request.get("inputs", ())) > 256 or (bool(request.get("explain")) and size > 4096)


@router.post("", status_code=202)
def train(request: TrainRequest, submit: Submit) -> Operation:
    """Train a model, score it on held-out text, and refit it on everything."""
    require_free(StoredModel, request.name)
    stored = {"corpus": StoredCorpus, "grammar": StoredGrammar, "tagger": StoredTagger}
    return submit(
        "classifier.train", request, queue="by size", uploads=request.uploads, stored=stored
    )


@router.post("/{name}/predict", response_model=Predictions, openapi_extra=needs("predict"))
@Weight(when=_takes_long)
async def predict(name: str, body: PredictRequest, request: Request) -> Response:
    """Say which variety each text is in. The model `auto` picks a starter model by language."""
    runtime = runtime_of(request)
    work = partial(predict_texts, runtime, name, body)
    key = name, body.model_dump_json(exclude={"inputs"})
    answer = {"predictions": await runtime.batcher.run(key, body.inputs, work)}
    return Response(orjson.dumps(answer), media_type="application/json")


@router.post("/{name}/centre", openapi_extra=needs("predict"))
def centre(name: str, body: CentreRequest, runtime: CurrentRuntime) -> Centre:
    """Measure how far a register leans towards each variety, to correct predictions in it."""
    return Centre(centre=stored_model(runtime, name).centre(body.inputs))


@router.get("/{name}/features")
def strongest_features(name: str, runtime: CurrentRuntime, top: Top = 20) -> StrongestFeatures:
    """The features that speak most for each variety. A starter model cannot name them."""
    return strongest(runtime, name, top)
