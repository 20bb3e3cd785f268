"""The tables of a fitted mixed model."""

from typing import Literal

from isogloss.schemas.base import Schema

FitMethod = Literal["REML", "ML"]


class Estimate(Schema):
    """A coefficient, or a contrast of coefficients, with its two-sided t test against zero."""

    term: str
    estimate: float
    se: float
    t: float
    df: float
    p: float


class SmoothTerm(Schema):
    """A smooth or a random effect, with its test against having none."""

    term: str
    edf: float
    """Effective degrees of freedom. A smooth with 2 is a plane."""
    ref_df: float
    """The numerator degrees of freedom of the test."""
    f: float
    p: float
    sd: float | None = None
    """The standard deviation of a random effect."""


class ModelTables(Schema):
    """What a fitted model says."""

    method: FitMethod
    rows: int
    coefficients: list[Estimate]
    smooths: list[SmoothTerm]
    deviance_explained: float
    """From 0 to 1, with the random effects."""
    r_squared_adjusted: float
    scale: float
    """The residual variance of a row with weight 1."""
    edf: float
    """Effective degrees of freedom in all."""
