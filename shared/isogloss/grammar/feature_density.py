"""Feature density: how well a grammar fits each variety (Dunn 2019, 3.5)."""

import numpy as np

from isogloss.corpus import Corpus, Documents, samples
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.progress import Progress, silent
from isogloss.schemas.text.grammars import Density, VarietyDensity

_BATCH_BYTES = 1 << 20


def density(
    features: FeatureSet,
    corpus: Corpus,
    documents: Documents | None = None,
    progress: Progress = silent,
) -> Density:
    """Each variety's matches in 1,000 words, against the average of the varieties."""
    text = samples(corpus, corpus.all if documents is None else documents, "document")
    totals, done = np.zeros((2, len(corpus.varieties))), 0
    for batch in text.batches(_BATCH_BYTES):
        progress(done / len(text), "Counting constructions")
        counts = features.transform(batch)
        totals += np.stack([counts.to_scipy().sum(axis=1).A1, counts.words]) @ batch.truth
        done += len(batch)
    present = np.flatnonzero(totals[1])
    if not len(present):
        raise InputError(
            "no_words", "Density is measured for each variety, and no labelled text has words."
        )
    matches, words = totals[:, present]
    rates = 1000 * matches / words
    average = rates.mean()
    varieties = [
        VarietyDensity(
            variety=corpus.varieties[present[at]],
            words=int(words[at]),
            matches_per_thousand=rates[at],
            difference=100 * (rates[at] / average - 1) if average else None,
        )
        for at in np.argsort(-rates, kind="stable")
    ]
    return Density(varieties=varieties, matches_per_thousand=average)
