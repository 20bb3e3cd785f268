"""Compiles the kernel of unmasking."""

import numpy as np
from scipy import sparse

from isogloss.unmasking.rounds import Labelled, Unmasker


def warm_up() -> None:
    samples = Labelled(sparse.identity(2, format="csr"), np.eye(2, dtype=np.bool_))
    Unmasker(samples, samples, 1.0).step()
