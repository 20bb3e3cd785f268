"""Leaving whole sources out, which shows what a model makes of text from somewhere new."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.corpus import Corpus, Documents
from isogloss.schemas.models.classification import SURE, UnseenScore
from isogloss.varieties.metrics import Labels, likeliest

Sources = NDArray[np.integer]
"""The code of the source of each document or sample."""


class SourceFold(NamedTuple):
    source: int
    rest: Documents
    held: Documents
    """The source's documents, of those varieties that the rest has too."""


def source_folds(corpus: Corpus, documents: Documents, sources: Sources) -> list[SourceFold]:
    """A fold for each source that can be scored by a model of the others."""
    folds = []
    for source in np.unique(sources[documents]).tolist():
        own = sources[documents] == source
        rest, held = documents[~own], documents[own]
        known = corpus.present(rest)
        held = held[corpus.truth(held)[:, known].any(axis=1)]
        if len(held) and known.sum() > 1:
            folds.append(SourceFold(source, rest, held))
    return folds


def source_weights(truth: Labels, sources: Sources) -> Floats:
    """Weights of samples that sum to 1, equal among varieties and among each one's sources."""
    codes = np.unique(sources, return_inverse=True)[1]
    cells = np.zeros((codes.max() + 1, truth.shape[1]))
    np.add.at(cells, codes, truth)
    weights: Floats = (truth / np.maximum(cells * (cells > 0).sum(axis=0), 1)[codes]).sum(axis=1)
    weights /= weights.sum()
    return weights


def unseen_score(
    length: str, truth: Labels, sources: Sources, p: Floats, candidates: Labels, masked: Floats
) -> UnseenScore:
    """Sum up the answers for left-out samples. `masked` is `p` with their names taken out."""
    weights = source_weights(truth, sources)
    right, named = (truth & likeliest(p)).any(axis=1), p.max(axis=1) >= SURE
    return UnseenScore(
        length=length,
        samples=len(truth),
        accuracy=weights @ right,
        masked_accuracy=weights @ (truth & likeliest(masked)).any(axis=1),
        coverage=weights @ (truth & candidates).any(axis=1),
        mean_candidates=weights @ candidates.sum(axis=1),
        named=weights @ named,
        wrongly_named=weights @ (named & ~right),
    )
