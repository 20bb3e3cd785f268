"""Ranking feature sets and groupings."""

from collections.abc import Mapping
from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.models.classification import Groups
from isogloss.schemas.models.comparison_requests import FeatureComparisonRequest, StoredComparison
from isogloss.schemas.models.groupings import GroupingRequest


class Comparisons(Collection[StoredComparison]):
    """`client.comparisons`"""

    schema = StoredComparison

    def feature_sets(self, *files: FileLike, **options: Any) -> Job[StoredComparison]:
        """Score the paper's six feature sets on labelled files.

        `options` are the fields of `FeatureComparisonRequest`.
        """
        return self._start(FeatureComparisonRequest, options, "feature-sets", uploads=files)

    def groupings(
        self, groupings: Mapping[str, Groups] | FileLike, *files: FileLike, **options: Any
    ) -> Job[StoredComparison]:
        """Rank ways to group the varieties of labelled files, given by name or as a table.

        `options` are the fields of `GroupingRequest`.
        """
        if isinstance(groupings, Mapping):
            options["groupings"] = groupings
        table = None if isinstance(groupings, Mapping) else groupings
        return self._start(GroupingRequest, options, "groupings", uploads=files, table=table)
