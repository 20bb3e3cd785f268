"""Compile this package's kernels ahead of their first use."""

import numpy as np

from isogloss.clustering.noise import noisy_cophenetic


def warm_up() -> None:
    noisy_cophenetic(1 - np.eye(2), 1)
