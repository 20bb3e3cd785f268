"""A word list word by word, with each different answer kept once."""

from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Codes, Floats, Integers
from isogloss.compiled import inline, kernel
from isogloss.phonetics.atlas.variants import cell_distances
from isogloss.phonetics.sounds.segments import Segmented
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.schemas.phonetics.atlases import VariantRule


@dataclass(frozen=True)
class Word:
    """The answers for one word, by site. A site with variants has several."""

    number: int
    forms: Integers
    """The word list's number of each form that has its own segments, sorted by those."""
    sites: Integers
    answers: Integers
    """Places in `forms`."""


@dataclass(frozen=True)
class WordDistances:
    """The distances between the different cells of one word."""

    word: Word
    sites: Integers
    """Those that have the word, in order."""
    cells: Integers
    """The row of `distances` for each of `sites`."""
    distances: NDArray[np.float64]


def words_of(wordlist: WordList, forms: Segmented) -> list[Word]:
    """The words that at least two sites have. A form with no segments is no answer."""
    return _words(wordlist, forms.codes, forms.offsets)


def words_by_label(wordlist: WordList, labels: Codes | None = None) -> list[Word]:
    """The same for whole answers. Forms with one label are one answer, and -1 is none."""
    labels = np.arange(len(wordlist.forms), dtype=np.int32) if labels is None else labels
    return _words(wordlist, labels[labels >= 0], np.concatenate([[0], np.cumsum(labels >= 0)]))


def _words(wordlist: WordList, codes: Codes, offsets: Integers) -> list[Word]:
    sites, numbers, given = wordlist.entries.T.astype(np.int64, order="C")
    if not (answered := (np.diff(offsets) > 0)[given]).all():
        sites, numbers, given = sites[answered], numbers[answered], given[answered]
    rows = np.searchsorted(numbers, np.arange(len(wordlist.words) + 1)).tolist()
    places, words = np.full(len(offsets), -1), []
    for number, (start, end) in enumerate(pairwise(rows)):
        if start < end and sites[start] != sites[end - 1]:
            distinct, answers = distinct_forms(codes, offsets, given[start:end], places)
            words.append(Word(number, distinct, sites[start:end], answers))
    return words


@inline
def _precedes(codes: Codes, offsets: Integers, first: int, second: int) -> bool:
    """Whether one form's segments sort before another's."""
    a, b = offsets[first], offsets[second]
    while a < offsets[first + 1] and b < offsets[second + 1] and codes[a] == codes[b]:
        a, b = a + 1, b + 1
    return bool(b < offsets[second + 1] and (a == offsets[first + 1] or codes[a] < codes[b]))


@kernel
def distinct_forms(
    codes: Codes, offsets: Integers, given: Integers, places: Integers
) -> tuple[Integers, Integers]:
    """The first of the `given` forms with each run of segments, sorted, and where each falls.

    `places` is room to work in: -1 for every form, before and after.
    """
    met, keys, count = np.empty_like(given), np.empty_like(given), 0
    for form in given:
        met[count], count = form, count + (places[np.uint64(form)] < 0)
        places[np.uint64(form)] = 0
    for k, form in enumerate(met[:count]):
        key = 0  # its first four codes in one number settle most orders
        for at in range(offsets[form], offsets[form] + 4):
            key = key << 15 | (codes[at] + 1 if at < offsets[form + 1] else 0)
        keys[k] = key
    ordered, heads, tied = np.empty_like(met), np.empty_like(met), np.zeros(count, np.int64)
    for k, form in enumerate(met[:count]):
        low, key = 0, keys[k]
        for other in range(np.uint64(count)):  # counting vectorises, where a search would branch
            low += keys[other] < key
        at, tied[low] = low + tied[low], tied[low] + 1
        heads[at] = key
        while at > low and _precedes(codes, offsets, form, ordered[at - 1]):
            ordered[at], at = ordered[at - 1], at - 1
        ordered[at] = form
    kept = 0
    for k, form in enumerate(ordered[:count]):
        if not k or heads[k] != heads[k - 1] or _precedes(codes, offsets, ordered[kept - 1], form):
            ordered[kept] = form
            kept += 1
        places[form] = kept - 1
    answers = places[given]
    places[given] = -1
    return ordered[:kept].copy(), answers


def between_cells(word: Word, distances: Floats, rule: VariantRule) -> WordDistances:
    """From the `distances` between a word's forms to those between its cells."""
    if (word.sites[1:] != word.sites[:-1]).all():
        return WordDistances(word, word.sites, word.answers, distances)
    sites, starts = np.unique(word.sites, return_index=True)
    answers = word.answers.tolist()
    held = [tuple(answers[a:b]) for a, b in pairwise([*starts.tolist(), len(answers)])]
    cells = {cell: number for number, cell in enumerate(dict.fromkeys(held))}
    members = np.fromiter(chain.from_iterable(cells), np.int64)
    starts = np.cumsum([0, *map(len, cells)])
    distances = cell_distances(distances, members, starts, rule)
    return WordDistances(word, sites, np.array([cells[cell] for cell in held]), distances)
