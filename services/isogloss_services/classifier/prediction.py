"""Asks a stored model, with features from the featurizer where that is a separate service."""

from isogloss.schemas.model_requests import StoredModel
from isogloss.schemas.models import Prediction, PredictOptions
from isogloss.varieties import Model
from isogloss_services.kit.runtime import Runtime


def predict_texts(
    runtime: Runtime, reference: str, options: PredictOptions, texts: list[str]
) -> list[Prediction]:
    identifier, model = runtime.cache.version(StoredModel, reference, Model.load)
    if runtime.settings.featurizer_url is None:
        return model.predict(texts, options)
    counts = runtime.peer("featurizer").features.count(texts, model=identifier)
    return model.predict(texts, options, features=counts)
