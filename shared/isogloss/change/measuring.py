"""Measuring the change of each word at each site."""

from dataclasses import dataclass

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.change.inputs.recordings import Recordings
from isogloss.change.mismatches import flag
from isogloss.change.pairs import distances, distinct
from isogloss.change.triples import Triples, trace
from isogloss.errors import InputError, listed
from isogloss.phonetics import Costs, Segmented
from isogloss.progress import Progress

MEASURES = ("convergence", "divergence", "neutral", "two_way", "distance")


@dataclass(frozen=True)
class Observations:
    """A row for each word that a site has in both recordings."""

    site: Integers
    word: Integers
    older: Integers
    newer: Integers
    reason: Integers
    values: Floats
    """A column for each of `MEASURES`. All but the last are NaN for a word with no standard."""
    alignment: Integers
    """Its alignment with the first of its standard forms, or -1."""


@dataclass(frozen=True)
class Measured:
    observations: Observations
    triples: Triples
    standards: list[list[int]]
    """The standard forms of each word."""
    by_speaker: Floats
    """`values` for each speaker and each different pair, with NaN where the speaker has no form."""
    pair: Integers
    """Which of the different pairs each observation is."""
    notes: list[str]


def measure(recordings: Recordings, forms: Segmented, costs: Costs, progress: Progress) -> Measured:
    """Pair the forms, flag the mismatches, and align each pair with each standard form."""
    site, word, older, newer, notes = _closest_pairs(recordings, forms, costs)
    first, second, which = distinct(older, newer)
    own_word, own_pair, pair = distinct(word, which)
    first, second = first[own_pair], second[own_pair]

    words, speakers = len(recordings.words), len(recordings.speakers)
    speaker, standard_word, standard = _answers(recordings, recordings.speakers, forms)
    pairs, answers = _matches(own_word, standard_word)
    triples = np.column_stack([first[pairs], second[pairs], standard[answers]])
    aligned = trace(forms, costs, triples, progress)
    before, after = (distances(forms, costs, triples[:, side], triples[:, 2]) for side in (0, 1))
    between = distances(forms, costs, first, second)
    each = np.column_stack([aligned.proportions(), after - before, between[pairs]])

    # A speaker's own variants share that speaker's weight.
    cell, size = speaker[answers] * len(first) + pairs, speakers * len(first)
    counts = np.bincount(cell, minlength=size).reshape(speakers, len(first), 1)
    sums = np.column_stack([np.bincount(cell, column, size) for column in each.T])
    with np.errstate(invalid="ignore"):
        by_speaker = sums.reshape(speakers, len(first), len(MEASURES)) / counts
        values = np.nansum(by_speaker, axis=0) / (counts > 0).sum(axis=0)
    values[:, -1] = by_speaker[:, :, -1] = between
    alignment = np.full(len(first), -1)
    present, earliest = np.unique(pairs, return_index=True)
    alignment[present] = earliest

    standards: list[list[int]] = [[] for _ in range(words)]
    for place, form in dict.fromkeys(zip(standard_word.tolist(), standard.tolist(), strict=True)):
        standards[place].append(form)
    names = recordings.wordlist.words
    lacking = [names[w] for w, own in zip(recordings.words, standards, strict=True) if not own]
    if lacking and speakers:
        notes.append(
            f"Words with no standard form have a distance and no direction: {listed(lacking)}."
        )
    reason = flag(forms, first, second)[pair]
    found = Observations(site, word, older, newer, reason, values[pair], alignment[pair])
    return Measured(found, aligned, standards, by_speaker, pair, notes)


def _answers(
    recordings: Recordings, rows: Integers, forms: Segmented
) -> tuple[Integers, Integers, Integers]:
    """The forms of some rows, as places among `rows`, among the study's words and among forms."""
    wordlist = recordings.wordlist
    sites, words = np.full(len(wordlist.sites), -1), np.full(len(wordlist.words), -1)
    sites[rows], words[recordings.words] = np.arange(len(rows)), np.arange(len(recordings.words))
    site, word, form = wordlist.entries.T
    wanted = (sites[site] >= 0) & (words[word] >= 0) & (forms.lengths[form] > 0)
    return sites[site[wanted]], words[word[wanted]], form[wanted].astype(np.int64)


def _matches(left: Integers, right: Integers) -> tuple[Integers, Integers]:
    """Every pair of places that hold the same key, in the order of `left`."""
    order = np.argsort(right, kind="stable")
    starts, ends = (np.searchsorted(right[order], left, side) for side in ("left", "right"))
    counts = ends - starts
    within = np.arange(counts.sum()) + np.repeat(ends - np.cumsum(counts), counts)
    return np.repeat(np.arange(len(left)), counts), order[within]


def _closest_pairs(
    recordings: Recordings, forms: Segmented, costs: Costs
) -> tuple[Integers, Integers, Integers, Integers, list[str]]:
    """The site, the word and both forms of each observation. Of variants, the closest two count."""
    words = len(recordings.words)
    site, word, older = _answers(recordings, recordings.older, forms)
    new_site, new_word, newer = _answers(recordings, recordings.newer, forms)
    left, right = _matches(site * words + word, new_site * words + new_word)
    if not len(left):
        raise InputError("nothing_paired", "No site has a form of one word in both recordings.")
    cell, older, newer = (site * words + word)[left], older[left], newer[right]
    order, notes = np.argsort(cell, kind="stable"), []
    if varied := int((np.bincount(cell) > 1).sum()):
        rank = forms.ranks
        low, high = np.minimum(rank[older], rank[newer]), np.maximum(rank[older], rank[newer])
        order = np.lexsort((high, low, distances(forms, costs, older, newer), cell))
        order = order[np.unique(cell[order], return_index=True)[1]]
        notes.append(
            f"Of the variants in {varied:,} cells, the closest older and newer form count."
        )
    return cell[order] // words, cell[order] % words, older[order], newer[order], notes
