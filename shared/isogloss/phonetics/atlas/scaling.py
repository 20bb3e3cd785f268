"""Putting numbers on one scale: by column, or by speaker and formant (Lobanov 1971)."""

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.phonetics.wordlists.names import FORMANT
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.schemas.phonetics.atlases import Scale


def usual_scale(wordlist: WordList) -> Scale:
    """Raw formants measure the length of the vocal tract, and so the speaker's sex."""
    formants = wordlist.summary.layout == "long" and vowels_with_formants(wordlist) >= 3
    return "lobanov" if formants else "none"


def vowels_with_formants(wordlist: WordList) -> int:
    return len({FORMANT.sub("", word) for word in wordlist.words if FORMANT.search(word)})


def scaled(wordlist: WordList, scale: Scale) -> Floats:
    """A number for each site and word, or NaN."""
    if scale == "lobanov":
        site, word = wordlist.entries.T[:2].astype(np.int64)
        speaker = site if wordlist.speakers is None else wordlist.speakers.astype(np.int64)
        found = map(FORMANT.search, wordlist.words)
        formant = np.array([int(match[1]) if match else 0 for match in found])
        return wordlist.means(_standardised(wordlist.numbers, 10 * speaker + formant[word]))
    values = wordlist.values.copy()
    if scale == "z":
        known = np.isfinite(values)
        values[known] = _standardised(values[known], np.nonzero(known)[1])
    return values


def _standardised(numbers: Floats, groups: Integers) -> Floats:
    """z-scores within each group, with the divisor n − 1. A constant group is only centred."""
    counts = np.bincount(groups)[groups]
    centred = numbers - np.bincount(groups, numbers)[groups] / counts
    spread = np.sqrt(np.bincount(groups, centred**2)[groups] / np.maximum(counts - 1, 1))
    scores: Floats = centred / np.where(spread > 1e-12 * np.abs(numbers), spread, 1)
    return scores
