"""The words and forms that mark a cluster (Prokić, Çöltekin & Nerbonne 2012)."""

from collections.abc import Iterable

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.phonetics.atlas.words import Word, WordDistances
from isogloss.schemas.phonetics.atlases import CharacteristicForm, CharacteristicWord

_FORMS = 3


def characteristic_words(
    atlas: Atlas, compared: Iterable[WordDistances], labels: Integers, most: int
) -> list[list[CharacteristicWord]]:
    """The best words of each cluster. `labels` has each site's cluster from 0, or -1."""
    members = (labels[:, None] == np.arange(labels.max() + 1)).astype(np.float64)
    if not (most and atlas.words):
        return [[] for _ in members.T]
    found = np.array([_contrast(word, members) for word in compared])
    results = []
    for cluster, (score, within, between) in enumerate(found.transpose(2, 1, 0)):
        best = [k for k in np.argsort(-score, kind="stable")[:most] if score[k] > 0]
        results.append(
            [
                CharacteristicWord(
                    word=atlas.wordlist.words[atlas.words[k].number],
                    score=score[k],
                    within=within[k],
                    between=between[k],
                    forms=_forms(atlas, atlas.words[k], labels, cluster),
                )
                for k in best
            ]
        )
    return results


def _contrast(word: WordDistances, members: Floats) -> Floats:
    """For each cluster: the score, and the mean distances within it and from it.

    A word that under half of a cluster has, or that no other site has, scores 0.
    """
    inside = np.zeros((len(word.distances), members.shape[1]))
    np.add.at(inside, word.cells, members[word.sites])
    everyone, size, distances = inside.sum(axis=1), inside.sum(axis=0), word.distances
    total, own = everyone.sum(), np.diag(distances)
    reach = distances @ inside
    among = (inside * reach).sum(axis=0)
    within = (among - own @ inside) / np.maximum(size * (size - 1), 1)
    between = (everyone @ reach - among) / np.maximum(size * (total - size), 1)
    mean, square = (
        (everyone @ values @ everyone - np.diag(values) @ everyone) / max(total * (total - 1), 1)
        for values in (distances, distances**2)
    )
    # Where all pairs are equally far apart, as two sites are, the distance itself is the scale.
    spread = np.sqrt(square - mean**2) if square - mean**2 > 1e-12 else mean or 1
    usable = (2 * size >= members.sum(axis=0)) & (size < total)
    return np.array([usable * (between - within) / spread, within, between])


def _forms(atlas: Atlas, word: Word, labels: Integers, cluster: int) -> list[CharacteristicForm]:
    uses = np.zeros((len(labels), len(word.forms)), dtype=bool)
    uses[word.sites, word.answers] = True
    answered = uses.any(axis=1) & (labels >= 0)
    inside, outside = (
        uses[answered & side].mean(axis=0) for side in (labels == cluster, labels != cluster)
    )
    lead = inside - outside
    return [
        CharacteristicForm(
            form=atlas.wordlist.forms[word.forms[k]], inside=inside[k], outside=outside[k]
        )
        for k in np.argsort(-lead, kind="stable")[:_FORMS]
        if lead[k] > 0
    ]
