"""Why a model answers as it does: the spans of one text, and the strongest features of all."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from isogloss.arrays import Floats
from isogloss.features.base import Occurrences
from isogloss.features.texts import Texts, pack, places_as_sent
from isogloss.features.tokens import Tokens, longest, tokenize
from isogloss.schemas.models.classification import (
    NAMED_FEATURES,
    Feature,
    PredictOptions,
    StrongestFeatures,
)
from isogloss.simd import in_lanes
from isogloss.varieties.linear.weights import Scores
from isogloss.varieties.prediction.attribution import (
    by_token,
    heaviest,
    join_phrases,
    pushes,
    tally,
)
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.prediction.stacking import HINGE, HINT, MARGIN, OWN_RATES

SPANS = 10

_FAINT = 0.05
"""A span is left out if it is weaker than this share of the strongest."""
_WINDOW = 1 << 16
"""A text is read so many characters at a time, which bounds the memory that it takes."""
_BATCH = 1 << 14
"""Short texts are read together, about so many characters at a time."""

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


class _Window(NamedTuple):
    """A stretch of a text, as it was sent."""

    row: int
    start: int
    text: str


def _windows(row: int, text: str) -> Iterator[_Window]:
    start = 0
    while start < len(text):
        end = start + _WINDOW
        if end < len(text):
            end = text.rfind(" ", end - 100, end) + 1 or end
        # JSON has no half of a surrogate pair.
        yield _Window(row, start, text[start:end].encode(errors="replace").decode())
        start = end


def _each_once(spans: list[Record]) -> list[Record]:
    """Put the weight of a repeated word on one of its spans."""
    if len({span["text"].lower() for span in spans}) == len(spans):
        return spans
    firsts: dict[str, Record] = {}
    for span in spans:
        if (first := firsts.setdefault(span["text"].lower(), span)) is not span:
            first["weight"] += span["weight"]
    return _by_weight(firsts.values())


def _by_weight(spans: Iterable[Record]) -> list[Record]:
    return sorted(spans, key=lambda span: -abs(span["weight"]))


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
        self._classifier, self._texts, self._heed = classifier, texts, scores.heed
        self._of_grammar = classifier.features.spec.name == "constructions"
        self._damp = classifier.features.spec.name != "ngrams"
        self._scorers = [stack.lexicon, stack.rates] if stack else []
        self._tables: list[Any] = [linear.table, *(stack.rows if stack else ())]
        self._repeats = [np.zeros(len(table), np.uint32) for table in self._tables]
        further = []
        if stack and scores.terms is not None:
            worth = stack.slopes_of(scores.terms, scores.words)[:, :, None] * contrast[:, None]
            contrast = worth[:, MARGIN] + worth[:, HINGE] * (scores.terms[:, HINGE] > 0)
            contrast = contrast @ stack.kinship.T
            further = [worth[:, HINT : HINT + 3], worth[:, OWN_RATES:]]
        self._contrasts = [in_lanes(own) for own in (contrast * linear.steps[:-1], *further)]

    def spans(self, rows: Iterable[int]) -> dict[int, list[Record]]:
        """The words and signs that most pushed each decision, placed in the text as sent."""
        found: dict[int, list[Record]] = {}
        batch, size = list[_Window](), 0
        for row in rows:
            if len(text := self._texts[row]) > _WINDOW:
                found[row] = self._of_long(row)
                continue
            batch += _windows(row, text)
            if (size := size + len(text)) > _BATCH:
                found.update(zip((own.row for own in batch), self._of(batch), strict=True))
                batch, size = [], 0
        if batch:
            found.update(zip((own.row for own in batch), self._of(batch), strict=True))
        return {row: self._telling(spans) for row, spans in found.items()}

    def _telling(self, spans: list[Record]) -> list[Record]:
        spans = (_each_once(spans) if self._classifier.stack else spans)[:SPANS]
        least = max(_FAINT * abs(spans[0]["weight"]), 1e-9) if spans else 0
        while spans and abs(spans[-1]["weight"]) <= least:
            spans.pop()
        return spans

    def _of_long(self, row: int) -> list[Record]:
        """A feature's weight depends on how often all of the text has it, so that comes first."""
        squares = 0.0
        for window in _windows(row, self._texts[row]):
            own, *further = self._occurrences(pack([window.text]))
            squares += tally(own.columns, self._repeats[0], self._damp)
            for found, repeats in zip(further, self._repeats[1:], strict=True):
                tally(found.columns, repeats, False)
        spans = [s for w in _windows(row, self._texts[row]) for s in self._of([w], squares)[0]]
        for repeats in self._repeats:
            repeats[...] = 0
        return _by_weight(spans)

    def _occurrences(self, texts: Texts) -> list[Occurrences]:
        own = self._classifier.features.occurrences(texts)
        return [own, *(scorer.finder.find(texts) for scorer in self._scorers)]

    def _of(self, windows: list[_Window], squares: float | None = None) -> list[list[Record]]:
        """The heaviest spans of whole texts or, given a text's `squares`, of one window of it."""
        rows, _, sent = zip(*windows, strict=True)
        texts, tallied = pack(sent), squares is not None
        found, tokens = self._occurrences(texts), tokenize(texts, symbols=True)
        size, weights, shares = longest(texts.offsets), np.zeros(len(tokens.starts)), list[Floats]()
        heeds = self._heeds(tokens, size, found, [*rows])
        for own, repeats, table, contrasts, heed in zip(
            found, self._repeats, self._tables, self._contrasts, heeds, strict=True
        ):
            share, lengths = pushes(own, repeats, tallied, self._damp, table, contrasts[[*rows]])
            totals = by_token(tokens, size, own, share)
            if not shares:  # the linear model reads a text at unit length
                scales = np.maximum(lengths + (squares or 0), 1) ** -0.5
                totals *= scales.repeat(np.diff(tokens.offsets))
            weights += totals * heed
            shares.append(share)
        weights, stack = weights.round(12), self._classifier.stack  # so that ties are exact
        entries = join_phrases(tokens, weights, found[1]) if stack else np.full(len(weights), -1)
        bounds, chosen = heaviest(tokens.offsets, weights, SPANS)
        columns = (own[chosen].tolist() for own in (tokens.starts, tokens.ends, weights, entries))
        heavy, markers, spans = zip(*columns, strict=True), stack.markers if stack else [], []
        for at, (window, count) in enumerate(zip(windows, np.diff(bounds).tolist(), strict=True)):
            text = window.text
            listed = [
                {
                    "start": start,
                    "end": end,
                    "text": text[start:end],
                    "weight": weight,
                    "construction": None,
                    "marker": None if entry < 0 else markers[entry],
                }
                for start, end, weight, entry in islice(heavy, count)
            ]
            if self._of_grammar:
                self._name_constructions(listed, found[0], shares[0], at)
            if window.start or not unicodedata.is_normalized("NFC", text):
                _place_as_sent(listed, window)
            spans.append(listed)
        return spans

    def _heeds(
        self, tokens: Tokens, size: int, found: list[Occurrences], rows: list[int]
    ) -> Sequence[Floats | float]:
        """For each table, the share of each token's weight that counted.

        It is below 1 only for a name, and never in the lexicon.
        """
        stack = self._classifier.stack
        if stack is None or self._heed is None or self._heed[rows].min() == 1:
            return [1.0] * len(found)
        _, _, rated = found
        names = by_token(tokens, size, rated, stack.names[rated.columns].astype(np.float64)) > 1e-6
        heed = np.where(names, self._heed[rows].repeat(np.diff(tokens.offsets)), 1.0)
        return [heed, 1.0, heed]

    def _name_constructions(
        self, spans: list[Record], found: Occurrences, shares: Floats, text: int
    ) -> None:
        """Of the constructions over a span, take the one that most pushes the same way."""
        own = slice(*found.offsets[text : text + 2])
        (columns, starts, ends), shares = (array[own] for array in found[1:]), shares[own]
        for span in spans:
            over = np.flatnonzero((starts <= span["start"]) & (ends >= span["end"]))
            if len(over) and span["weight"]:
                column = int(columns[over[(shares[over] * span["weight"]).argmax()]])
                span["construction"] = self._classifier.features.names([column], ())[column]


def _place_as_sent(spans: list[Record], window: _Window) -> None:
    """Spans are found in a window in NFC, and are given in all of the text as it was sent."""
    places = places_as_sent(window.text)
    for span in spans:
        first, last = places[span["start"]], places[span["end"]]
        span.update(start=window.start + first, end=window.start + last)
        span["text"] = window.text[first:last]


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
