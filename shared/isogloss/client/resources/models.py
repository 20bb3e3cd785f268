"""Training models, asking them and scoring them."""

import json
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Unpack

from isogloss.client.batches import batches
from isogloss.client.collection import Collection
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.display import Rows
from isogloss.files import FileLike
from isogloss.frames import each_text, index_of
from isogloss.schemas import keywords
from isogloss.schemas.base import checked
from isogloss.schemas.models.classification import Prediction, StrongestFeatures
from isogloss.schemas.models.requests import (
    Centre,
    CentreRequest,
    EvaluateRequest,
    PredictFileRequest,
    Predictions,
    PredictRequest,
    StoredEvaluation,
    StoredModel,
    StoredPredictions,
    TrainRequest,
)
from isogloss.schemas.models.similarity import Profiles
from isogloss.scratch import scratch_folder

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Models(Collection[StoredModel]):
    """`client.models`"""

    schema = StoredModel

    def train(self, *files: FileLike, **options: Unpack[keywords.TrainRequest]) -> Job[StoredModel]:
        """Train on files and folders."""
        return self._start(TrainRequest, options, uploads=files)

    def predict(
        self, model: str, texts: Iterable[str], **options: Unpack[keywords.PredictOptions]
    ) -> Rows[Prediction]:
        """Judge each text."""
        return Rows(self.stream(model, texts, **options), index_of(texts))

    def stream(
        self, model: str, texts: Iterable[str], **options: Unpack[keywords.PredictOptions]
    ) -> Iterator[Prediction]:
        """As `predict`, taking texts and giving answers a batch at a time."""
        url = self._path(model, "predict")
        for batch in batches(texts):
            request = checked(PredictRequest, {**options, "inputs": batch})
            yield from self._connection.post(url, request, Predictions).predictions

    def centre(self, model: str, texts: Iterable[str]) -> dict[str, float]:
        """Measure the leaning of a register on unlabelled texts. Pass it to `predict` as `centre`.

        Of more texts than fit in one request, a seeded choice is sent.
        """
        draw = Random(0).random  # a file may well be sorted by variety
        chosen = nsmallest(2_000, each_text(texts), key=lambda _: draw())
        request = checked(CentreRequest, {"inputs": next(batches(chosen))})
        return self._connection.post(self._path(model, "centre"), request, Centre).centre

    def strongest(self, model: str, top: int = 20) -> StrongestFeatures:
        """The features that speak most for each variety."""
        return self._connection.get(self._path(model, "features"), StrongestFeatures, top=top)

    def weights(self, model: str) -> "tuple[NDArray[Any], NDArray[Any]]":
        """The columns that have any weight, and their weights with a row for each variety."""
        import numpy as np

        with scratch_folder() as folder:
            file = self._connection.download(self._path(model, "weights"), folder / "weights.npz")
            with np.load(file) as arrays:
                return arrays["columns"], arrays["weights"]

    def profiles(self, model: str) -> Profiles:
        """The varieties of the model's corpus, compared by how often they use its features."""
        return self._connection.get(self._path(model, "profiles"), Profiles)


class FilePredictions(Collection[StoredPredictions]):
    """`client.predictions`"""

    schema = StoredPredictions

    def create(
        self, model: str, file: FileLike, **options: Unpack[keywords.PredictFileRequest]
    ) -> Job[StoredPredictions]:
        """Judge every text of a file."""
        return self._start(PredictFileRequest, {**options, "model": model}, upload=file)

    def rows(self, reference: str) -> Rows[dict[str, Any]]:
        """A row for each text, all in memory."""
        answer = self._connection.send(
            "GET", self._path(reference, "rows"), params={"format": "jsonl"}
        )
        return Rows(map(json.loads, answer.content.splitlines()))

    def save(self, reference: str, target: str | Path) -> Path:
        """Save a row for each text, as `.jsonl`, `.csv`, `.tsv` or `.xlsx`."""
        url = self._path(reference, "rows")
        return self._connection.download(url, target, format=format_of(target, "jsonl"))


class Evaluations(Collection[StoredEvaluation]):
    """`client.evaluations`"""

    schema = StoredEvaluation

    def create(
        self, model: str, *files: FileLike, **options: Unpack[keywords.EvaluateRequest]
    ) -> Job[StoredEvaluation]:
        """Score a model on labelled files or, given none, on its own corpus."""
        return self._start(EvaluateRequest, {**options, "model": model}, uploads=files)
