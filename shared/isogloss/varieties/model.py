"""A trained model: its card, its classifier, and its form on disk."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import orjson
from numpy.typing import NDArray

from isogloss.errors import ConflictError
from isogloss.features.base import FeatureSet
from isogloss.features.counts import Counts
from isogloss.features.registry import load_feature_set
from isogloss.features.texts import Texts, pack
from isogloss.schemas.models import ModelCard, Prediction, PredictOptions
from isogloss.varieties.calibration import Calibration
from isogloss.varieties.classifier import Classifier
from isogloss.varieties.linear import Linear

FORMAT = 1
_MANIFEST = "model.json"
_ARRAYS = "model.npz"
_DEFAULTS = PredictOptions()


@dataclass(frozen=True)
class Model:
    """Tells the varieties of a language apart. Threads may share it."""

    card: ModelCard
    classifier: Classifier

    @property
    def features(self) -> FeatureSet:
        return self.classifier.features

    def weights(self) -> NDArray[np.float32]:
        """Shape (varieties, columns), in the order of `card.varieties`."""
        return self.classifier.linear.weights()

    def feature_names(self, columns: Iterable[int], texts: Iterable[Texts] = ()) -> dict[int, str]:
        """Readable names of columns. Hashed columns are looked for in `texts`."""
        return self.features.names(columns, texts)

    def predict(
        self,
        texts: Sequence[str],
        options: PredictOptions = _DEFAULTS,
        *,
        features: Counts | None = None,
    ) -> list[Prediction]:
        """Answer for each text. `features` are the texts' counts, if they are already made."""
        if not texts:
            return []
        linear = self.classifier.linear
        scores = (
            linear.read(self.features, pack(texts)) if features is None else linear.score(features)
        )
        verdicts = self.classifier.judge(scores, options)
        labels, predictions = verdicts.labels, []
        for p, kept, words in zip(
            verdicts.probabilities.tolist(),
            verdicts.candidates,
            verdicts.words.tolist(),
            strict=True,
        ):
            order = sorted(range(len(p)), key=lambda at: -p[at])
            predictions.append(
                Prediction(
                    variety=labels[order[0]] if words else None,
                    probability=p[order[0]] if words else None,
                    probabilities=dict(zip(labels, p, strict=True)) if words else {},
                    candidates=[labels[at] for at in order if kept[at] and words],
                    words=words,
                    reason=None if words else "no_words",
                    language=self.card.language,
                )
            )
        return predictions

    def save(self, folder: Path) -> None:
        """Write plain arrays and a JSON manifest."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        arrays = self.classifier.linear.to_arrays() | self.classifier.calibration.to_arrays()
        np.savez(folder / _ARRAYS, allow_pickle=False, **arrays)
        self.features.save(folder)
        manifest = {"format": FORMAT, "card": self.card.model_dump()}
        (folder / _MANIFEST).write_bytes(orjson.dumps(manifest))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        folder = Path(folder)
        manifest = orjson.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise ConflictError(
                "newer_format",
                f"This model has format {manifest['format']}, and this isogloss reads up to "
                f"{FORMAT}. Upgrade isogloss.",
            )
        card = ModelCard.model_validate(manifest["card"])
        features = load_feature_set(card.features, folder)
        with np.load(folder / _ARRAYS) as arrays:
            classifier = Classifier(
                card.varieties,
                card.language,
                card.label_lists,
                features,
                Linear.from_arrays(features.width, arrays),
                Calibration.from_arrays(arrays),
            )
        return cls(card, classifier)
