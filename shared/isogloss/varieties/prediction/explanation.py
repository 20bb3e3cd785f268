"""Why a model answers as it does: the spans of one text, and the strongest features of all."""

import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.features.base import Occurrences
from isogloss.features.texts import Texts, pack, places_as_sent
from isogloss.features.tokens import tokenize
from isogloss.schemas.models.classification import (
    NAMED_FEATURES,
    Feature,
    PredictOptions,
    Span,
    StrongestFeatures,
)
from isogloss.varieties.linear.weights import damped
from isogloss.varieties.prediction.classifier import Classifier

SPANS = 10

_FAINT = 0.05
"""A span is left out if it is weaker than this share of the strongest."""


def token_weights(
    classifier: Classifier, text: str, options: PredictOptions
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], Floats]:
    """The start, end and log-odds of each token of a text in NFC, for the likeliest label against
    the next. A feature's weight is shared among its occurrences, then among their characters."""
    return _by_token(text, *_by_occurrence(classifier, text, options))


def _by_occurrence(
    classifier: Classifier, text: str, options: PredictOptions
) -> tuple[Occurrences, Floats]:
    features, linear, calibration = classifier.features, classifier.linear, classifier.calibration
    counts = features.transform(pack([text]))
    predictor = classifier.predictor(options)
    p = predictor.of_varieties(calibration, linear.score(counts).margins, counts.words)[0]
    shares = predictor.of_labels(np.diag(p))
    totals = shares.sum(axis=0)
    ranked = np.argsort(-totals, kind="stable")[:2]
    contrast = shares[:, ranked] / np.maximum(totals[ranked], 1e-300) @ [1, -1][: len(ranked)]

    found = features.occurrences(text)
    columns, which, repeats = np.unique(found.columns, return_inverse=True, return_counts=True)
    values = np.ones(len(columns)) if counts.counts is None else damped(repeats)
    scale = calibration.slope(counts.words)[0] / max(np.linalg.norm(values), 1)
    return found, (contrast @ linear.weights(columns) * values * scale / repeats)[which]


def _by_token(
    text: str, found: Occurrences, weights: Floats
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], Floats]:
    tokens = tokenize(pack([text]), symbols=True)
    edges = np.zeros(len(text) + 1, np.int64)
    edges[tokens.starts] += 1
    edges[tokens.ends] -= 1
    inked = np.r_[0, edges.cumsum()[:-1].cumsum()]  # the characters of tokens before each place
    starts, ends = inked[found.starts], inked[found.ends]
    density = np.where(ends > starts, weights / np.maximum(ends - starts, 1), 0)
    size = inked[-1] + 1
    steps = np.bincount(starts, density, size) - np.bincount(ends, density, size)
    before = np.r_[0, steps.cumsum().cumsum()]
    return tokens.starts, tokens.ends, before[inked[tokens.ends]] - before[inked[tokens.starts]]


def spans(classifier: Classifier, text: str, options: PredictOptions) -> list[Span]:
    """The words and signs that pushed the decision most, with offsets into `text` as it is."""
    text = text.encode(errors="replace").decode()  # JSON cannot hold half of a surrogate pair
    composed, features = unicodedata.normalize("NFC", text), classifier.features
    found, pushes = _by_occurrence(classifier, composed, options)
    starts, ends, weights = _by_token(composed, found, pushes)

    def construction(at: int) -> str | None:
        if features.spec.name != "constructions":
            return None
        over = np.flatnonzero((found.starts <= starts[at]) & (found.ends >= ends[at]))
        column = int(found.columns[over[(pushes[over] * weights[at]).argmax()]])
        return features.names([column], ())[column]

    places, sizes = places_as_sent(text), np.abs(weights)
    chosen = np.argsort(-sizes, kind="stable")[:SPANS]
    return [
        Span(
            start=start,
            end=end,
            text=text[start:end],
            weight=weights[at],
            construction=construction(at),
        )
        for at in chosen[sizes[chosen] > max(_FAINT * sizes.max(initial=0), 1e-9)]
        for start, end in [(places[starts[at]], places[ends[at]])]
    ]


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
