"""The classifiers that isogloss is measured beside: scikit-learn's TF-IDF, and fastText."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

_TOKEN = re.compile(r"\w+")


def tfidf(cost: float = 1.0) -> Any:
    """A linear SVM on the n-grams of `ngrams`: characters 1 to 5, and words 1 and 2."""
    hashing = {"n_features": 2**19, "alternate_sign": False, "norm": None, "dtype": np.float32}
    parts = [
        HashingVectorizer(analyzer="char", ngram_range=(1, 5), **hashing),
        HashingVectorizer(ngram_range=(1, 2), **hashing),
    ]
    weighted = [make_pipeline(part, TfidfTransformer(sublinear_tf=True)) for part in parts]
    return make_pipeline(make_union(*weighted), LinearSVC(C=cost, class_weight="balanced"))


def _tokenised(text: str) -> str:
    return " ".join(_TOKEN.findall(text.lower()))


class FastText:
    """fastText with word bigrams, on one thread."""

    def __init__(self, texts: Sequence[str], labels: NDArray[np.integer]) -> None:
        import fasttext

        order = np.random.default_rng(0).permutation(len(texts))
        with TemporaryDirectory() as folder:
            path = Path(folder, "train.txt")
            lines = (f"__label__{labels[i]} {_tokenised(texts[i])}\n" for i in order)
            path.write_text("".join(lines), "utf-8")
            self._model = fasttext.train_supervised(
                str(path),
                wordNgrams=2,
                epoch=25,
                lr=0.5,
                dim=100,
                bucket=500_000,
                thread=1,
                verbose=0,
            )

    def predict(self, texts: Sequence[str]) -> NDArray[np.int64]:
        labels, _ = self._model.predict([_tokenised(text) for text in texts])
        return np.array([int(label[0].removeprefix("__label__")) for label in labels])
