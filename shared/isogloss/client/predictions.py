"""Judging whole files."""

from pathlib import Path
from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.models.requests import PredictFileRequest, StoredPredictions


class Predictions(Collection[StoredPredictions]):
    """`client.predictions`"""

    schema = StoredPredictions

    def create(self, model: str, file: FileLike, **options: Any) -> Job[StoredPredictions]:
        """Judge every text of a file. `options` are the fields of `PredictFileRequest`."""
        return self._start(PredictFileRequest, options | {"model": model}, upload=file)

    def save(self, reference: str, target: str | Path) -> Path:
        """Save a row for each text, as `.jsonl`, `.csv`, `.tsv` or `.xlsx`."""
        url = self._path(reference, "rows")
        return self._connection.download(url, target, format=format_of(target, "jsonl"))
