"""A greedy averaged perceptron over hashed features of each word and its neighbours."""

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import fast_kernel
from isogloss.grammar.lookup import MULTIPLIER, Keys
from isogloss.grammar.spelling import (
    FORM,
    LENGTH,
    MARK_BEFORE,
    PREFIX,
    SHAPE,
    SUFFIX,
    describe,
)
from isogloss.grammar.words import END, TAGS, Words
from isogloss.progress import Progress

Weights = NDArray[np.float32]

_BITS = 18
SHAPE_OF_WEIGHTS = (1 << _BITS, len(TAGS))

_MARGIN = 8
_BARE_SHARE = 0.3
_SENTENCES_AT_ONCE = 20_000
_HALF, _SHIFT = np.uint64(32), np.uint64(64 - _BITS)
_CLASSES = len(TAGS)

# A feature joins two facts, each as (place from the word, column of `describe`). This table and
# the hashing are part of the stored format.
_FEATURES = np.array(
    [
        *((0, column) * 2 for column in (FORM, *range(PREFIX + 1, SUFFIX + 6))),
        *((place, FORM) * 2 for place in (-2, -1, 1, 2)),
        *((place, SUFFIX + n) * 2 for place, n in ((-1, 3), (1, 2), (1, 3))),
        *((0, FORM, *fact) for fact in ((-1, FORM), (1, FORM), (1, SUFFIX + 2))),
        *((0, FORM, place, SHAPE) for place in (0, 1)),
        *((place, MARK_BEFORE, place, SHAPE) for place in (0, 1)),
        *((0, affix, 0, LENGTH) for affix in (PREFIX + 1, PREFIX + 2, SUFFIX + 2)),
        *((place, PREFIX + 2, 0, PREFIX + 2) for place in (-1, 1)),
        (-1, SHAPE, 0, SHAPE),
        (-1, SUFFIX + 1, 0, SUFFIX + 1),
        (0, PREFIX + 2, 0, SUFFIX + 1),
    ]
)


@fast_kernel
def _sweep(
    facts: Keys,
    features: NDArray[np.int64],
    sentences: NDArray[np.int64],
    tags: NDArray[np.int8],
    weights: Weights,
    totals: Weights,
    step: int,
) -> int:
    """Fill in the missing tags of sentences or, given `totals` to average with, learn from them."""
    rows, scores = np.empty(len(features) + 3, np.uint64), np.empty(_CLASSES, np.float32)
    for sentence in range(len(sentences)):
        first, end = sentences[sentence]
        last = before_last = _CLASSES
        for at in range(first, end):
            for k in range(len(features)):
                value = np.uint64(k)
                for fact in range(2):
                    place = min(at + features[k, 2 * fact], end)
                    known = facts[place, features[k, 2 * fact + 1]] if place >= first else END
                    value = (value ^ value >> _HALF) * MULTIPLIER + known
                rows[k] = (value ^ value >> _HALF) * MULTIPLIER >> _SHIFT
            rows[-3], rows[-2] = last, (last + 1) * (_CLASSES + 1) + before_last
            rows[-1] = (rows[0] + np.uint64(last + 1)) * MULTIPLIER >> _SHIFT
            scores[:] = 0
            for row in rows:
                for tag in range(_CLASSES):
                    scores[tag] += weights[row, tag]
            guess, given = scores.argmax(), tags[at]
            if not len(totals):
                tags[at] = guess = guess if given < 0 else given
            elif given >= 0:
                step += 1
                scores[given] -= _MARGIN
                rival = scores.argmax()
                for row in rows[: len(rows) if rival != given else 0]:
                    weights[row, given] += 1
                    weights[row, rival] -= 1
                    totals[row, given] += step
                    totals[row, rival] -= step
            last, before_last = guess, last
    return step


def sentences_of(words: Words) -> NDArray[np.int64]:
    """A row for each sentence: its first word, and its `END`."""
    ends = np.flatnonzero(words.hashes == END)
    return np.stack([np.concatenate([[0], ends + 1])[:-1], ends], axis=1)


def predict(weights: Weights, words: Words, *, bare: bool = False) -> NDArray[np.int8]:
    """The tag of each word. One that the text gives is kept."""
    tags = words.tags.copy()
    _sweep(
        describe(words, bare=bare), _FEATURES, sentences_of(words), tags, weights, weights[:0], 0
    )
    return tags


def fit(
    words: Words, sentences: NDArray[np.int64], epochs: int, seed: int, progress: Progress
) -> Weights:
    """Learn from tagged sentences. Some are shown bare each time, as transcripts and posts are."""
    generator = np.random.default_rng(seed)
    facts = np.concatenate([describe(words), describe(words, bare=True)])
    tags, step = np.tile(words.tags, 2), 0
    weights, totals = np.zeros((2, *SHAPE_OF_WEIGHTS), np.float32)
    for epoch in range(epochs):
        bare = generator.random((len(sentences), 1)) < _BARE_SHARE
        order = generator.permutation(sentences + bare * len(words.tags))
        for at in range(0, len(order), _SENTENCES_AT_ONCE):
            progress((epoch + at / len(order)) / epochs, "Training the tagger")
            run = order[at : at + _SENTENCES_AT_ONCE]
            step = _sweep(facts, _FEATURES, run, tags, weights, totals, step)
    averaged: Weights = weights - totals / max(step, 1)
    return averaged.astype(np.float16).astype(np.float32)  # as they are stored
