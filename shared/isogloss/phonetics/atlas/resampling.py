"""Distance matrices from words drawn with replacement: the bootstrap."""

from collections.abc import Iterator

import numpy as np

from isogloss.arrays import Floats
from isogloss.phonetics.atlas.aggregation import resampled_totals
from isogloss.phonetics.atlas.matrix import Atlas

HELD_PAIRS = 50_000_000
"""How many resampled distances are held at once."""


def resampled(atlas: Atlas, times: int, seed: int) -> Iterator[Floats]:
    """Square matrices. A pair that is left with no word keeps the distance that it had."""
    sites, words = len(atlas.sites), len(atlas.words)
    draws = np.random.default_rng(seed).multinomial(words, np.full(words, 1 / words), times)
    weights = draws.astype(np.float32)
    present = np.zeros((words, sites), dtype=np.float32)
    for row, word in zip(present, atlas.words, strict=True):
        row[word.sites] = 1
    below = np.tri(sites, k=-1, dtype=bool)
    usual = atlas.distances[below]
    batch = max(1, HELD_PAIRS // len(usual))
    for start in range(0, times, batch):
        drawn = weights[start : start + batch]
        totals = resampled_totals(atlas.word_distances(), drawn, sites)
        for weight, total in zip(drawn, totals, strict=True):
            scaled = present[weight > 0] * np.sqrt(weight[weight > 0])[:, None]
            counts = np.rint((scaled.T @ scaled)[below])
            square = np.zeros((sites, sites))
            square[below] = np.divide(total, counts, out=usual.copy(), where=counts > 0)
            yield square + square.T
