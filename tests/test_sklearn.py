"""The estimators, in scikit-learn's own checks and tools."""

from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from isogloss.sklearn import (
    ConstructionVectorizer,
    FunctionWordVectorizer,
    NgramVectorizer,
    VarietyClassifier,
    WordNgramVectorizer,
)
from tests.support import invented

ROWS = pd.DataFrame(
    [(invented.text(variety, 40, n), variety) for variety in invented.MARKERS for n in range(12)],
    columns=["text", "variety"],
).sample(frac=1, random_state=0)
VECTORIZERS = [
    NgramVectorizer(),
    WordNgramVectorizer(2),
    FunctionWordVectorizer(),
    ConstructionVectorizer(max_constructions=200),
]
CHECKS = [
    "check_estimator_cloneable",
    "check_estimator_repr",
    "check_estimator_tags_renamed",
    "check_valid_tag_types",
    "check_no_attributes_set_in_init",
    "check_do_not_raise_errors_in_init_or_set_params",
    "check_parameters_default_constructible",
    "check_get_params_invariance",
    "check_set_params",
    "check_mixin_order",
]
"""Those that feed no numbers to the estimator. `check_estimator` skips the rest for texts."""


@pytest.mark.parametrize("estimator", [VarietyClassifier(), *VECTORIZERS], ids=repr)
def test_scikit_learn_accepts_it(estimator):
    with pytest.warns(UserWarning, match="Can't test estimator"):
        estimator_checks.check_estimator(estimator)
    for check in CHECKS:
        getattr(estimator_checks, check)(type(estimator).__name__, estimator)
    with pytest.raises(NotFittedError):
        (getattr(estimator, "predict", None) and estimator.predict([""])) or estimator.transform(
            [""]
        )


@pytest.mark.parametrize(
    "labels", [["Hill", "Lake", "Moor"], [10, 2, 1], ["a", "A", " "], ["[x]", "a,b", "None"]]
)
def test_classes_come_back_as_given(labels, tmp_path):
    y = ROWS["variety"].map(dict(zip(invented.MARKERS, labels, strict=True)))
    joblib.dump(VarietyClassifier().fit(ROWS["text"], y), tmp_path / "model")
    classifier = joblib.load(tmp_path / "model")
    assert classifier.predict(ROWS[["text"]]).tolist() == y.tolist()
    assert classifier.classes_.tolist() == sorted(labels)
    assert classifier.predict_proba(["", "lorry"]).sum(axis=1) == pytest.approx([1, 1])


def test_it_works_in_a_search_and_a_cross_validation():
    assert cross_val_score(VarietyClassifier(), ROWS["text"], ROWS["variety"], cv=2).min() > 0.8
    search = GridSearchCV(VarietyClassifier(), {"features": ["trigrams", "unigrams"]}, cv=2)
    assert search.fit(ROWS["text"], ROWS["variety"]).best_params_ == {"features": "unigrams"}


@pytest.mark.parametrize("vectorizer", VECTORIZERS, ids=repr)
def test_a_vectorizer_works_in_a_pipeline(vectorizer, tmp_path):
    letters = pd.read_csv(Path(__file__).parents[1] / "examples/village_letters.csv")
    texts, fitted = letters["text"], clone(vectorizer)
    counts = fitted.fit_transform(iter(texts))
    assert counts.shape == (len(texts), len(fitted.get_feature_names_out()))
    joblib.dump(fitted, tmp_path / "vectorizer")
    assert (joblib.load(tmp_path / "vectorizer").transform(texts) != counts).nnz == 0
    if counts.shape[1] < 100_000:  # a million columns take the solver seconds
        pipeline = make_pipeline(
            clone(vectorizer), LogisticRegression(solver="newton-cg", tol=0.01)
        )
        chance = np.max(letters["variety"].value_counts(normalize=True))
        assert (
            pipeline.fit(texts, letters["variety"]).score(texts, letters["variety"]) > chance + 0.2
        )
