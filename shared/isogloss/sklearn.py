"""isogloss as scikit-learn estimators. Each takes a list, an array or a Series of texts.

>>> texts = ["The lorry needs petrol.", "The truck needs gas."]
>>> VarietyClassifier().fit(texts, ["GB", "US"]).predict(["Where is the lorry?"]).tolist()
['GB']
"""

import unicodedata
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from isogloss.corpus import Corpus, read_corpus
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.features.registry import new_feature_set
from isogloss.features.texts import pack
from isogloss.frames import as_texts
from isogloss.grammar import Tagger, learn
from isogloss.schemas.models.classification import PredictOptions, TrainOptions
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.schemas.text.features import FeatureSetName
from isogloss.schemas.text.grammars import GrammarOptions, Method
from isogloss.tables import label_key
from isogloss.varieties.training.trainer import fit

_ALWAYS = PredictOptions(decline=False)


class _OnTexts(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class VarietyClassifier(ClassifierMixin, _OnTexts):  # type: ignore[misc]
    """The calibrated classifier that `isogloss.varieties.train` fits. It never declines a text.

    Its probabilities take all varieties to be equally common. The parameters are the options of
    training, with `random_state` for the seed. Once it is fitted, `model_` is the `Model`, which
    can also decline, explain and be saved.
    """

    def __init__(
        self,
        features: FeatureSetName = "ngrams",
        *,
        cost: float | None = None,
        sample_words: int | None = None,
        max_features: int | None = None,
        language: str | None = None,
        random_state: int = 0,
    ) -> None:
        self.features = features
        self.cost = cost
        self.sample_words = sample_words
        self.max_features = max_features
        self.language = language
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Give `groups`, such as authors, so that probabilities hold for groups not yet seen."""
        texts, labels = as_texts(X), column_or_1d(y, warn=True)
        check_consistent_length(texts, labels, groups)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        names = _variety_names(self.classes_)
        columns: dict[str, Any] = {"variety": [[names[code]] for code in codes]}
        columns |= {} if groups is None else {"group": column_or_1d(groups)}
        options = TrainOptions(
            features=self.features,
            cost=self.cost,
            sample_words=self.sample_words,
            max_features=self.max_features,
            seed=self.random_state,
        )
        corpus = _corpus(texts, self.language, **columns)
        if missing := set(names) - set(corpus.varieties):
            raise InputError("no_words", f"Every text of the class {missing.pop()!r} is empty.")
        self.model_ = fit(corpus, options)
        self._columns = [corpus.varieties.index(name) for name in names]
        return self

    def predict_proba(self, X: Iterable[str]) -> NDArray[np.float64]:
        """A row for each text, and a column for each of `classes_`."""
        check_is_fitted(self)
        return np.asarray(self.model_.judge(X, _ALWAYS).probabilities[:, self._columns])

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        """The likeliest class of each text."""
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])


class _Vectorizer(TransformerMixin, _OnTexts):  # type: ignore[misc]
    """Counts one feature set. Once it is fitted, `features_` is that set."""

    def _features(self, texts: list[str]) -> FeatureSet:
        raise NotImplementedError

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        self.features_ = self._features(as_texts(X))
        return self

    def fit_transform(self, X: Iterable[str], y: object = None) -> Any:
        texts = as_texts(X)  # which may be an iterator
        return self.fit(texts).transform(texts)

    def transform(self, X: Iterable[str]) -> Any:
        """A SciPy CSR matrix of counts, with a row for each text."""
        check_is_fitted(self)
        return self.features_.transform(pack(as_texts(X))).to_scipy()

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """The name of each column. A hashed column is named by its number."""
        check_is_fitted(self)
        features, columns = self.features_, range(self.features_.width)
        names = features.names(columns, ())
        return np.array([names.get(n) or f"{features.spec.name}{n}" for n in columns], object)


class NgramVectorizer(_Vectorizer):
    """The default feature set: a 1 for each character 1- to 5-gram and word 1- and 2-gram."""

    def _features(self, texts: list[str]) -> FeatureSet:
        return new_feature_set("ngrams", None)


class WordNgramVectorizer(_Vectorizer):
    """Counts of runs of `n` words, hashed: the paper's unigrams, bigrams or trigrams."""

    def __init__(self, n: int = 1) -> None:
        self.n = n

    def _features(self, texts: list[str]) -> FeatureSet:
        names: dict[int, FeatureSetName] = {1: "unigrams", 2: "bigrams", 3: "trigrams"}
        if self.n not in names:
            raise InputError("invalid_request", f"The length n must be 1, 2 or 3, not {self.n!r}.")
        return new_feature_set(names[self.n], None)


class FunctionWordVectorizer(_Vectorizer):
    """Counts of the function words of a language, which by default is detected in the texts."""

    def __init__(self, language: str | None = None) -> None:
        self.language = language

    def _features(self, texts: list[str]) -> FeatureSet:
        return new_feature_set("function-words", _corpus(texts, self.language).language)


class ConstructionVectorizer(_Vectorizer):
    """Counts of the constructions of a grammar, which `fit` learns from 10,000 words or more."""

    def __init__(
        self,
        method: Method = "association",
        *,
        tagger: Tagger | None = None,
        content_words: bool = True,
        prune: bool = False,
        max_constructions: int = 20_000,
        random_state: int = 0,
    ) -> None:
        self.method = method
        self.tagger = tagger
        self.content_words = content_words
        self.prune = prune
        self.max_constructions = max_constructions
        self.random_state = random_state

    def _features(self, texts: list[str]) -> FeatureSet:
        chosen = self.get_params(deep=False)
        tagger, seed = chosen.pop("tagger"), chosen.pop("random_state")
        return learn(_corpus(texts, None), GrammarOptions(seed=seed, **chosen), tagger=tagger)


def _corpus(texts: list[str], language: str | None, **columns: Any) -> Corpus:
    options = CorpusOptions(language=language)
    return read_corpus({"text": texts, **columns}, options=options, labelled=bool(columns))


def _variety_names(classes: NDArray[Any]) -> list[str]:
    """The classes as they are written or, if a corpus would merge or change any, their numbers."""
    names = list(map(str, classes))
    distinct = len(set(map(label_key, names)) - {""}) == len(names)
    plain = all(name == unicodedata.normalize("NFC", name).strip() for name in names)
    return names if distinct and plain else list(map(str, range(len(names))))
