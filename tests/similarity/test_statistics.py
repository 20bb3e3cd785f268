import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist, squareform

from isogloss.errors import InputError
from isogloss.similarity.agreement import mantel
from isogloss.similarity.circles import circles
from isogloss.similarity.groups import group_of, group_tests
from isogloss.similarity.intervals import rank_intervals
from isogloss.similarity.weights import WeightMeasures


def test_cosines_and_rank_correlations_are_scipys_without_unseen_columns():
    weights = np.random.default_rng(0).normal(size=(5, 40_000)).round(1).astype(np.float32)
    weights = weights[:, weights.any(axis=0)]
    found = WeightMeasures.of(np.hstack([weights, np.zeros_like(weights)]))
    expected = stats.spearmanr(weights, axis=1).statistic
    assert np.allclose(found.cosine, 1 - cdist(weights, weights, "cosine"), rtol=0, atol=1e-12)
    assert np.allclose(found.spearman, expected, rtol=0, atol=1e-12)
    assert np.allclose(found.summed([True] * len(expected)), expected.sum(axis=1) - 1)


def test_no_weights_give_no_nan():
    for square in WeightMeasures.of(np.zeros((3, 10), np.float32)):
        assert np.array_equal(square, np.eye(3))


@pytest.mark.parametrize(("items", "tolerance"), [(3, 1e-12), (6, 1e-12), (9, 0.03)])
def test_the_mantel_test_is_scipys_permutation_test_over_varieties(items, tolerance):
    first, noise = np.random.default_rng(items).poisson(3, (2, items * (items - 1) // 2))
    second = squareform(first + 5.0 * noise)

    def r(order):
        return np.corrcoef(first, squareform(second[np.ix_(order, order)]))[0, 1]

    expected = stats.permutation_test(
        [np.arange(items)],
        r,
        permutation_type="pairings",
        alternative="greater",
        n_resamples=3000,
        rng=0,
    )
    found = mantel(squareform(first.astype(float)), second)
    assert found.r == pytest.approx(stats.pearsonr(first, squareform(second)).statistic)
    assert found.p_value == pytest.approx(expected.pvalue, abs=tolerance)


def test_a_correlation_that_cannot_be_made_has_a_reason():
    varied = squareform([1.0, 2, 3])
    assert "same value" in mantel(varied, np.zeros((3, 3))).reason
    assert "three" in mantel(varied[:2, :2], varied[:2, :2]).reason


def test_the_t_test_is_scipys():
    values = dict(zip("abcdefgh", [0.8, 0.83, 0.9, 0.95, 0.97, 0.91, 0.99, None], strict=True))
    (found,) = group_tests({"in": list("abc"), "out": list("defgh")}, {"f1": values})
    expected = stats.ttest_ind([0.8, 0.83, 0.9], [0.95, 0.97, 0.91, 0.99])
    assert (found.t, found.p_value) == pytest.approx((expected.statistic, expected.pvalue))
    assert (found.sizes, found.degrees_of_freedom) == ((3, 4), 5)
    cohens_d = expected.statistic * (1 / 3 + 1 / 4) ** 0.5
    assert found.effect_size == pytest.approx(cohens_d * (1 - 3 / 19), rel=0.002)


@pytest.mark.parametrize(("groups", "reason"), [("ab c", "two varieties"), ("ab cd", "not vary")])
def test_a_t_test_that_cannot_be_made_has_a_reason(groups, reason):
    named = {members: list(members) for members in groups.split()}
    (found,) = group_tests(named, {"f1": dict.fromkeys("abcd", 1.0)})
    assert reason in found.reason
    assert found.p_value is None


def test_slips_in_groups_are_named():
    with pytest.raises(InputError, match="'UK' in the groups is not one of"):
        group_of({"a": ["UK"]}, ["GB", "US"])
    with pytest.raises(InputError, match="'GB' is in both 'a' and 'b'"):
        group_of({"a": ["GB"], "b": ["GB"]}, ["GB", "US"])


def test_circles_are_found_under_the_usual_labels():
    labels = ["en-GB", "American English", "new_zealand", "ZA", "in", "NGA", "Mars"]
    assert circles(labels) == {"inner circle": labels[:3], "outer circle": ["in", "NGA"]}
    assert circles(["GB", "US", "IN"]) is None


def test_ranks_overlap_only_where_differences_are_noise():
    estimates = np.array([0.0, 10, 10.1, 20])
    refits = estimates + np.random.default_rng(0).normal(size=(30, 4))
    found = [(own.low, own.high) for own in rank_intervals(estimates, refits)]
    assert found == [(1, 1), (2, 3), (2, 3), (4, 4)]
