"""Compiles the kernels of unmasking."""

import numpy as np
from scipy import sparse

from isogloss.unmasking.rounds import Labelled, Unmasker


def warm_up() -> None:
    for count in (2, 40):  # one for each solver
        truth = np.eye(2, dtype=np.bool_)[np.arange(count) % 2]
        samples = Labelled(sparse.identity(count, format="csr"), truth)
        Unmasker(samples, samples, 1.0).step()
