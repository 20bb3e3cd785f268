"""A greedy averaged perceptron over hashed features of each word and its neighbours."""

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import inline, kernel
from isogloss.grammar.lookup import MULTIPLIER, Keys
from isogloss.grammar.tagging.spelling import (
    FACTS,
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
from isogloss.simd import add, load, spread, store

Weights = NDArray[np.int16]

_BITS = 18
_CACHE_LINE = 64

_MARGIN = 8
_BARE_SHARE = 0.3
_SENTENCES_AT_ONCE = 20_000
_REACH = 2
_ONE, _HALF, _SHIFT = np.uint64(1), np.uint64(32), np.uint64(64 - _BITS)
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


_CELLS = ((_FEATURES[:, ::2] + _REACH) * FACTS + _FEATURES[:, 1::2]).astype(np.uint64)
_HASHED = len(_FEATURES)
_FACTORS = np.cumprod(np.full(2 * _HASHED, MULTIPLIER)).reshape(-1, 2)


@inline
def _lay_out(facts: Keys, first: int, end: int, line: Keys) -> None:
    """Write a sentence's facts end to end, with room on either side for its words' neighbours."""
    line[: _REACH * FACTS] = _ONE
    for word in range(end + _REACH - first):
        source, cell = np.uint64(min(first + word, end)), np.uint64((word + _REACH) * FACTS)
        for column in range(FACTS):
            fact = facts[source, column]
            line[cell + np.uint64(column)] = (fact ^ fact >> _HALF) + _ONE


@inline
def _best(scores: NDArray[np.float32]) -> int:
    best, top = 0, scores[0]
    for tag in range(1, _CLASSES):
        best, top = (tag if scores[tag] > top else best), max(top, scores[tag])
    return best


@kernel
def _sweep(
    facts: Keys,
    sentences: NDArray[np.int64],
    tags: NDArray[np.int8],
    weights: Weights,
    totals: NDArray[np.float64],
    step: int,
) -> int:
    """Fill in the missing tags of sentences or, given `totals` to average with, learn from them."""
    rows, scores = np.empty(_HASHED + 3, np.uint64), np.empty(_CLASSES, np.float32)
    longest = 0
    for sentence in range(len(sentences)):
        longest = max(longest, sentences[sentence, 1] - sentences[sentence, 0])
    line = np.empty((longest + 2 * _REACH) * FACTS, np.uint64)
    for sentence in range(len(sentences)):
        first, end = sentences[sentence, 0], sentences[sentence, 1]
        _lay_out(facts, first, end, line)
        last = before_last = _CLASSES
        for at in range(first, end):
            cell = np.uint64((at - first) * FACTS)
            for k in range(_HASHED):
                one, other = line[cell + _CELLS[k, 0]], line[cell + _CELLS[k, 1]]
                rows[k] = one * _FACTORS[k, 0] + other * _FACTORS[k, 1] >> _SHIFT
            rows[-3], rows[-2] = last, (last + 1) * (_CLASSES + 1) + before_last
            rows[-1] = (rows[0] << _HALF | np.uint64(last)) * MULTIPLIER >> _SHIFT
            low = high = spread(0)
            for k in range(_HASHED + 3):
                half = 2 * np.int64(rows[k])
                low, high = add(low, load(weights, half)), add(high, load(weights, half + 1))
            store(scores, 0, low)
            store(scores, 1, high)
            guess, given = _best(scores), tags[at]
            if not len(totals):
                tags[at] = guess = guess if given < 0 else given
            elif given >= 0:
                step += 1
                scores[given] -= _MARGIN
                rival = _best(scores)
                for row in rows[: len(rows) if rival != given else 0]:
                    weights[row, given] += 1
                    weights[row, rival] -= 1
                    totals[row, given] += step
                    totals[row, rival] -= step
            last, before_last = guess, last
    return step


def no_weights() -> Weights:
    """A row of zeros for each hashed feature, laid so that none straddles two cache lines."""
    size = _CLASSES << _BITS
    room = np.zeros(size + _CACHE_LINE, np.int16)
    return room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][:size].reshape(-1, _CLASSES)


def sentences_of(words: Words) -> NDArray[np.int64]:
    """A row for each sentence: its first word, and its `END`."""
    ends = np.flatnonzero(words.hashes == END)
    return np.stack([np.concatenate([[0], ends + 1])[:-1], ends], axis=1)


def predict(weights: Weights, words: Words, *, bare: bool = False) -> NDArray[np.int8]:
    """The tag of each word. One that the text gives is kept."""
    tags = words.tags.copy()
    _sweep(describe(words, bare=bare), sentences_of(words), tags, weights, np.empty((0, 0)), 0)
    return tags


def fit(
    words: Words, sentences: NDArray[np.int64], epochs: int, seed: int, progress: Progress
) -> Weights:
    """Learn from tagged sentences. Some are shown bare each time, as transcripts and posts are."""
    generator = np.random.default_rng(seed)
    facts = np.concatenate([describe(words), describe(words, bare=True)])
    tags, step = np.tile(words.tags, 2), 0
    weights = no_weights()
    totals = np.zeros(weights.shape)
    for epoch in range(epochs):
        bare = generator.random((len(sentences), 1)) < _BARE_SHARE
        order = generator.permutation(sentences + bare * len(words.tags))
        for at in range(0, len(order), _SENTENCES_AT_ONCE):
            progress((epoch + at / len(order)) / epochs, "Training the tagger")
            run = order[at : at + _SENTENCES_AT_ONCE]
            step = _sweep(facts, run, tags, weights, totals, step)
    averaged = weights - totals / max(step, 1)
    weights[:] = np.rint(averaged * (np.iinfo(np.int16).max / np.abs(averaged).max(initial=1)))
    return weights
