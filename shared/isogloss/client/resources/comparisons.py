"""Comparing varieties, feature sets and groupings, and unmasking models."""

from collections.abc import Mapping
from typing import Unpack

from isogloss.client.collection import Collection
from isogloss.client.http import path
from isogloss.client.operations import Job, Operations
from isogloss.files import FileLike
from isogloss.schemas import keywords
from isogloss.schemas.base import checked
from isogloss.schemas.models.classification import Groups
from isogloss.schemas.models.comparison_requests import FeatureComparisonRequest, StoredComparison
from isogloss.schemas.models.groupings import GroupingRequest
from isogloss.schemas.models.similarity_requests import (
    MeasureRequest,
    ModelSimilarity,
    ModelUniqueness,
    SimilarityRequest,
    StoredSimilarity,
)
from isogloss.schemas.models.unmasking import ModelUnmasking, StoredUnmasking, UnmaskRequest


class Similarities(Collection[StoredSimilarity]):
    """`client.similarities`"""

    schema = StoredSimilarity

    def measure(
        self, model: str, other: str | None = None, **options: Unpack[keywords.MeasureRequest]
    ) -> ModelSimilarity:
        """Every measure, at once and unstored."""
        request = checked(MeasureRequest, {**options, "model": model, "other": other})
        return self._connection.post(self._path("measure"), request, ModelSimilarity)

    def create(
        self, model: str, other: str | None = None, **options: Unpack[keywords.SimilarityRequest]
    ) -> Job[StoredSimilarity]:
        """As `measure`, in a job that stores the result and can add intervals (`resamples`)."""
        return self._start(SimilarityRequest, {**options, "model": model, "other": other})

    def uniqueness(self, model: str) -> ModelUniqueness:
        """The ranking alone."""
        return self._connection.get(path("uniqueness", model), ModelUniqueness)


class Unmaskings(Collection[StoredUnmasking]):
    """`client.unmaskings`"""

    schema = StoredUnmasking

    def create(self, model: str, **options: Unpack[keywords.UnmaskRequest]) -> Job[StoredUnmasking]:
        """Unmask a model."""
        return self._start(UnmaskRequest, {**options, "model": model})

    def so_far(self, operation: str) -> ModelUnmasking | None:
        """The rounds that an operation has done: all once it has succeeded, and None before one."""
        found = Operations(self._connection).get(operation)
        if found.done:
            return self.get(found.require_result().id)
        return ModelUnmasking.model_validate(found.partial) if found.partial else None


class Comparisons(Collection[StoredComparison]):
    """`client.comparisons`"""

    schema = StoredComparison

    def feature_sets(
        self, *files: FileLike, **options: Unpack[keywords.FeatureComparisonRequest]
    ) -> Job[StoredComparison]:
        """Score the paper's six feature sets on labelled files."""
        return self._start(FeatureComparisonRequest, options, "feature-sets", uploads=files)

    def groupings(
        self,
        groupings: Mapping[str, Groups] | FileLike,
        *files: FileLike,
        **options: Unpack[keywords.GroupingRequest],
    ) -> Job[StoredComparison]:
        """Rank ways to group the varieties of labelled files, given by name or as a table."""
        named, table = (groupings, None) if isinstance(groupings, Mapping) else (None, groupings)
        fields = options if named is None else {**options, "groupings": named}
        return self._start(GroupingRequest, fields, "groupings", uploads=files, table=table)
