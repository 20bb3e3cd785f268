"""Ranking feature sets and groupings."""

from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.comparison_requests import FeatureComparisonRequest, StoredComparison


class Comparisons(Collection[StoredComparison]):
    """`client.comparisons`"""

    schema = StoredComparison

    def feature_sets(self, *files: FileLike, **options: Any) -> Job[StoredComparison]:
        """Score the paper's six feature sets on labelled files.

        `options` are the fields of `FeatureComparisonRequest`.
        """
        return self._start(FeatureComparisonRequest, options, "feature-sets", uploads=files)
