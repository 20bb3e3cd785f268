"""How unique each of a model's varieties is."""

from isogloss.schemas.models.similarity_requests import ModelUniqueness
from isogloss.similarity.uniqueness import uniqueness
from isogloss_services.kit.http.routing import CurrentRuntime, new_router
from isogloss_services.kit.http.weight import heavy
from isogloss_services.similarity.measuring import evidence_of

router = new_router("uniqueness")


@router.get("/{model}")
@heavy
def rank(model: str, runtime: CurrentRuntime) -> ModelUniqueness:
    """Rank a model's varieties by the summed rank correlations of their weights."""
    stored = runtime.peer("classifier").models.get(model)
    return ModelUniqueness(**dict(uniqueness(evidence_of(runtime, stored))), model=stored.id)
