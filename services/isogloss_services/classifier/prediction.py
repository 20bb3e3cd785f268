"""Asks a stored model, with features from the featurizer where that is a separate service."""

from typing import Any

from isogloss import varieties
from isogloss.errors import NotFoundError
from isogloss.schemas.models.classification import PredictOptions
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.resources import AUTO
from isogloss_services.kit.runtime import Runtime


def stored_model(runtime: Runtime, reference: str) -> "varieties.Model":
    """A model by its name or id, through the cache."""
    return _version(runtime, reference)[1]


def _version(runtime: Runtime, reference: str) -> tuple[str, "varieties.Model"]:
    return runtime.cache.version(StoredModel, reference, varieties.Model.load, _need)


def _need(model: StoredModel, stored: int) -> int:
    """Hashed n-grams have a weight of two bytes in each of a million columns."""
    return stored + (len(model.varieties) << 21 if model.features.name == "ngrams" else stored)


def predict_texts(
    runtime: Runtime, reference: str, options: PredictOptions, texts: list[str], *, hop: bool = True
) -> list[dict[str, Any]]:
    """The fields of a `Prediction` for each text. Without `hop`, features are counted here."""
    try:
        identifier, model = _version(runtime, reference)
    except NotFoundError:
        if reference != AUTO:
            raise
        from isogloss.varieties.prediction.starters import any_language_records

        def ask(language: str, own: list[str]) -> list[dict[str, Any]]:
            return predict_texts(runtime, f"starter-{language}", options, own, hop=hop)

        return any_language_records(texts, options, ask)
    if not hop or runtime.settings.featurizer_url is None:
        return model.records(texts, options)
    counts = runtime.peer("featurizer").features.count(texts, model=identifier)
    return model.records(texts, options, features=counts)
