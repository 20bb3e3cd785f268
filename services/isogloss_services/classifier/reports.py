"""Gathers what the classifier's reports show."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from isogloss.errors import InputError, NotFoundError
from isogloss.reports import Report
from isogloss.schemas.models.comparison_requests import StoredComparison
from isogloss.schemas.models.reports import ModelReportOptions
from isogloss.schemas.models.requests import StoredEvaluation, StoredModel
from isogloss.schemas.models.similarity_requests import StoredSimilarity
from isogloss.schemas.models.unmasking import StoredUnmasking
from isogloss.schemas.resources import Resource
from isogloss_services.kit.runtime import Runtime

_Stored = TypeVar("_Stored", bound=Resource)

_FEATURES = 12
_SEARCHED = 200
"""How many of the newest results of a kind are looked through for one that belongs to a model."""


def of_model(runtime: Runtime, model: StoredModel, options: ModelReportOptions) -> Report:
    from isogloss.reports.varieties import model_report
    from isogloss_services.classifier.model_parts import strongest
    from isogloss_services.classifier.prediction import stored_model

    kept = _chosen(
        runtime, StoredSimilarity, None, lambda s: s.model == model.id and s.evaluation is None
    )
    other = runtime.catalog.get(StoredModel, options.other) if options.other else None
    if kept is None or other:
        similarity = runtime.peer("similarity").similarities.measure(
            model.id, other.id if other else None
        )
        if kept:  # which may have intervals
            similarity = kept.model_copy(update={"agreement": similarity.agreement})
    else:
        similarity = kept
    second = (other.name or other.id) if other else kept and (kept.other_name or kept.other)
    return model_report(
        model,
        similarity,
        corpus=model.corpus_summary,
        features=stored_model(runtime, model.id).names and strongest(runtime, model.id, _FEATURES),
        unmasking=_chosen(
            runtime, StoredUnmasking, options.unmasking, lambda u: u.model == model.id
        ),
        comparison=_chosen(
            runtime,
            StoredComparison,
            options.comparison,
            lambda c: c.of == "feature-sets" and c.corpus_digest == model.corpus_digest,
        ),
        names=(model.name or model.id, second or ""),
    )


def of_evaluation(runtime: Runtime, scores: StoredEvaluation) -> Report:
    from isogloss.reports.varieties import evaluation_report

    return evaluation_report(scores, {"model": scores.model})


def of_unmasking(runtime: Runtime, unmasking: StoredUnmasking) -> Report:
    from isogloss.reports.varieties import unmasking_report

    return unmasking_report(unmasking, {"model": unmasking.model})


def of_comparison(runtime: Runtime, comparison: StoredComparison) -> Report:
    from isogloss.reports.varieties import comparison_report

    return comparison_report(comparison)


def _chosen(
    runtime: Runtime, schema: type[_Stored], reference: str | None, fits: Callable[[_Stored], bool]
) -> _Stored | None:
    """The result that the reader named, or else the newest that fits."""
    if reference:
        if not fits(named := runtime.catalog.get(schema, reference)):
            message = f"The {schema.noun} {reference!r} is not of this model or its corpus."
            raise InputError("other_model", message)
        return named
    for item in runtime.catalog.page(schema, _SEARCHED, None).items:
        with suppress(NotFoundError):  # deleted since it was listed
            if fits(found := runtime.catalog.get(schema, item.id)):
                return found
    return None
