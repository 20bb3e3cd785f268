"""Why a model answers as it does: the spans of one text, and the strongest features of all."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from isogloss.arrays import Floats, Singles
from isogloss.features.base import Occurrences
from isogloss.features.characters import character_table
from isogloss.features.texts import Texts, pack, places_as_sent
from isogloss.schemas.models.classification import (
    NAMED_FEATURES,
    Feature,
    PredictOptions,
    StrongestFeatures,
)
from isogloss.varieties.linear.weights import Scores
from isogloss.varieties.prediction.attribution import by_token, pushes, tally
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.prediction.stacking import HINGE, HINT, MARGIN, OWN_RATES

SPANS = 10

_FAINT = 0.05
"""A span is left out if it is weaker than this share of the strongest."""
_WINDOW = 1 << 16
"""A text is read so many characters at a time, which bounds the memory that it takes."""

Record = dict[str, Any]


def contrasts(classifier: Classifier, scores: Scores, options: PredictOptions) -> Floats:
    """For each text, the log-odds that a unit of each variety's margin adds to the answer.

    That is for the likeliest label against the next. Next to a starter model's likeliest there is
    often a neighbour that shares all its signs, so there it is against the mean of all the others.
    """
    predictor, calibration = classifier.predictor(options), classifier.calibration
    own = predictor.of_varieties(calibration, scores.margins, scores.words)
    p, members = predictor.of_labels(own), predictor.of_labels(np.eye(own.shape[1])).T
    ranked = np.argsort(-p, axis=1, kind="stable")[:, :2]
    shares = members[ranked] * own[:, None]
    if classifier.stack and p.shape[1] > 1:
        shares[:, 1] = (1 - members[ranked[:, 0]]) * np.isfinite(predictor.log_prior)
    shares /= np.maximum(shares.sum(axis=2, keepdims=True), 1e-300)
    return np.asarray(
        np.array([1, -1][: ranked.shape[1]]) @ shares * calibration.slope(scores.words)[:, None]
    )


def _windows(text: str) -> Iterator[tuple[int, str, str]]:
    """Where each stretch of a text starts, the stretch, and the same in NFC."""
    start = 0
    while start < len(text):
        end = start + _WINDOW
        if end < len(text):
            end = text.rfind(" ", end - 100, end) + 1 or end
        sent = text[start:end].encode(errors="replace").decode()  # JSON has no half of a pair
        yield start, sent, unicodedata.normalize("NFC", sent)
        start = end


def _each_once(spans: list[Record]) -> list[Record]:
    """Put the weight of a repeated word on one of its spans."""
    firsts: dict[str, Record] = {}
    for span in spans:
        if (first := firsts.setdefault(span["text"].lower(), span)) is not span:
            first["weight"] += span["weight"]
    return list(firsts.values())


class Explainer:
    """Explains one batch of texts. A feature's weight is shared among its occurrences."""

    def __init__(
        self, classifier: Classifier, texts: Sequence[str], scores: Scores, options: PredictOptions
    ) -> None:
        linear, stack, contrast = (
            classifier.linear,
            classifier.stack,
            contrasts(classifier, scores, options),
        )
        self._classifier, self._texts = classifier, texts
        self._of_grammar = classifier.features.spec.name == "constructions"
        self._damp = classifier.features.spec.name != "ngrams"
        self._scorers = [stack.lexicon, stack.rates] if stack else []
        self._tables: list[Any] = [
            linear.table,
            *(own.table.reshape(len(own.table), -1) for own in self._scorers),
        ]
        self._repeats = [np.zeros(len(table), np.uint32) for table in self._tables]
        further = []
        if stack and scores.terms is not None:
            worth = stack.slopes_of(scores.terms, scores.words)[:, :, None] * contrast[:, None]
            contrast = worth[:, MARGIN] + worth[:, HINGE] * (scores.terms[:, HINGE] > 0)
            contrast = contrast @ stack.kinship.T
            further = [worth[:, HINT : HINT + 3], worth[:, OWN_RATES:]]
        self._contrasts: list[Singles] = [
            own.reshape(len(texts), -1).astype(np.float32)
            for own in (contrast * linear.steps[:-1], *further)
        ]

    def spans(self, row: int) -> list[Record]:
        """The words and signs that pushed the decision most, with offsets into the text as sent."""
        text, squares, found = self._texts[row], 0.0, []
        whole = [*_windows(text)] if len(text) <= _WINDOW else []
        for _, _, composed in whole or _windows(text):
            found = self._occurrences(composed)
            squares += tally(found[0].columns, self._repeats[0], self._damp)
            for own, repeats in zip(found[1:], self._repeats[1:], strict=True):
                tally(own.columns, repeats, False)
        spans = []
        for start, sent, composed in whole or _windows(text):
            found = found if whole else self._occurrences(composed)
            places = None if sent == composed else places_as_sent(sent)
            for span in self._strongest(row, composed, found, max(squares, 1) ** -0.5):
                first, last = span["start"], span["end"]
                first, last = (places[first], places[last]) if places else (first, last)
                span["start"], span["end"], span["text"] = (
                    start + first,
                    start + last,
                    sent[first:last],
                )
                spans.append(span)
        for own, repeats in zip(found, self._repeats, strict=False):
            repeats[own.columns if whole else ...] = 0
        spans = _each_once(spans) if self._classifier.stack else spans
        spans.sort(key=lambda span: -abs(span["weight"]))
        least = max(_FAINT * abs(spans[0]["weight"]), 1e-9) if spans else 0
        return [span for span in spans[:SPANS] if abs(span["weight"]) > least]

    def _occurrences(self, text: str) -> list[Occurrences]:
        found = [self._classifier.features.occurrences(text)]
        if not self._scorers:
            return found
        packed = pack([text])
        for scorer in self._scorers:
            offsets, *columns = scorer.finder.find(packed)
            found.append(Occurrences(*(column[: offsets[1]] for column in columns)))
        return found

    def _strongest(
        self, row: int, text: str, found: list[Occurrences], scale: float
    ) -> list[Record]:
        shares = [
            pushes(own.columns, repeats, self._damp, table, contrast[row])
            for own, repeats, table, contrast in zip(
                found, self._repeats, self._tables, self._contrasts, strict=True
            )
        ]
        shares[0] *= scale
        parts: Any = [own.starts for own in found], [own.ends for own in found], shares
        joined = (part[0] if len(part) == 1 else np.concatenate(part) for part in parts)
        starts, ends, weights = by_token(
            np.frombuffer(text.encode(), np.uint8), character_table(), *joined
        )
        markers, stack = {}, self._classifier.stack
        if stack and len(found[1].columns):  # an entry of several words is one span
            firsts, lasts = (
                ends.searchsorted(found[1].starts, "right"),
                starts.searchsorted(found[1].ends),
            )
            for entry, first, last in zip(
                found[1].columns.tolist(), firsts.tolist(), lasts.tolist(), strict=True
            ):
                total, markers[first] = weights[first:last].sum(), stack.markers[entry]
                weights[first:last] = 0
                weights[first], ends[first] = total, ends[last - 1]
        chosen = (-np.abs(weights)).argsort(kind="stable")[:SPANS]
        return [
            {
                "start": start,
                "end": end,
                "text": "",
                "weight": weight,
                "construction": self._construction(found[0], shares[0] * weight, start, end)
                if self._of_grammar and weight
                else None,
                "marker": markers.get(at),
            }
            for at, start, end, weight in zip(
                chosen.tolist(),
                starts[chosen].tolist(),
                ends[chosen].tolist(),
                weights[chosen].tolist(),
                strict=True,
            )
        ]

    def _construction(
        self, found: Occurrences, agreement: Floats, start: int, end: int
    ) -> str | None:
        over = np.flatnonzero((found.starts <= start) & (found.ends >= end))
        if not len(over):
            return None
        column = int(found.columns[over[agreement[over].argmax()]])
        return self._classifier.features.names([column], ())[column]


def strongest_features(classifier: Classifier, texts: Iterable[Texts]) -> StrongestFeatures:
    """Each variety's highest weights, under the names that they have in the training `texts`."""
    linear, best = classifier.linear, {}
    for lane, variety in enumerate(classifier.varieties):
        levels = np.ascontiguousarray(linear.table[:, lane])
        columns = np.flatnonzero(levels > 0)
        if len(columns) > NAMED_FEATURES:
            columns = columns[np.argpartition(-levels[columns], NAMED_FEATURES)[:NAMED_FEATURES]]
        columns = columns[np.lexsort((columns, -levels[columns]))]
        best[variety] = dict(zip(columns.tolist(), linear.weights(columns)[lane], strict=True))
    names = classifier.features.names({column for own in best.values() for column in own}, texts)
    return StrongestFeatures(
        varieties={
            variety: [
                Feature(name=names[column], column=column, weight=weight)
                for column, weight in own.items()
                if column in names
            ]
            for variety, own in best.items()
        }
    )
