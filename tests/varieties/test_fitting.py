"""The compiled solver and scorer, against scikit-learn and plain NumPy."""

import numpy as np
import pytest
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC

from isogloss.corpus import samples
from isogloss.features.ngrams import Ngrams
from isogloss.progress import silent
from isogloss.schemas.models.classification import TrainOptions
from isogloss.varieties import Design, metrics
from isogloss.varieties.linear import batches, naive_bayes
from isogloss.varieties.linear.descent import BIAS_SCALE, new_table, sweep
from isogloss.varieties.linear.weights import LinearModel
from isogloss.varieties.warm_up import warm_up


def test_descent_solves_the_problem_that_linear_svc_solves():
    random = np.random.default_rng(0)
    present, truth = random.random((80, 30)) < 0.3, random.random((80, 3)) < 0.4
    scales, weights = random.random((30, 3)) + 0.2, random.random(80) + 0.5
    table, bias = new_table(30), np.zeros(3, np.float32)
    table[:, 1, :3] = scales**2
    offsets, columns = (
        np.r_[0, present.sum(axis=1).cumsum()],
        present.nonzero()[1].astype(np.uint32),
    )
    costs = (np.where(truth, 1, -1) * weights[:, None]).astype(np.float32)
    duals = np.zeros_like(costs)
    for _ in range(300):
        sweep(np.arange(80), offsets, columns, costs, duals, table, bias)
    unit = present / np.sqrt(present.sum(axis=1, keepdims=True))
    for lane in range(3):
        svm = LinearSVC(intercept_scaling=BIAS_SCALE**0.5, tol=1e-8)
        svm.fit(unit * scales[:, lane], truth[:, lane], sample_weight=weights)
        assert table[:, 0, lane] == pytest.approx(svm.coef_[0] * scales[:, lane], abs=1e-3)
        assert bias[lane] == pytest.approx(svm.intercept_[0], abs=1e-3)


def test_ratios_compare_root_counts_by_group_with_those_expected(corpus):
    chosen, features = samples(corpus, np.arange(12), "sentence"), Ngrams()
    source = batches.IdStream(features, chosen)
    found, _ = naive_bayes.log_ratios(
        source, chosen, np.zeros(len(chosen), np.int32), features.width, silent
    )
    columns, ids = source.columns()
    present = features.transform(chosen).to_scipy()[:, columns].toarray()
    counts = np.zeros((3, len(columns)))
    for document in range(12):
        counts[corpus.labels[document]] += np.sqrt(
            present[chosen.documents == document].sum(axis=0)
        )
    for variety, own in enumerate(counts):
        others = counts.sum(axis=0) - own
        expected = np.log((own + 0.5) / (others * own.sum() / others.sum() + 0.5))
        assert found[variety, ids] == pytest.approx(expected, abs=1e-4)


def test_streaming_gives_the_model_that_memory_gives(corpus, monkeypatch):
    design = Design.of(corpus, TrainOptions())
    monkeypatch.setattr(batches, "_BATCH_BYTES", 20_000)
    kept = design.fit(corpus.all)
    monkeypatch.setattr(batches, "_KEPT_BYTES", 0)
    streamed = design.fit(corpus.all)
    texts = design.test_samples()
    expected = kept.read(design.features, texts).margins
    assert streamed.read(design.features, texts).margins == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("features", ["ngrams", "function-words", "bigrams"])
def test_margins_are_the_weights_times_the_matrix(corpus, features):
    design = Design.of(corpus, TrainOptions(features=features))
    linear, texts = design.fit(design.split.fitted), design.test_samples()
    expected = design.matrix(texts) @ linear.weights().T + linear.bias
    assert linear.read(design.features, texts).margins == pytest.approx(expected, abs=1e-3)


def test_written_weights_are_the_columns_that_have_any(tmp_path):
    weights, used = np.random.default_rng(0).normal(size=(19, 3)), np.array([2, 5, 9])
    linear = LinearModel.of(12, used, weights, np.zeros(19), np.ones(3))
    linear.write(tmp_path / "weights.npz")
    with np.load(tmp_path / "weights.npz") as arrays:
        assert arrays["columns"].tolist() == [2, 5, 9]
        assert arrays["weights"] == pytest.approx(weights, abs=1e-4)


def test_f1_agrees_with_scikit_learn():
    truth, given = np.random.default_rng(0).choice(4, (2, 200), p=[0.5, 0.3, 0.15, 0.05])
    score = metrics.score(np.eye(4, dtype=bool)[truth], np.eye(4, dtype=bool)[given])
    assert score.macro_f1 == pytest.approx(f1_score(truth, given, average="macro"))
    assert score.weighted_f1 == pytest.approx(f1_score(truth, given, average="weighted"))


def test_warming_up_compiles_what_training_calls(model):
    warm_up()
    assert [len(k.signatures) for k in (sweep, naive_bayes.tally, batches.renumber)] == [1, 1, 1]
