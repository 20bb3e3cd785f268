"""Training models, and asking them."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from io import BytesIO
from random import Random
from typing import TYPE_CHECKING, Any

from isogloss.client.batches import batches
from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.base import checked
from isogloss.schemas.models.classification import Prediction, StrongestFeatures
from isogloss.schemas.models.requests import (
    Centre,
    CentreRequest,
    Predictions,
    PredictRequest,
    StoredModel,
    TrainRequest,
)
from isogloss.schemas.models.similarity import Profiles

if TYPE_CHECKING:
    from numpy.typing import NDArray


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

    def centre(self, model: str, texts: Iterable[str]) -> dict[str, float]:
        """Measure the leaning of a register on unlabelled texts. Pass it to `predict` as `centre`.

        Of more texts than fit in one request, a seeded choice is sent.
        """
        draw = Random(0).random  # a file may well be sorted by variety
        chosen = nsmallest(2_000, texts, key=lambda _: draw())
        request = checked(CentreRequest, {"inputs": next(batches(chosen))})
        return self._connection.post(self._path(model, "centre"), request, Centre).centre

    def strongest(self, model: str, top: int = 20) -> StrongestFeatures:
        """The features that speak most for each variety."""
        return self._connection.get(self._path(model, "features"), StrongestFeatures, top=top)

    def weights(self, model: str) -> "tuple[NDArray[Any], NDArray[Any]]":
        """The columns that have any weight, and their weights with a row for each variety."""
        import numpy as np

        answer = self._connection.send("GET", self._path(model, "weights"))
        with np.load(BytesIO(answer.content)) as arrays:
            return arrays["columns"], arrays["weights"]

    def profiles(self, model: str) -> Profiles:
        """The varieties of the model's corpus, compared by how often they use its features."""
        return self._connection.get(self._path(model, "profiles"), Profiles)
