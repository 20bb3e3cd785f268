"""Compares a model's varieties, with everything that is known of it fetched from the classifier."""

from isogloss.errors import ConflictError, InputError
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.models.similarity import SimilarityOptions
from isogloss.schemas.models.similarity_requests import MeasureRequest, ModelSimilarity
from isogloss.similarity import Evidence, compare
from isogloss.similarity.intervals import Resamples
from isogloss.similarity.weights import WeightMeasures
from isogloss_services.kit.runtime import Runtime


def measure(
    runtime: Runtime, request: MeasureRequest, resamples: Resamples | None = None
) -> ModelSimilarity:
    classifier = runtime.peer("classifier")
    model = classifier.models.get(request.model)
    other = classifier.models.get(request.other) if request.other else None
    found = compare(
        evidence_of(runtime, model, request.evaluation),
        evidence_of(runtime, other) if other else None,
        narrowed(request, SimilarityOptions),
        resamples,
    )
    return ModelSimilarity(
        **dict(found),
        model=model.id,
        model_name=model.name,
        other=other.id if other else None,
        other_name=other.name if other else None,
        evaluation=classifier.evaluations.get(request.evaluation).id
        if request.evaluation
        else None,
    )


def evidence_of(runtime: Runtime, model: StoredModel, evaluation: str | None = None) -> Evidence:
    classifier, scores = runtime.peer("classifier"), model.evaluation
    if evaluation:
        scores = classifier.evaluations.get(evaluation)
        if [score.variety for score in scores.varieties] != model.varieties:
            raise InputError(
                "other_varieties",
                f"The evaluation {evaluation!r} is not of this model's varieties.",
            )
    try:
        profiles = classifier.models.profiles(model.id) if model.corpus else None
    except ConflictError as error:
        if error.code != "corpus_needed":
            raise
        profiles = None
    weights = runtime.cache.derived(
        model.id, "weights", lambda: WeightMeasures.of(classifier.models.weights(model.id)[1])
    )
    return Evidence(model, weights, profiles, scores)
