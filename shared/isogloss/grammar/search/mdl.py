"""Minimum description length: how many bits a text takes, given a grammar."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from isogloss.compiled import kernel
from isogloss.grammar.search.candidates import Slots
from isogloss.grammar.search.matcher import Matcher, Numbers
from isogloss.grammar.slots.lexicon import Fillers
from isogloss.progress import Progress, silent
from isogloss.schemas.text.grammars import Compression

Bits = NDArray[np.float64]


def slot_bits(fillers: ArrayLike) -> Bits:
    """The cost of a slot whose kind has this many fillers: which kind it is, and which filler."""
    return np.asarray(np.log2(3) + np.log2(np.maximum(fillers, 1)))


def match_bits(matches: ArrayLike, words: int) -> Bits:
    """The cost of all the matches of a construction that has this many."""
    return np.asarray(np.multiply(matches, np.log2(words / np.maximum(matches, 1))))


@kernel
def regret_bits(uncovered: int, constructions: int) -> float:
    """The cost of the words that no construction covers."""
    return float(2 * uncovered * np.log2(max(uncovered + constructions, 1)))


@kernel
def _file(
    starts: Numbers, constructions: Numbers, filled: NDArray[np.int64], places: Numbers
) -> None:
    for match in range(len(starts)):
        places[filled[constructions[match]]] = starts[match]
        filled[constructions[match]] += 1


@kernel
def _cover(cover: NDArray[np.int16], starts: Numbers, length: int, change: int) -> int:
    """Add or take away matches, and return by how much the uncovered words grew."""
    grown = 0
    for start in starts:
        for at in range(start, start + length):
            grown -= cover[at] == 0
            cover[at] += change
            grown += cover[at] == 0
    return grown


@dataclass(frozen=True)
class Encoding:
    """A text, as the matches of a grammar."""

    words: int
    size: int
    """Words and ends of sentences."""
    lengths: NDArray[np.int64]
    grammar_bits: Bits
    """What each construction costs."""
    offsets: NDArray[np.int64]
    starts: Numbers
    """Construction i matches at `starts[offsets[i]:offsets[i + 1]]`."""

    @classmethod
    def of(
        cls, slots: Slots, grammar_bits: Bits, fillers: Fillers, progress: Progress = silent
    ) -> Self:
        matcher, offsets = Matcher(slots), np.zeros(len(slots) + 1, np.int64)
        for _, constructions in matcher.scan(fillers):
            progress(0, "Matching")
            offsets[1:] += np.bincount(constructions, minlength=len(slots))
        offsets = offsets.cumsum()
        places, filled = np.empty(offsets[-1], np.uint32), offsets.copy()
        for starts, constructions in matcher.scan(fillers):
            progress(0.5, "Matching")
            _file(starts, np.ascontiguousarray(constructions), filled, places)
        words = int(np.count_nonzero(fillers[:, 0]))
        return cls(words, len(fillers), matcher.lengths, grammar_bits, offsets, places)

    @property
    def counts(self) -> NDArray[np.int64]:
        return np.diff(self.offsets)

    def matches(self, construction: int) -> Numbers:
        return self.starts[self.offsets[construction] : self.offsets[construction + 1]]

    def prune(
        self, progress: Progress = silent
    ) -> tuple[NDArray[np.bool_], Compression, Compression]:
        """Rarest first, remove each construction whose removal shortens the description.

        Return which are kept, and the compression before and after.
        """
        cover, kept = np.zeros(self.size, np.int16), np.ones(len(self.lengths), bool)
        order, lengths = self.counts.argsort(kind="stable").tolist(), self.lengths.tolist()
        uncovered, left = self.words, len(order)
        for construction in order:
            uncovered += _cover(cover, self.matches(construction), lengths[construction], 1)
        whole = self._compression(kept, uncovered)
        costs = (self.grammar_bits + match_bits(self.counts, self.words)).tolist()
        for done, construction in enumerate(order):
            if done % 256 == 0:
                progress(done / len(order), "Measuring compression")
            starts, length = self.matches(construction), lengths[construction]
            without = uncovered + _cover(cover, starts, length, -1)
            if regret_bits(without, left - 1) - regret_bits(uncovered, left) < costs[construction]:
                kept[construction], uncovered, left = False, without, left - 1
            else:
                _cover(cover, starts, length, 1)
        return kept, whole, self._compression(kept, uncovered)

    def _compression(self, kept: NDArray[np.bool_], uncovered: int) -> Compression:
        grammar = self.grammar_bits[kept].sum()
        matches = match_bits(self.counts[kept], self.words).sum()
        regret = regret_bits(uncovered, int(kept.sum()))
        return Compression(
            grammar_bits=grammar,
            match_bits=matches,
            regret_bits=regret,
            coverage=1 - uncovered / self.words,
            ratio=(grammar + matches + regret) / (self.words * np.log2(max(self.words, 2))),
        )
