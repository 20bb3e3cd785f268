"""Tests of smooths and random effects, and degrees of freedom for small samples."""

import numpy as np
from scipy.special import fdtrc

from isogloss.arrays import Floats
from isogloss.gamm.design import Component
from isogloss.gamm.likelihood import Likelihood

Test = tuple[float, float, float]
"""The numerator degrees of freedom, F and p."""

_MOST_COLUMNS = 2_500


def smooth_test(
    coefficients: Floats, covariance: Floats, gram: Floats, rank: float, df: float
) -> Test:
    """Wood's (2013a) Wald test, on a pseudo-inverse of fractional `rank`.

    The statistic has two versions, which differ in the arbitrary sign of an eigenvector. This is
    their mean, against the F distribution that has its first two moments.
    """
    values, vectors = np.linalg.eigh(gram)
    root = vectors.T * np.sqrt(values.clip(0))[:, None]
    variances, axes = np.linalg.eigh(root @ covariance @ root.T)
    real = np.flatnonzero(variances > 1e-13 * variances[-1])[::-1]
    squares = (root @ coefficients @ axes[:, real]) ** 2 / variances[real]
    shares = (rank - np.arange(len(real))).clip(0, 1)
    rank = float(shares.sum())
    f = float(shares @ squares / rank)
    return rank, f, float(fdtrc(rank, df, f))


def wood_test(fitted: Likelihood, component: Component, df: float) -> Test:
    """Wood's (2013b) test of a zero variance, with the effects weighted as mgcv weights them.

    It needs matrices as large as the term, so a term with very many levels gets the score test.
    """
    design = fitted.design
    if design.size + len(design.cross) > _MOST_COLUMNS:
        return score_test(fitted, component, df)
    gram = np.block([[design.gram, design.cross.T], [design.cross, np.diag(design.counts.ravel())]])
    fixed = slice(design.penalised, design.size - 1)
    rows = np.vstack([gram[fixed], fitted.loaded(component, gram)]).T
    products = np.vstack([rows[fixed], fitted.loaded(component, rows)])
    for other, ratio in zip(design.components, fitted.ratios, strict=True):
        if other is not component and not other.wiggly:
            shared = fitted.loaded(other, rows)
            products += ratio * shared.T @ shared
    first = design.unpenalised
    mixed = products[:first, first:]
    weights = products[first:, first:] - mixed.T @ np.linalg.solve(products[:first, :first], mixed)
    ratio = fitted.ratios[design.components.index(component)]
    weights = np.eye(len(weights)) + ratio * weights
    block, scores = fitted.block(component, component), fitted.loaded(component, fitted.scores)
    null = weights @ (block - ratio * block @ block)
    statistic, expected = float(scores @ weights @ scores), float(np.trace(null))
    if expected < 1e-7:
        return 0, 0, 1
    p = fdtrc(expected**2 / np.einsum("ij,ji->", null, null), df, statistic / expected)
    rank = int(np.linalg.matrix_rank(block, rtol=1e-9, hermitian=True))
    return rank, ratio * statistic / rank, float(p)


def score_test(fitted: Likelihood, component: Component, df: float) -> Test:
    """The score test of a zero variance, with the other variances held at their estimates.

    In a balanced design it is the F test of the analysis of variance.
    """
    own = np.array([other is component for other in fitted.design.components])
    ratios = np.where(own, 0, fitted.ratios)
    null = Likelihood(fitted.design, ratios, True) if fitted.ratios[own].any() else fitted
    expected, spread = null.trace(component), null.overlap(component, component)
    if expected < 1e-7 or spread <= 0:  # the unpenalised columns leave it nothing to explain
        return 0, 0, 1
    f = null.statistic(component) * null.squares / fitted.squares / expected
    rank = expected**2 / spread
    return rank, f, float(fdtrc(rank, df, f))


def satterthwaite(fitted: Likelihood, influence: Floats, variance: float) -> float:
    """The degrees of freedom of an estimate, from how well its variance is known.

    `influence` is Z' times the weights that the estimate gives the rows, and `variance` is in
    units of the residual variance.
    """
    components = fitted.design.components
    shares = np.array([np.square(fitted.loaded(each, influence)).sum() for each in components])
    sizes = np.sqrt(fitted.expected_information.diagonal().clip(0))
    free = (sizes > 1e-6) & np.array([not each.wiggly for each in components], bool)
    slopes = (shares / variance - fitted.statistics / fitted.df)[free] / sizes[free]
    information = fitted.expected_information[np.ix_(free, free)] / np.outer(
        sizes[free], sizes[free]
    )
    doubt = slopes @ np.linalg.pinv(information, hermitian=True) @ slopes if free.any() else 0
    return float(max(1, 1 / (1 / fitted.df + doubt)))
