"""Opens the feature set that a model was saved with."""

from pathlib import Path

from isogloss import grammar
from isogloss.features.base import FeatureSet
from isogloss.features.registry import feature_set
from isogloss.features.words import FunctionWords
from isogloss.schemas.text.features import FeatureSpec


def load_feature_set(spec: FeatureSpec, folder: Path) -> FeatureSet:
    """The feature set that was saved in a model's folder."""
    if spec.name == "function-words":
        return FunctionWords.load(spec, folder)
    if spec.name == "constructions":
        return grammar.load_features(spec, folder)
    return feature_set(spec)
