"""Training models, and asking them."""

from functools import partial

from fastapi import Request

from isogloss.schemas.corpus_input import StoredCorpus
from isogloss.schemas.model_requests import Predictions, PredictRequest, StoredModel, TrainRequest
from isogloss.schemas.models import Prediction
from isogloss.schemas.operations import Operation
from isogloss.varieties import Model
from isogloss_services.classifier.prediction import predict_texts
from isogloss_services.kit.batching import Batcher
from isogloss_services.kit.resources import resource_router
from isogloss_services.kit.routing import needs, runtime_of
from isogloss_services.kit.submission import Submit

router = resource_router(StoredModel, verify=Model.load)

_batcher: Batcher[str, Prediction] = Batcher(most_items=256)


@router.post("", status_code=202)
def train(request: TrainRequest, submit: Submit) -> Operation:
    """Train a model, score it on held-out text, and refit it on everything."""
    stored = {"corpus": StoredCorpus}
    return submit("classifier.train", request, uploads=request.uploads, stored=stored)


@router.post("/{name}/predict", openapi_extra=needs("predict"))
async def predict(name: str, body: PredictRequest, request: Request) -> Predictions:
    """Say which variety each text is in."""
    work = partial(predict_texts, runtime_of(request), name, body)
    key = name, body.model_dump_json(exclude={"inputs"})
    return Predictions(predictions=await _batcher.run(key, body.inputs, work))
