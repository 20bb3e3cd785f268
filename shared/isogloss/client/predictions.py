"""Judging whole files."""

from pathlib import Path
from typing import Any, get_args

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike, named_format
from isogloss.schemas.model_requests import PredictFileRequest, RowFormat, StoredPredictions


class Predictions(Collection[StoredPredictions]):
    """`client.predictions`"""

    schema = StoredPredictions

    def create(self, model: str, file: FileLike, **options: Any) -> Job[StoredPredictions]:
        """Judge every text of a file. `options` are the fields of `PredictFileRequest`."""
        return self._start(PredictFileRequest, options | {"model": model}, upload=file)

    def save(self, reference: str, target: str | Path) -> Path:
        """Save a row for each text, as `.jsonl`, `.csv`, `.tsv` or `.xlsx`."""
        url = self._path(reference, "rows")
        return self._connection.download(url, target, format=row_format(target))


def row_format(target: str | Path) -> str:
    """The format that a file's name asks for."""
    return named_format(target, get_args(RowFormat))
