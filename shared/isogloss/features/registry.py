"""The feature sets by name."""

from collections.abc import Sequence
from functools import lru_cache

from isogloss.errors import ConflictError, InputError
from isogloss.features.base import FeatureSet
from isogloss.features.counts import Counts
from isogloss.features.ngrams import WIDTH, Ngrams
from isogloss.features.texts import pack
from isogloss.features.words import HASHED_COLUMNS, ORDERS, FunctionWords, WordNgrams
from isogloss.frames import as_texts
from isogloss.schemas.text.features import FeatureSetInfo, FeatureSetName, FeatureSpec


def feature_sets() -> list[FeatureSetInfo]:
    """Describe every feature set."""
    import stopwordsiso

    return [
        FeatureSetInfo(
            name="ngrams",
            description="Which character 1- to 5-grams and word 1- and 2-grams occur. "
            "The most accurate set, and the default.",
            columns=WIDTH,
        ),
        FeatureSetInfo(
            name="function-words",
            description="Counts of the words in the language's stopwords-iso list.",
            columns=None,
            languages=sorted(stopwordsiso.langs()),
        ),
        *(
            FeatureSetInfo(
                name=name, description=f"Counts of word {name}, hashed.", columns=HASHED_COLUMNS
            )
            for name in ORDERS
        ),
        FeatureSetInfo(
            name="constructions",
            description="Counts of the constructions of a learned grammar.",
            columns=None,
        ),
    ]


@lru_cache(maxsize=128)
def feature_set(spec: FeatureSpec) -> FeatureSet:
    """The built-in feature set that a spec names."""
    if spec.name == "ngrams":
        return Ngrams(spec)
    if spec.name in ORDERS:
        return WordNgrams(spec)
    if spec.name == "constructions":
        raise InputError("grammar_needed", "The feature set constructions needs a grammar.")
    words = FunctionWords.of(spec)
    if spec.digest not in (None, words.spec.digest):
        raise ConflictError(
            "word_list_differs",
            f"The installed function words of {spec.language!r} are not the list {spec.digest}.",
        )
    return words


def new_feature_set(name: FeatureSetName, language: str | None) -> FeatureSet:
    """A built-in feature set as a new model gets it, with the latest tokeniser."""
    language = language if name == "function-words" else None
    return feature_set(FeatureSpec(name=name, language=language, version=2))


def featurize(spec: FeatureSpec, texts: Sequence[str]) -> Counts:
    """Count the features of each text."""
    return feature_set(spec).transform(pack(as_texts(texts)))
