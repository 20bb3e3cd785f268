"""Refits of a model on random halves of its corpus."""

import numpy as np
from joblib import Parallel, cpu_count, delayed

from isogloss.arrays import Floats
from isogloss.corpus import Corpus, hold_out
from isogloss.progress import Progress, silent
from isogloss.similarity.intervals import Resamples
from isogloss.similarity.usage import Usage
from isogloss.similarity.weights import WeightMeasures
from isogloss.varieties import Model
from isogloss.varieties.training.trainer import own_design

_FEW_GROUPS = 6
_MOST_THREADS = 4
"""Each holds a whole fit in memory."""


def resample(
    model: Model, corpus: Corpus, resamples: int = 30, seed: int = 0, progress: Progress = silent
) -> Resamples:
    """Refit the model's recipe on half of each variety's text, with every group kept whole."""
    design, usage, done = own_design(model, corpus), Usage.of(model, corpus), 0

    def pulse(share: float = 0, step: str = "") -> None:
        progress(done / resamples, f"Refit {min(done + 1, resamples)} of {resamples}")

    def refit(own_seed: int) -> tuple[Floats, ...]:
        half = hold_out(corpus, corpus.all, 0.5, own_seed)[0]
        weights = WeightMeasures.of(design.fit(half, pulse).weights())
        return weights.cosine, weights.summed(model.card.compared), *usage.measures(half)

    seeds = np.random.default_rng(seed).integers(2**32, size=resamples).tolist()
    pool = Parallel(min(cpu_count(), _MOST_THREADS), prefer="threads", return_as="generator")
    refits = []
    for found in pool(map(delayed(refit), seeds)):
        refits.append(found)
        done += 1
        pulse()
    few = [size.variety for size in corpus.summary.varieties if size.groups < _FEW_GROUPS]
    cosine, summed, resemblance, distinctness = map(np.array, zip(*refits, strict=True))
    return Resamples(cosine, summed, resemblance, distinctness, few)
