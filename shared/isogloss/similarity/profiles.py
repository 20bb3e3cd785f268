"""Varieties compared by how often they use each feature.

A classifier's weights stress what separates a variety from its nearest rivals, so related
varieties often have opposite weights. Their rates of use have no such fault.
"""

import numpy as np

from isogloss.corpus import Corpus
from isogloss.features.base import FeatureSet
from isogloss.schemas.models.similarity import Profiles
from isogloss.similarity.usage import Usage
from isogloss.varieties import Model
from isogloss.varieties.training.sampling import at_most

_DENSITY_WORDS = 20_000_000


def profiles_of(model: Model, corpus: Corpus) -> Profiles:
    """Compare the varieties of a model's own corpus on the model's commonest features."""
    usage = Usage.of(model, corpus)
    resemblance, distinctness = usage.measures()
    counted = model.card.features.name in ("constructions", "function-words")
    return Profiles(
        varieties=corpus.varieties,
        features=usage.counts.shape[1],
        resemblance=resemblance.tolist(),
        distinctness=[None if np.isnan(value) else value for value in distinctness.tolist()],
        density=_density(model.features, corpus) if counted else None,
        confounded=usage.confounded(),
    )


def _density(features: FeatureSet, corpus: Corpus) -> list[float]:
    from isogloss.grammar import density

    documents = at_most(corpus, corpus.all, _DENSITY_WORDS // len(corpus.varieties), 0)
    measured = density(features, corpus, documents).varieties
    found = {own.variety: own.matches_per_thousand for own in measured}
    return [found.get(variety, 0.0) for variety in corpus.varieties]
