"""Word classes induced from the text, for want of a tagger.

Each word is moved, in turn, to the class that makes the text likeliest as a chain of classes: the
exchange algorithm for a class bigram model.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import inline, kernel
from isogloss.grammar.lookup import Keys, Lookup, frequent
from isogloss.grammar.slots.neighbours import Forms, neighbours
from isogloss.grammar.tagging.spelling import suffixes
from isogloss.grammar.words import code_points
from isogloss.progress import Progress

_CLASSES, _WORDS_PER_CLASS = 24, 4
_PASSES, _SETTLED = 12, 0.01
_ENDING_SUPPORT = 3


@inline
def _gain(count: float, added: float) -> float:
    """How much n·log n grows."""
    return float((count + added) * np.log(count + added + 1e-9) - count * np.log(count + 1e-9))


@inline
def _move(
    pairs: NDArray[np.float64], near: NDArray[np.float64], twice: float, to: int, sign: int
) -> None:
    for other in range(len(pairs)):
        pairs[other, to] += sign * near[0, other]
        pairs[to, other] += sign * near[1, other]
    pairs[to, to] += sign * twice


@kernel
def _pass(
    counts: NDArray[np.float32],
    columns: NDArray[np.int32],
    offsets: NDArray[np.int32],
    classes: NDArray[np.int32],
    pairs: NDArray[np.float64],
    sizes: NDArray[np.float64],
    totals: NDArray[np.int64],
) -> None:
    """Move each word once. `pairs` counts neighbouring classes, and `sizes` their words."""
    near = np.empty((2, len(pairs)))
    for word in range(len(totals)):
        best, twice, top = classes[word], 0.0, -np.inf
        if sizes[best] == totals[word]:  # no class is left empty
            continue
        near[:] = 0
        for entry in range(offsets[word], offsets[word + 1]):
            side, other = divmod(columns[entry], len(classes))
            if other == word:
                twice += counts[entry] * side
            else:
                near[side, classes[other]] += counts[entry]
        _move(pairs, near, twice, best, -1)
        sizes[best] -= totals[word]
        before, after = np.flatnonzero(near[0]), np.flatnonzero(near[1])
        for to in range(len(sizes)):
            gain = _gain(pairs[to, to], near[0, to] + near[1, to] + twice)
            gain -= 2 * _gain(sizes[to], totals[word])
            for other in before:
                gain += _gain(pairs[other, to], near[0, other]) if other != to else 0
            for other in after:
                gain += _gain(pairs[to, other], near[1, other]) if other != to else 0
            if gain > top:
                best, top = to, gain
        _move(pairs, near, twice, best, 1)
        sizes[best] += totals[word]
        classes[word] = best


def word_classes(forms: Forms, counts: NDArray[np.int64], progress: Progress) -> NDArray[np.int32]:
    """A class for each word that has a count."""
    edge = max(min(_CLASSES, len(counts) // _WORDS_PER_CLASS), 1)  # the class of sentences' edges
    classes = np.append(np.arange(len(counts)) % edge, edge).astype(np.int32)
    near = neighbours(forms, counts, len(counts), 1, sided=True)
    found, pairs = near.tocoo(), np.zeros((edge + 1, edge + 1))
    side, context = np.divmod(found.col, len(classes))
    own, other = classes[found.row], classes[context]
    np.add.at(pairs, (own, other), found.data.astype(float) * (side == 1))
    np.add.at(pairs, (other, own), found.data.astype(float) * ((side == 0) & (other == edge)))
    sizes = np.bincount(classes[:-1], counts).astype(np.float64)
    for done in range(_PASSES):
        progress(done / _PASSES, "Finding word classes")
        before = classes.copy()
        _pass(near.data, near.indices, near.indptr, classes, pairs, sizes, counts)
        if np.mean(classes != before) < _SETTLED:
            break
    return classes[:-1]


def ending_classes(
    spellings: Sequence[str], classes: NDArray[np.int32]
) -> tuple[Keys, NDArray[np.int32]]:
    """The endings that several words share, and the commonest class of each and then of all."""
    characters, bounds = code_points(list(spellings))
    keys = suffixes(characters, bounds[:-1], bounds[1:])
    endings = frequent(keys.ravel(), _ENDING_SUPPORT)[0]
    votes = np.zeros((len(endings) + 1, classes.max() + 1), np.int64)
    np.add.at(votes, (Lookup(endings).find(keys), classes[:, None]), 1)
    votes[-1] = np.bincount(classes)
    return endings, votes.argmax(axis=1).astype(np.int32)
