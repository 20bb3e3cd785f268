"""The answers for a batch of texts, as arrays and as objects."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.schemas.models.classification import Prediction, Reason, Span
from isogloss.varieties.metrics import Labels

REASONS: tuple[Reason | None, ...] = (None, "too_little_evidence", "other_language", "no_words")
ANSWERED, TOO_LITTLE_EVIDENCE, OTHER_LANGUAGE, NO_WORDS = range(4)


@dataclass(frozen=True, slots=True)
class PredictionBatch:
    """Arrays with a row for each text and, where they have columns, one for each label."""

    labels: list[str]
    probabilities: Floats
    best: NDArray[np.int64]
    """The place of the likeliest label, even where the model declines."""
    candidates: Labels
    fits: Labels | None
    """From a model of label lists, each label that the text fits."""
    words: NDArray[np.int32]
    unfamiliar: NDArray[np.bool_]
    reasons: NDArray[np.int64]
    """A place in `REASONS`: 0 where the model answers."""
    languages: list[str | None]

    @property
    def answers(self) -> Labels:
        """What is scored: the labels that fit, or else the likeliest."""
        return (
            np.eye(len(self.labels), dtype=np.bool_)[self.best] if self.fits is None else self.fits
        )

    @property
    def varieties(self) -> list[str | None]:
        """The likeliest label of each text, or None where the model declines."""
        labels = [*self.labels, None]
        return [labels[at] for at in np.where(self.reasons, -1, self.best).tolist()]

    def records(self) -> list[dict[str, Any]]:
        """The fields of each text's `Prediction`."""
        labels, records = self.labels, []
        order = (-self.probabilities).argsort(axis=1, kind="stable")
        for p, ranked, count, words, reason, language, unfamiliar in zip(
            self.probabilities.tolist(),
            np.array(labels, object)[order].tolist(),
            self.candidates.sum(axis=1).tolist(),
            self.words.tolist(),
            self.reasons.tolist(),
            self.languages,
            self.unfamiliar.tolist(),
            strict=True,
        ):
            judged = reason <= TOO_LITTLE_EVIDENCE
            records.append(
                {
                    "variety": None if reason else ranked[0],
                    "probability": None if reason else max(p),
                    "probabilities": dict(zip(labels, p, strict=False)) if judged else {},
                    "candidates": ranked[:count] if judged else [],
                    "words": words,
                    "reason": REASONS[reason],
                    "region": None,
                    "language": language,
                    "unfamiliar": unfamiliar,
                    "varieties": None,
                    "spans": None,
                }
            )
        if self.fits is not None:
            for record, ranked, fits in zip(records, order.tolist(), self.fits, strict=True):
                record["varieties"] = (
                    [] if record["reason"] else [labels[i] for i in ranked if fits[i]]
                )
        return records


def predictions_of(records: list[dict[str, Any]]) -> list[Prediction]:
    """Wrap records as they are. Validating one would take longer than judging its sentence."""
    predictions, fields, put = [], set(Prediction.model_fields), object.__setattr__
    for record in records:
        if record["spans"]:
            record["spans"] = [Span(**span) for span in record["spans"]]
        prediction = object.__new__(Prediction)  # what `model_construct` does, less its searching
        put(prediction, "__dict__", record)
        put(prediction, "__pydantic_fields_set__", fields)
        put(prediction, "__pydantic_extra__", None)
        put(prediction, "__pydantic_private__", None)
        predictions.append(prediction)
    return predictions
