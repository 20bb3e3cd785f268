"""Gaussian additive mixed models: thin-plate smooths and random effects, by REML or ML."""

from isogloss.gamm.comparison import Evidence, likelihood_ratio
from isogloss.gamm.fitting import Fit, fit
from isogloss.gamm.terms import Factor, Random, Smooth

__all__ = ["Evidence", "Factor", "Fit", "Random", "Smooth", "fit", "likelihood_ratio"]
