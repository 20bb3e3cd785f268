"""The classifier for `ngrams`: an SVM on features scaled by naive Bayes (Wang and Manning 2012)."""

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus import Samples
from isogloss.features.base import FeatureSet
from isogloss.features.ngrams import WORDS_FROM
from isogloss.progress import Progress
from isogloss.varieties.descent import new_table, sweep, tally
from isogloss.varieties.lanes import LANES
from isogloss.varieties.linear import Linear, familiarity_of

COST = 1.0
_EPOCHS = 4


def _lanes(values: NDArray[np.floating], block: int) -> NDArray[np.float32]:
    chosen = values[:, block * LANES : (block + 1) * LANES]
    return np.pad(chosen, ((0, 0), (0, LANES - chosen.shape[1]))).astype(np.float32)


def fit_nbsvm(
    features: FeatureSet, samples: Samples, cost: float, seed: int, progress: Progress
) -> Linear:
    """Fit each variety against the rest."""
    counts, truth = features.transform(samples), samples.truth
    varieties = truth.shape[1]
    blocks = range(-(-varieties // LANES))
    totals = np.zeros((len(blocks), features.width, LANES), np.float32)
    for block in blocks:
        tally(counts.offsets, counts.columns, _lanes(truth, block), totals[block])
    seen = np.hstack(list(totals))[:, :varieties]
    everywhere = seen @ np.ones(varieties, np.float32)
    used = np.flatnonzero(everywhere)
    seen = np.ascontiguousarray(seen[used].T)
    mass = np.maximum(seen.sum(axis=1, keepdims=True), 1)
    seen *= mass.mean() / mass
    ratios = np.log((seen + 1) / ((seen.sum(axis=0) - seen) / (varieties - 1) + 1))
    ratios[:, used >= WORDS_FROM] *= 2
    balance = (truth / np.maximum(truth.sum(axis=0), 1)).sum(axis=1) / truth.sum(axis=1)
    costs = np.where(truth, cost, -cost) * (balance / balance.mean())[:, None]
    weights, biases = [], []
    for block in blocks:
        table, bias = new_table(features.width), np.zeros(LANES, np.float32)
        table[used, 1] = _lanes(ratios.T**2, block)
        duals, signed = np.zeros((len(samples), LANES), np.float32), _lanes(costs, block)
        random = np.random.default_rng(seed)
        for epoch in range(_EPOCHS):
            progress((block + epoch / _EPOCHS) / len(blocks), "Fitting")
            order = random.permutation(len(samples))
            sweep(counts.offsets, counts.columns, order, signed, duals, table, bias)
        weights.append(table[used, 0].T)
        biases.append(bias)
    return Linear.of(
        features.width,
        used,
        np.vstack(weights)[:varieties],
        np.concatenate(biases)[:varieties],
        familiarity_of(everywhere[used]),
    )
