"""A trained model: its card, its classifier, and its form on disk."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from isogloss import saving
from isogloss.display import Rows, Tabular
from isogloss.errors import ConflictError, InputError
from isogloss.features.base import FeatureSet
from isogloss.features.counts import Counts
from isogloss.features.texts import Texts, pack
from isogloss.formats import MODELS
from isogloss.frames import as_texts, index_of
from isogloss.schemas import keywords
from isogloss.schemas.base import amended
from isogloss.schemas.models.classification import (
    ModelCard,
    Prediction,
    PredictOptions,
    StrongestFeatures,
)
from isogloss.varieties.linear.weights import LinearModel, Scores
from isogloss.varieties.prediction.batch import (
    TOO_LITTLE_EVIDENCE,
    PredictionBatch,
    predictions_of,
    uncollected,
)
from isogloss.varieties.prediction.calibration import Calibration
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.prediction.explanation import Explainer
from isogloss.varieties.prediction.novelty import NoveltyDetector
from isogloss.varieties.prediction.stacking import Stack
from isogloss.varieties.stored_features import load_feature_set

_DEFAULTS = PredictOptions()


@dataclass(frozen=True)
class Model(Tabular):
    """Tells the varieties of a language apart. Threads may share it."""

    main_table = ModelCard.main_table

    card: ModelCard
    classifier: Classifier
    names: StrongestFeatures | None = field(repr=False)
    """The table of named features. A starter model has none, since it holds no text."""

    @property
    def features(self) -> FeatureSet:
        return self.classifier.features

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        return self.classifier.linear.table.nbytes

    def weights(self) -> NDArray[np.float32]:
        """Shape (varieties, columns), in the order of `card.varieties`."""
        return self.classifier.linear.weights()

    def feature_names(self, columns: Iterable[int], texts: Iterable[Texts] = ()) -> dict[int, str]:
        """Readable names of columns. Hashed columns are looked for in `texts`."""
        return self.features.names(columns, texts)

    def strongest(self, count: int = 20) -> StrongestFeatures:
        """The features that speak most for each variety, up to a hundred."""
        if self.names is None:
            raise ConflictError(
                "corpus_needed",
                "A starter model holds no text, so it cannot name its features. Ask for the spans "
                "of a text with `explain`, or train a model of your own.",
            )
        return StrongestFeatures(varieties={v: f[:count] for v, f in self.names.varieties.items()})

    def predict(
        self,
        texts: Iterable[str],
        options: PredictOptions = _DEFAULTS,
        *,
        features: Counts | None = None,
        **chosen: Unpack[keywords.PredictOptions],
    ) -> Rows[Prediction]:
        """Answer for each text. `features` are the texts' counts, if they are already made."""
        records = self.records(texts, amended(options, chosen), features=features)
        return Rows(predictions_of(records), index_of(texts))

    def records(
        self,
        texts: Iterable[str],
        options: PredictOptions = _DEFAULTS,
        *,
        features: Counts | None = None,
    ) -> list[dict[str, Any]]:
        """As `predict`, with plain dictionaries."""
        texts = as_texts(texts)
        scores, batch = self._judged(texts, options, features)
        records = batch.records()
        if options.explain and texts:
            judged = np.flatnonzero(batch.reasons <= TOO_LITTLE_EVIDENCE).tolist()
            with uncollected():
                spans = Explainer(self.classifier, texts, scores, options).spans(judged)
                for row, record in enumerate(records):
                    record["spans"] = spans.get(row, [])
        return records

    def judge(
        self,
        texts: Iterable[str],
        options: PredictOptions = _DEFAULTS,
        *,
        features: Counts | None = None,
    ) -> PredictionBatch:
        """As `predict`, with arrays and no spans. It is the quickest for many short texts."""
        return self._judged(as_texts(texts), options, features)[1]

    def centre(self, texts: Iterable[str]) -> dict[str, float]:
        """Measure the leaning of a register on unlabelled texts, for `PredictOptions.centre`."""
        scores, batch = self._judged(as_texts(texts), _DEFAULTS, None)
        return self.classifier.centre(scores, batch.reasons <= TOO_LITTLE_EVIDENCE)

    def _judged(
        self, texts: Sequence[str], options: PredictOptions, counts: Counts | None
    ) -> tuple[Scores, PredictionBatch]:
        if counts is not None and (counts.width, len(counts)) != (self.features.width, len(texts)):
            raise InputError(
                "bad_feature_batch", "These are not this model's features of these texts."
            )
        scores = self.classifier.score(pack(texts), counts)
        return scores, self.classifier.judge(scores, options, lambda rows: [texts[i] for i in rows])

    def save(self, folder: str | Path) -> None:
        """Write plain arrays and a JSON manifest."""
        folder, own = Path(folder), self.classifier
        arrays = own.linear.to_arrays() | own.calibration.to_arrays() | own.novelty.to_arrays()
        arrays |= {} if own.thresholds is None else {"thresholds": own.thresholds}
        fields: dict[str, Any] = {
            "card": self.card.model_dump(),
            "names": self.names and self.names.model_dump(),
        }
        if own.stack:
            arrays, fields = arrays | own.stack.to_arrays(), fields | {"markers": own.stack.markers}
        saving.write(
            folder,
            "model",
            fields,
            arrays,
            compressed=bool(self.card.options.max_features),
            version=MODELS,
        )
        self.features.save(folder)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """Read what `save` wrote."""
        folder = Path(folder)
        manifest, arrays = saving.read(folder, "model", MODELS)
        card = ModelCard.model_validate(manifest["card"])
        features = load_feature_set(card.features, folder)
        classifier = Classifier(
            card.varieties,
            card.language,
            features,
            LinearModel.from_arrays(features.width, len(card.varieties), arrays),
            Calibration.from_arrays(arrays),
            NoveltyDetector.from_arrays(arrays),
            arrays.get("thresholds"),
            Stack.from_arrays(arrays, manifest["markers"]) if "markers" in manifest else None,
            card.regions,
        )
        names = manifest["names"] and StrongestFeatures.model_validate(manifest["names"])
        return cls(card, classifier, names)
