"""Compiles the kernels of the feature sets."""

from isogloss.features.registry import feature_set
from isogloss.features.texts import pack
from isogloss.schemas.text.features import FeatureSpec


def warm_up() -> None:
    for spec in (FeatureSpec(name="ngrams"), FeatureSpec(name="bigrams")):
        feature_set(spec).transform(pack(["Mind the gap."]))
        feature_set(spec).occurrences(pack(["Mind the gap."]))
