"""Which sites of an atlas can be clustered, into how many areas, and which stands for each."""

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.clustering.noise import noisy_cophenetic
from isogloss.errors import InputError
from isogloss.phonetics.atlas.matrix import Atlas

_NOISY_CELLS = 100_000_000
"""How many distances the noisy trees of one kind are built from, which bounds the wait."""


def complete_sites(atlas: Atlas) -> Integers:
    """Drop the site that lacks most distances, and has fewest words, until none lacks any."""
    lacks = np.isnan(atlas.distances)
    counts, kept = lacks.sum(axis=0), np.ones(len(lacks), dtype=bool)
    while (counts * kept).any():
        worst = np.lexsort((-np.diag(atlas.shared_words), counts * kept))[-1]
        kept[worst] = False
        counts -= lacks[worst]
    if kept.sum() < 2:
        raise InputError("no_distances", "No two sites share a word, so none has a distance.")
    return np.flatnonzero(kept)


def among(atlas: Atlas, sites: Integers) -> Floats:
    """The distances between some sites, given in order."""
    whole = len(sites) == len(atlas.sites)
    return atlas.distances if whole else atlas.distances[np.ix_(sites, sites)]


def usual_count(sites: int) -> int:
    return min(6, max(2, round(float(sites**0.5))))


def centre(atlas: Atlas, members: Integers) -> int:
    """The site nearest to the others. One with very few words is taken only if all are such."""
    return int(
        members[np.lexsort((among(atlas, members).sum(0), atlas.wordlist.sparse[members]))[0]]
    )


def noisy_trees(sites: int) -> int:
    """How many noisy trees of each kind are built: 50, and fewer past 1,400 sites."""
    return min(50, max(2, _NOISY_CELLS // sites**2))


def noisy_distances(atlas: Atlas, sites: Integers, seed: int = 0) -> Floats:
    """The square matrix of noisy cophenetic distances between some sites."""
    return noisy_cophenetic(among(atlas, sites), noisy_trees(len(sites)), seed)
