"""Comparing a model's varieties."""

from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.http import path
from isogloss.client.operations import Job
from isogloss.schemas.base import checked
from isogloss.schemas.models.similarity_requests import (
    MeasureRequest,
    ModelSimilarity,
    ModelUniqueness,
    SimilarityRequest,
    StoredSimilarity,
)


class Similarities(Collection[StoredSimilarity]):
    """`client.similarities`"""

    schema = StoredSimilarity

    def measure(self, model: str, other: str | None = None, **options: Any) -> ModelSimilarity:
        """Every measure, at once and unstored. `options` are the fields of `MeasureRequest`."""
        request = checked(MeasureRequest, options | {"model": model, "other": other})
        return self._connection.post(self._path("measure"), request, ModelSimilarity)

    def create(self, model: str, other: str | None = None, **options: Any) -> Job[StoredSimilarity]:
        """As `measure`, in a job that stores the result and can add intervals (`resamples`)."""
        return self._start(SimilarityRequest, options | {"model": model, "other": other})

    def uniqueness(self, model: str) -> ModelUniqueness:
        """The ranking alone."""
        return self._connection.get(path("uniqueness", model), ModelUniqueness)
