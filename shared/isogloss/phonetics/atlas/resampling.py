"""Distances as they might have been: from words drawn with replacement, or else with noise."""

from collections.abc import Iterator

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.clustering.noise import noisy
from isogloss.clustering.pairs import condensed
from isogloss.phonetics.atlas.aggregation import resampled_totals
from isogloss.phonetics.atlas.grouping import among
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.phonetics.atlas.words import WordDistances

HELD_PAIRS = 50_000_000
"""How many resampled distances are held at once."""
_NOISE = 0.2
"""What Gabmap's probabilistic dendrogram adds, in standard deviations."""


def resampled(
    atlas: Atlas, kept: Integers, compared: list[WordDistances], times: int, seed: int
) -> Iterator[Floats]:
    """The condensed distances of the `kept` sites. A pair left with no word keeps what it had.

    `compared` has each word's distances, if those are held. A ready matrix has no words to draw.
    """
    if not times:
        return
    usual, sites, words = condensed(among(atlas, kept)), len(atlas.sites), len(atlas.words)
    if not words:
        yield from noisy(usual, times, _NOISE, seed)
        return
    draws = np.random.default_rng(seed).multinomial(words, np.full(words, 1 / words), times)
    weights = draws.astype(np.float32)
    present = np.zeros((words, sites), dtype=np.float32)
    for row, word in zip(present, atlas.words, strict=True):
        row[word.sites] = 1
    first, second = (kept[side] for side in np.triu_indices(len(kept), 1))
    in_totals, in_square = second * (second - 1) // 2 + first, first * sites + second
    batch = max(1, HELD_PAIRS // (sites * (sites - 1) // 2))
    for start in range(0, times, batch):
        drawn = weights[start : start + batch]
        totals = resampled_totals(compared or atlas.word_distances(), drawn, sites)
        for weight, total in zip(drawn, totals, strict=True):
            scaled = present[weight > 0] * np.sqrt(weight[weight > 0])[:, None]
            counts = np.rint((scaled.T @ scaled).take(in_square))
            yield np.divide(total.take(in_totals), counts, out=usual.copy(), where=counts > 0)
