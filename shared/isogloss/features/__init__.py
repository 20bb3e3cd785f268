"""From text to sparse feature counts."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.features.base import FeatureSet, Occurrences
    from isogloss.features.counts import MEDIA_TYPE, Counts
    from isogloss.features.registry import feature_set, feature_sets, featurize, load_feature_set
    from isogloss.features.texts import Texts, pack
    from isogloss.features.tokens import Tokens, tokenize

__all__ = [
    "MEDIA_TYPE",
    "Counts",
    "FeatureSet",
    "Occurrences",
    "Texts",
    "Tokens",
    "feature_set",
    "feature_sets",
    "featurize",
    "load_feature_set",
    "pack",
    "tokenize",
]

__getattr__ = exports(
    __name__,
    base=["FeatureSet", "Occurrences"],
    counts=["MEDIA_TYPE", "Counts"],
    registry=["feature_set", "feature_sets", "featurize", "load_feature_set"],
    texts=["Texts", "pack"],
    tokens=["Tokens", "tokenize"],
)
