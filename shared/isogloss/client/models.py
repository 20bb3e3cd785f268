"""Training models, and asking them."""

from collections.abc import Iterable, Iterator
from typing import Any

from isogloss.client.batches import batches
from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.base import checked
from isogloss.schemas.model_requests import Predictions, PredictRequest, StoredModel, TrainRequest
from isogloss.schemas.models import Prediction


class Models(Collection[StoredModel]):
    """`client.models`"""

    schema = StoredModel

    def train(self, *files: FileLike, **options: Any) -> Job[StoredModel]:
        """Train on files and folders. `options` are the fields of `TrainRequest`."""
        return self._start(TrainRequest, options, uploads=files)

    def predict(self, model: str, texts: Iterable[str], **options: Any) -> list[Prediction]:
        """Judge each text. `options` are the fields of `PredictOptions`."""
        return list(self.stream(model, texts, **options))

    def stream(self, model: str, texts: Iterable[str], **options: Any) -> Iterator[Prediction]:
        """As `predict`, taking texts and giving answers a batch at a time."""
        url = self._path(model, "predict")
        for batch in batches(texts):
            request = checked(PredictRequest, options | {"inputs": batch})
            yield from self._connection.post(url, request, Predictions).predictions
