"""Scoring models."""

from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.models.requests import EvaluateRequest, StoredEvaluation


class Evaluations(Collection[StoredEvaluation]):
    """`client.evaluations`"""

    schema = StoredEvaluation

    def create(self, model: str, *files: FileLike, **options: Any) -> Job[StoredEvaluation]:
        """Score a model on labelled files or, given none, on its own corpus.

        `options` are the fields of `EvaluateRequest`.
        """
        return self._start(EvaluateRequest, options | {"model": model}, uploads=files)
