"""Construction grammars: word classes, a tagger, learning, and matching."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.grammar.comparison import compare_feature_sets
    from isogloss.grammar.constructions import Grammar, load_features
    from isogloss.grammar.fit import density
    from isogloss.grammar.learning import learn
    from isogloss.grammar.splits import features_for, leak_notes, learn_features
    from isogloss.grammar.tagger import Tagger, train_tagger
    from isogloss.grammar.treebanks import read_tagged, with_tags

__all__ = [
    "Grammar",
    "Tagger",
    "compare_feature_sets",
    "density",
    "features_for",
    "leak_notes",
    "learn",
    "learn_features",
    "load_features",
    "read_tagged",
    "train_tagger",
    "with_tags",
]

__getattr__ = exports(
    __name__,
    comparison=["compare_feature_sets"],
    constructions=["Grammar", "load_features"],
    fit=["density"],
    learning=["learn"],
    splits=["features_for", "leak_notes", "learn_features"],
    tagger=["Tagger", "train_tagger"],
    treebanks=["read_tagged", "with_tags"],
)
