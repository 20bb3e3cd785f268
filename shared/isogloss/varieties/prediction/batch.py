"""The answers for a batch of texts, as arrays and as objects."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, pairwise, repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from isogloss.arrays import Floats
from isogloss.schemas.models.classification import Marker, Prediction, Reason, Region, Span
from isogloss.varieties.metrics import Labels
from isogloss.varieties.prediction.regions import Placings

_Schema = TypeVar("_Schema", Prediction, Region, Span)

REASONS: tuple[Reason | None, ...] = (
    None,
    "not_sure",
    "too_little_evidence",
    "other_language",
    "no_words",
)
ANSWERED, NOT_SURE, TOO_LITTLE_EVIDENCE, OTHER_LANGUAGE, NO_WORDS = range(5)


@contextmanager
def uncollected() -> Iterator[None]:
    """Answers hold no cycles, and searching them for any takes as long as making them."""
    if collecting := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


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
    regions: Placings | None = None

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

    @uncollected()
    def records(self) -> list[dict[str, Any]]:
        """The fields of each text's `Prediction`."""
        labels, records = self.labels, []
        order = (-self.probabilities).argsort(axis=1, kind="stable")
        judged = self.reasons <= TOO_LITTLE_EVIDENCE
        # One flat list for all texts is far quicker to make than a list for each.
        values = iter(self.probabilities[judged].ravel().tolist())
        tables = map(dict, map(zip, repeat(labels), repeat(values)))
        counts = self.candidates.sum(axis=1) * judged
        ranked = np.array(labels, object)[order[np.arange(len(labels)) < counts[:, None]]].tolist()
        for variety, top, (first, last), words, reason, language, unfamiliar in zip(
            self.varieties,
            self.probabilities.max(axis=1).tolist(),
            pairwise([0, *counts.cumsum().tolist()]),
            self.words.tolist(),
            self.reasons.tolist(),
            self.languages,
            self.unfamiliar.tolist(),
            strict=True,
        ):
            records.append(
                {
                    "variety": variety,
                    "probability": None if reason else top,
                    "probabilities": next(tables) if reason <= TOO_LITTLE_EVIDENCE else {},
                    "candidates": ranked[first:last],
                    "words": words,
                    "reason": REASONS[reason],
                    "region": None,
                    "language": language,
                    "unfamiliar": unfamiliar,
                    "varieties": None,
                    "spans": None,
                }
            )
        if self.regions:
            groups, chosen, sums = self.regions
            rows = np.flatnonzero((chosen >= 0) & judged)
            for row, at, p in zip(
                *(a.tolist() for a in (rows, chosen[rows], sums[rows])), strict=True
            ):
                name, members = groups[at]
                records[row]["region"] = {"name": name, "varieties": [*members], "probability": p}
        if self.fits is not None:
            for record, places, fits in zip(records, order.tolist(), self.fits, strict=True):
                record["varieties"] = (
                    [] if record["reason"] else [labels[i] for i in places if fits[i]]
                )
        return records


def _wrapped(schema: type[_Schema], records: list[dict[str, Any]]) -> list[_Schema]:
    """What `model_construct` does, less its searching."""
    wrapped = list(map(object.__new__, repeat(schema, len(records))))
    slots: dict[str, Iterable[Any]] = {
        "__dict__": records,
        "__pydantic_fields_set__": repeat(set(schema.model_fields)),
        "__pydantic_extra__": repeat(None),
        "__pydantic_private__": repeat(None),
    }
    for name, values in slots.items():
        deque(map(vars(BaseModel)[name].__set__, wrapped, values), maxlen=0)
    return wrapped


@uncollected()
def predictions_of(records: list[dict[str, Any]]) -> list[Prediction]:
    """Wrap records as they are. Validating one would take longer than judging its sentence."""
    placed = [record for record in records if record["region"]]
    regions = _wrapped(Region, [record["region"] for record in placed])
    for record, region in zip(placed, regions, strict=True):
        record["region"] = region
    explained = [record for record in records if record["spans"]]
    spans = [span for record in explained for span in record["spans"]]
    for span in spans:
        span["marker"] = span["marker"] and Marker(**span["marker"])
    wrapped = iter(_wrapped(Span, spans))
    for record in explained:
        record["spans"] = list(islice(wrapped, len(record["spans"])))
    return _wrapped(Prediction, records)
