"""The classifier for `ngrams`: an SVM on features scaled by naive Bayes (Wang and Manning 2012)."""

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus import Samples
from isogloss.features.base import FeatureSet
from isogloss.features.ngrams import WORDS_FROM
from isogloss.progress import Progress, part
from isogloss.simd import LANES
from isogloss.varieties.linear.batches import IdStream
from isogloss.varieties.linear.descent import new_table, sweep
from isogloss.varieties.linear.naive_bayes import log_ratios
from isogloss.varieties.linear.registers import Strata
from isogloss.varieties.linear.weights import LinearModel, familiarity_of

COST = 0.5
WORD_WEIGHT = 1.7
"""How much more a word n-gram counts than a character n-gram."""
BAYES_WEIGHT = 0.015
"""How much of each signed, squared ratio is added to the SVM's weight."""

_PASSES = (True, False, True, False)
"""Whether each pass visits every sample, or only those that were inside a margin when last seen."""
_LARGE_PASSES = (True, False)
_LARGE_WORDS = 20_000_000
_HEAVIEST = 20


def sample_weights(samples: Samples, strata: NDArray[np.int32]) -> NDArray[np.float32]:
    """Within a stratum all varieties weigh the same, and a group as the root of its size."""
    corpus = samples.corpus
    groups, labels = corpus.groups[samples.documents], corpus.index.label_sets[samples.documents]
    cells = strata.astype(np.int64) * len(corpus.label_sets) + labels
    weights = np.bincount(groups)[groups] ** -0.5
    weights *= np.bincount(cells)[cells] / np.bincount(cells, weights)[cells]
    members = corpus.members[:-1]
    sizes = np.bincount(cells, minlength=(strata.max() + 1) * len(members)).reshape(
        -1, len(members)
    )
    balance = (1 / np.maximum(sizes @ members, 1)) @ members.T / np.maximum(members.sum(axis=1), 1)
    balance *= (sizes.sum(axis=1) / np.maximum((balance * sizes).sum(axis=1), 1e-9))[:, None]
    return np.asarray(np.minimum(weights * balance.ravel()[cells], _HEAVIEST), np.float32)


def fit_nbsvm(
    features: FeatureSet,
    samples: Samples,
    strata: Strata,
    cost: float,
    seed: int,
    progress: Progress,
) -> LinearModel:
    """Fit each variety against its rivals: the other varieties of each stratum that it is in."""
    if not strata.useful.all():
        samples = samples[strata.useful[strata.codes[samples.documents]]]
    stream, codes = IdStream(features, samples), strata.codes[samples.documents]
    ratios, overall = log_ratios(stream, samples, codes, features.width, part(progress, 0, 0.3))
    columns, ids = stream.columns()
    factors = np.ones(stream.size, np.float32)
    factors[ids[columns >= WORDS_FROM]] = WORD_WEIGHT
    ratios *= factors
    blocks = [slice(first, first + LANES) for first in range(0, len(ratios), LANES)]
    tables = [new_table(stream.size) for _ in blocks]
    for block, table in zip(blocks, tables, strict=True):
        np.square(ratios[block].T, out=table[:, 1, : len(ratios[block])])

    bias, duals = np.zeros(len(ratios), np.float32), np.zeros(samples.truth.shape, np.float32)
    weights, random = cost * sample_weights(samples, codes), np.random.default_rng(seed)
    passes = _LARGE_PASSES if samples.words.sum() > _LARGE_WORDS else _PASSES
    for number, whole in enumerate(passes):
        order = random.permutation(len(samples) if whole else np.flatnonzero(duals.any(axis=1)))
        done = 0
        for numbers, rows, offsets, present in stream.batches(order):
            progress(0.3 + 0.7 * (number + done / len(order)) / len(passes), "Fitting")
            signs = np.where(samples.truth[numbers], 1, -strata.rivalry[codes[numbers]])
            costs = signs * weights[numbers, None]
            for block, table in zip(blocks, tables, strict=True):
                moved, signed = duals[numbers, block], costs[:, block].astype(np.float32)
                sweep(rows, offsets, present, signed, moved, table, bias[block])
                duals[numbers, block] = moved
            done += len(numbers)

    for block, table in zip(blocks, tables, strict=True):
        ratios[block] *= np.abs(ratios[block]) * (BAYES_WEIGHT / factors)
        ratios[block] += table[:, 0, : len(bias[block])].T
    places = np.empty(stream.size - 1, np.int64)
    places[ids - 1] = columns
    familiarity = familiarity_of(overall[1:])
    familiarity[places < WORDS_FROM] /= 5  # a known word says more than a known run of letters
    return LinearModel.of(features.width, places, ratios[:, 1:], bias, familiarity)
