from itertools import islice

import numpy as np
import pytest
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from isogloss.corpus import read_corpus
from isogloss.schemas.models.classification import TrainOptions
from isogloss.unmasking import rounds
from isogloss.unmasking.rounds import Labelled, Unmasker
from isogloss.varieties import Design
from tests.support.naive_unmasking import naive_rounds

EXACT = {"dual": False, "tol": 1e-9, "max_iter": 10_000}


@pytest.fixture(autouse=True, params=["by features", "by samples"])
def solver(request, monkeypatch):
    monkeypatch.setattr(rounds, "_pairs_pay", lambda *sizes: request.param == "by samples")


def invented(seed, varieties, columns, samples=240):
    """Training and test counts of Zipfian words, from varieties of unequal size."""
    random = np.random.default_rng(seed)
    rates = random.lognormal(0, 0.6, (varieties, columns)) * 12 / np.arange(1, columns + 1)

    def draw():
        labels = np.r_[np.arange(varieties), random.geometric(0.2, samples) % varieties]
        counts = sparse.csr_matrix(random.poisson(rates[labels]), dtype=np.float32)
        return Labelled(normalize(counts), np.eye(varieties, dtype=bool)[labels])

    return draw(), draw()


def assert_as_naive(train, test, cost, count, **settings):
    unmasker = Unmasker(train, test, cost)
    for f1, removed in islice(naive_rounds(train, test, cost, **settings), count):
        step = unmasker.step()
        assert set(step.removed) == removed
        assert step.score.weighted_f1 == pytest.approx(f1, abs=0.001)
        assert step.converged
    return unmasker


@pytest.mark.parametrize("cost", [0.1, 1, 100])
@pytest.mark.parametrize(("varieties", "columns"), [(2, 60), (3, 900), (11, 400)])
def test_rounds_are_those_of_naive_refits(varieties, columns, cost):
    assert_as_naive(*invented(columns, varieties, columns), cost, 8, **EXACT)


@pytest.mark.parametrize(
    ("file", "features", "count"),
    [("dslcc/pt", "unigrams", 20), ("official-texts/pt", "function-words", 6)],
)
def test_rounds_are_those_of_naive_refits_on_real_text(data, file, features, count):
    corpus = read_corpus(data / "text" / f"{file}.jsonl.gz")
    design = Design.of(corpus, TrainOptions(features=features))
    parts = design.train_samples(), design.test_samples()
    train, test = (Labelled(design.matrix(part), part.truth) for part in parts)
    assert_as_naive(train, test, 10, count, tol=1e-7, max_iter=10_000)


@pytest.mark.parametrize("columns", [1, 2, 7])
def test_every_feature_can_be_removed(columns):
    unmasker = assert_as_naive(*invented(0, 3, columns), 1, 100, **EXACT)
    assert unmasker.features == 0


def test_of_twin_features_the_first_goes_first():
    train, test = (Labelled(sparse.hstack([m, m], "csr"), t) for m, t in invented(1, 3, 100))
    assert_as_naive(train, test, 10, 6, dual=True, tol=1e-8, max_iter=100_000)


def test_label_lists_fit_each_variety_alone():
    (matrix, truth), test = invented(2, 3, 200)
    truth[::5, 0] = True
    svm = LinearSVC(C=3, class_weight="balanced", **EXACT)
    weights = np.vstack([svm.fit(matrix, own).coef_ for own in truth.T])
    step = Unmasker(Labelled(matrix, truth), test, 3).step()
    assert step.positive.tolist() == weights.argmax(axis=1).tolist()
    assert step.negative.tolist() == weights.argmin(axis=1).tolist()


def test_a_restored_unmasker_goes_on_bit_for_bit_on_any_number_of_threads():
    samples = invented(3, 11, 500)
    first, second = Unmasker(*samples, 10), Unmasker(*samples, 10, threads=2)
    for _ in range(3):
        first.step()
    second.restore({name: array.copy() for name, array in first.state().items()})
    for _ in range(3):
        assert first.step().removed == second.step().removed
    for name, array in first.state().items():
        assert np.array_equal(array, second.state()[name]), name
