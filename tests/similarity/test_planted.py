"""The measures on invented varieties whose relationships are known."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from isogloss.corpus import read_corpus
from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.models.similarity import SimilarityOptions
from isogloss.similarity import Evidence, compare, resample
from isogloss.similarity.usage import Usage
from isogloss.varieties import train
from tests.support import planted

SIBLINGS = {(a, b) for a, b in combinations(planted.VARIETIES, 2) if a[:-1] == b[:-1]}


@pytest.fixture(scope="module")
def model(planted_corpus):
    return train(planted_corpus, TrainOptions(features="unigrams", cost=1))


def closest(result):
    names = result.varieties
    return {(names[i], names[j]) for i, j in result.closest_pairs()[: len(SIBLINGS)]}


def test_resemblance_finds_the_families_and_distinctness_the_isolate(model, planted_corpus):
    result = compare(Evidence.of(model, planted_corpus), options=SimilarityOptions(clusters=4))
    assert closest(result) == SIBLINGS
    families = {(v[:-1], c) for v, c in zip(result.varieties, result.clusters, strict=True)}
    assert len(families) == 4
    assert max(result.uniqueness, key=lambda row: row.distinctness).variety == "Isle"
    assert [row.rank for row in result.uniqueness] == list(range(1, 10))
    sums = [row.summed_correlation for row in result.uniqueness]
    assert sums == sorted(sums)


def test_the_cosine_of_weights_is_lowest_within_families_and_the_result_says_so(
    model, planted_corpus
):
    result = compare(Evidence.of(model, planted_corpus))
    at = result.varieties.index
    assert np.mean([result.cosine[at(a)][at(b)] for a, b in SIBLINGS]) < -1 / 8
    assert "does not follow resemblance" in result.cautions["cosine"]


def test_without_a_corpus_errors_find_the_families(model):
    result = compare(Evidence.of(model))
    assert result.options.cluster_by == "errors"
    assert len(closest(result) & SIBLINGS) >= 6  # of 7, from 16 test samples of each variety
    assert "corpus" in result.meaningless["resemblance"]
    confusion, upper = np.array(model.card.evaluation.confusion), np.triu_indices(9, 1)
    assert np.array_equal(np.array(result.errors)[upper], (confusion + confusion.T)[upper])
    assert np.array(result.error_shares)[upper].sum() == pytest.approx(1)


def test_no_errors_and_no_evaluation_are_explained(model):
    perfect = model.card.evaluation.model_copy(update={"confusion": np.eye(9, dtype=int).tolist()})
    for evaluation in (perfect, None):
        evidence = replace(Evidence.of(model), evaluation=evaluation)
        result = compare(evidence, evidence)
        assert {"errors", "clustering"} <= set(result.meaningless)
        assert result.dendrogram is result.agreement.errors.r is None


def test_distinctness_is_not_raised_by_having_little_text(model, planted_corpus):
    usage, corpus = Usage.of(model, planted_corpus), planted_corpus
    small = corpus.varieties.index("North1")
    kept = np.setdiff1d(corpus.all, np.flatnonzero(corpus.labels == small)[6:])
    assert usage.measures(kept)[1][small] == pytest.approx(usage.measures()[1][small], rel=0.15)


def test_intervals_hold_what_another_corpus_of_the_same_varieties_gives(
    model, planted_corpus, tmp_path
):
    refits = resample(model, planted_corpus, 12)
    assert np.array_equal(refits.cosine[:5], resample(model, planted_corpus, 5).cosine)
    corpus = read_corpus(planted.write_corpus(tmp_path / "more.csv", documents=40, seed=1))
    other = Evidence.of(train(corpus, model.card.options), corpus)
    result = compare(Evidence.of(model, planted_corpus), other, resamples=refits)
    upper = np.triu_indices(9, 1)
    for bounds, again in (
        (result.resemblance_interval, other.resemblance),
        (result.cosine_interval, other.weights.cosine),
    ):
        low, high = np.array(bounds.low)[upper], np.array(bounds.high)[upper]
        # Two estimates differ by √2 standard errors, so 83% or more are expected.
        assert np.mean((low < again[upper]) & (again[upper] < high)) > 0.7
        assert np.mean(high - low) < 0.3
    assert result.agreement.errors.r > 0.7
    assert result.agreement.errors.p_value < 0.01
    assert max(m.support for m in result.dendrogram.merges if m.size == 3) == 1
    for row in result.uniqueness:
        assert row.rank_interval.low <= row.rank <= row.rank_interval.high


def with_registers(planted_file, path, formal_share):
    """The planted corpus, with the same extra words in a share of each variety's documents."""
    header, *rows = planted_file.read_text().splitlines()
    lines = [f"{header},register"]
    for number, row in enumerate(rows):
        formal = number % 10 < 10 * formal_share(row.split(",")[1])
        extra = "Hereby the said party shall thereof. " * 6 * formal
        lines.append(f"{extra}{row},{'formal' if formal else 'plain'}")
    path.write_text("\n".join(lines))
    corpus = read_corpus(path)
    options = TrainOptions(features="unigrams", cost=1, sample_words=0)
    return compare(Evidence.of(train(corpus, options), corpus))


def test_a_shared_register_does_not_make_varieties_resemble_each_other(planted_file, tmp_path):
    result = with_registers(planted_file, tmp_path / "a.csv", lambda v: 0.9 if "1" in v else 0.1)
    assert closest(result) == SIBLINGS
    assert "resemblance" not in result.cautions


def test_a_register_that_cannot_be_told_from_place_is_noted(planted_file, tmp_path):
    result = with_registers(planted_file, tmp_path / "a.csv", lambda v: "1" in v)
    assert "register from place" in result.cautions["resemblance"]
