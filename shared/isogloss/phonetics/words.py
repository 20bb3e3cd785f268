"""A word list word by word, with each different answer kept once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from isogloss.phonetics.costs import Costs
from isogloss.phonetics.lanes import FormComparer
from isogloss.phonetics.segments import Integers, Segmented
from isogloss.phonetics.variants import cell_distances
from isogloss.phonetics.wordlists import WordList
from isogloss.schemas.atlases import DistanceOptions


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
    packed, ends = forms.codes.astype(">u2").tobytes(), (2 * forms.offsets).tolist()
    keys = [packed[start:end] for start, end in pairwise(ends)]
    example = dict(zip(keys, range(len(keys)), strict=True))
    rank = {key: place for place, key in enumerate(sorted(example))}
    ranks = np.fromiter(map(rank.__getitem__, keys), np.int64, len(keys))
    examples = np.fromiter(map(example.__getitem__, rank), np.int64, len(rank))

    entries = wordlist.entries[forms.lengths[wordlist.entries[:, 2]] > 0]
    sites, numbers, answers = entries.T.astype(np.int64, order="C")
    keyed, answers = np.unique(numbers * len(rank) + ranks[answers], return_inverse=True)
    every = np.arange(len(wordlist.words) + 1)
    rows, firsts = np.searchsorted(numbers, every), np.searchsorted(keyed, every * len(rank))
    members = examples[keyed % len(rank)]
    return [
        Word(
            w, members[firsts[w] : firsts[w + 1]], sites[start:end], answers[start:end] - firsts[w]
        )
        for w, (start, end) in enumerate(pairwise(rows.tolist()))
        if start < end and sites[start] != sites[end - 1]
    ]


def word_distances(
    words: list[Word], forms: Segmented, costs: Costs, options: DistanceOptions
) -> Iterator[WordDistances]:
    """Compare each word's answers."""
    comparer = FormComparer(forms, costs, options.normalise)
    for word in words:
        distances = comparer.distances(word.forms)
        if (word.sites[1:] != word.sites[:-1]).all():
            yield WordDistances(word, word.sites, word.answers, distances)
            continue
        sites, starts = np.unique(word.sites, return_index=True)
        answers = word.answers.tolist()
        held = [tuple(answers[a:b]) for a, b in pairwise([*starts.tolist(), len(answers)])]
        cells = {cell: number for number, cell in enumerate(dict.fromkeys(held))}
        members = np.fromiter(chain.from_iterable(cells), np.int64)
        starts = np.cumsum([0, *map(len, cells)])
        distances = cell_distances(distances, members, starts, options.variants)
        yield WordDistances(word, sites, np.array([cells[cell] for cell in held]), distances)
