"""The fit against the textbook's dense formulas and the analysis of variance."""

import numpy as np
import pytest
from scipy import stats

from isogloss.errors import InputError
from isogloss.gamm import Factor, Random, Smooth, fit, likelihood_ratio
from tests.support.invented_change import no_effect, p_values


def indicators(codes):
    return np.eye(codes.max() + 1)[codes]


def dense(y, fixed, kernels, weights, ratios, method):
    """The deviance, the fitted values, and the fixed effects with their relative covariance."""
    random = sum(ratios[name] * kernel for name, kernel in kernels.items())
    covariance = np.diag(1 / weights) + random
    inverse = np.linalg.inv(covariance)
    information = fixed.T @ inverse @ fixed
    beta = np.linalg.solve(information, fixed.T @ inverse @ y)
    residual = y - fixed @ beta
    df = len(y) - fixed.shape[1] * (method == "REML")
    deviance = df * (1 + np.log(2 * np.pi * residual @ inverse @ residual / df))
    deviance += np.linalg.slogdet(covariance)[1]
    deviance += np.linalg.slogdet(information)[1] * (method == "REML")
    return deviance, fixed @ beta + random @ inverse @ residual, beta, np.linalg.inv(information)


@pytest.mark.parametrize("method", ["REML", "ML"])
@pytest.mark.parametrize(("seed", "sites", "words"), [(0, 12, 5), (1, 7, 14), (2, 9, 9)])
def test_the_fit_is_the_optimum_of_the_dense_likelihood(seed, sites, words, method):
    rng = np.random.default_rng(seed)
    site, word, side = (rng.integers(size, size=150) for size in (sites, words, 2))
    points, weights = rng.random((sites, 2))[site], rng.uniform(0.5, 2, 150)
    y = (
        rng.normal(size=150)
        + rng.normal(size=(sites, 2))[site, side]
        + 3 * np.sin(5 * points[:, 0])
    )
    y += rng.normal(size=words)[word]
    smooth = Smooth("s", points)
    by_site = Random.crossed("site", Factor.of(site), "side", Factor.of(side))
    found = fit(
        *(y, {"one": np.ones(150), "side": side}, [smooth]),
        [Random.intercept("word", Factor.of(word)), by_site],
        method=method,
        weights=weights,
    )

    basis = smooth.basis(points) - smooth.basis(points).mean(axis=0)
    columns = {"s": basis[:, :-2], "s(word)": indicators(word), "s(site)": indicators(site)}
    columns["s(site,side)"] = indicators(2 * site + side)
    fixed = np.column_stack([np.ones(150), side, basis[:, -2:]])
    model = y, fixed, {name: z @ z.T for name, z in columns.items()}, weights
    deviance, fitted, beta, covariance = dense(*model, found.ratios, method)
    assert found.evidence.deviance == pytest.approx(deviance)
    assert found.fitted == pytest.approx(fitted)
    side_effect = found.tables().coefficients[1]
    assert side_effect.estimate == pytest.approx(beta[1])
    assert side_effect.se == pytest.approx(np.sqrt(covariance[1, 1] * found.scale))
    for name, ratio in found.ratios.items():
        for other in (0.9 * ratio, 1.1 * ratio + 1e-3):
            assert dense(*model, found.ratios | {name: other}, method)[0] > deviance - 1e-5


def test_a_balanced_design_gives_the_analysis_of_variance():
    rng = np.random.default_rng(3)
    table = rng.normal(size=(10, 1)) + rng.normal(size=(10, 6))
    site = np.arange(10).repeat(6)
    random = [Random.intercept("site", Factor.of(site))]
    tables = fit(table.ravel(), {"one": np.ones(60), "late": site >= 4}, random=random).tables()
    means = table.mean(axis=1)
    expected, late = stats.ttest_ind(means[4:], means[:4]), tables.coefficients[1]
    assert [late.t, late.df, late.p] == pytest.approx([expected[0], 8, expected[1]], rel=0.01)
    between = 6 * (4 * means[:4].var() + 6 * means[4:].var()) / 8
    (term,) = tables.smooths
    assert [term.f, term.ref_df] == pytest.approx([between / table.var(1, ddof=1).mean(), 8], 0.01)


def test_with_no_penalty_it_is_least_squares():
    x, y = np.random.default_rng(4).normal(size=(2, 30))
    slope = fit(y, {"one": np.ones(30), "x": x}).tables().coefficients[1]
    expected = stats.linregress(x, y)
    assert [slope.estimate, slope.p] == pytest.approx([expected.slope, expected.pvalue])


def test_differences_between_sites_do_not_pass_for_an_effect():
    rng = np.random.default_rng(0)
    studies = [no_effect(rng, words=12, site_sd=0.015) for _ in range(120)]
    usual = np.array([p_values(*study) for study in studies]) < 0.05
    paper = np.array([p_values(*study, paper=True) for study in studies[:20]]) < 0.05
    assert 0.025 < usual.mean() < 0.075
    assert usual.mean(axis=0).max() < 0.11
    assert paper.mean() > 0.2


def test_an_effect_is_found():
    site, word, values, contrast, geography = no_effect(np.random.default_rng(1))
    values[:, 0] += 0.04 * contrast.columns["isA"][site]
    values[:, 1] += 0.08 * geography.points[site, 0]
    p = p_values(site, word, values, contrast, geography)
    assert max(p[0], p[3], p[5]) < 0.01


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"response": np.ones(12)}, "no_variation"),
        ({"response": np.arange(12) * 2 + 1}, "no_variation"),
        ({"response": [np.nan] * 12}, "bad_number"),
        ({"fixed": {"one": np.ones(12), "two": np.full(12, 2)}}, "collinear_terms"),
        ({"smooths": [Smooth("s", np.eye(2)[[0, 1] * 6])]}, "too_few_sites"),
        ({"smooths": [Smooth("s", np.outer(np.arange(12) ** 2, [1.0, 2.0]))]}, "too_few_sites"),
    ],
)
def test_what_cannot_be_fitted_is_refused(change, code):
    usual = {"response": np.sin(np.arange(12)), "fixed": {"one": np.ones(12), "x": np.arange(12)}}
    with pytest.raises(InputError) as refusal:
        fit(**usual | change)
    assert refusal.value.code == code


def test_restricted_likelihoods_are_not_compared():
    evidence = fit(np.sin(np.arange(9)), {"one": np.ones(9)}).evidence
    with pytest.raises(ValueError, match="REML"):
        likelihood_ratio(evidence, evidence)
