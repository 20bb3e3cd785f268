"""Combines the linear model's margins with the evidence of further scorers.

Each kind of evidence is a term, with a value for every variety. A text's log-odds are the sum of
the terms, each times a slope that depends on the text's length and is the same for all varieties.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Codes, Flags, Floats, Integers, Singles
from isogloss.compiled import fast_kernel
from isogloss.features.base import Occurrences
from isogloss.features.masking import blanked
from isogloss.features.matching import Phrases, Vocabulary
from isogloss.features.texts import Texts
from isogloss.saving import Arrays
from isogloss.simd import in_lanes
from isogloss.varieties.linear.weights import Scores
from isogloss.varieties.prediction.names import Nameless, mixed, short_and_named

MARGIN, HINGE, HINT, SIGN, PROOF, BORROWED, OWN_RATES, OTHER_RATES = range(8)
"""The terms. HINT, SIGN and PROOF are the lexicon's entries of strength 1, 2 and 3. The rates
of words are those in the training text, and those in a large outside count."""

HINGE_AT = -0.6
"""Most margins lie near -1, where their differences are noise. One above this says more."""
MOST_BORROWED = 3.5
"""How far a small variety stays behind its large neighbour on the entries that they share."""

_LONGEST = 4_000


@fast_kernel
def _sum_distinct(offsets: Integers, entries: NDArray[np.uint32], table: Singles) -> Singles:
    sums = np.zeros((len(offsets) - 1, table.shape[1]), np.float32)
    seen = np.zeros(len(table), np.bool_)
    for row in range(len(sums)):
        own, total = entries[offsets[row] : offsets[row + 1]], sums[row]
        for entry in own:
            if not seen[entry]:
                seen[entry], values = True, table[entry]
                for at in range(len(total)):
                    total[at] += values[at]
        for entry in own:
            seen[entry] = False
    return sums


class Scorer(NamedTuple):
    """Finds entries in texts. Each distinct entry adds its row of the table to a text's terms."""

    finder: Phrases | Vocabulary
    table: Singles
    """Shape (entries, terms, varieties)."""

    def terms(self, found: Occurrences) -> Singles:
        flat = self.table.reshape(len(self.table), -1)
        return _sum_distinct(found.offsets, found.columns, flat).reshape(-1, *self.table.shape[1:])


def blend(words: Codes | Integers, knots: Floats) -> Floats:
    """Each text's share in each knot, which is a log length."""
    position = np.interp(np.log(np.maximum(words, 1)), knots, np.arange(len(knots)))
    return np.asarray(np.maximum(0, 1 - np.abs(position[:, None] - np.arange(len(knots)))))


@dataclass(frozen=True, eq=False)
class Stack:
    """What a starter model adds to its linear model."""

    kinship: Singles
    """How much of each variety's margin (rows) goes to each (columns), for those short of text."""
    lexicon: Scorer
    markers: list[dict[str, Any] | None]
    """The fields of the `Marker` behind each row, or None for a row that only blocks others."""
    rates: Scorer
    """Words that one variety uses far more often than the rest."""
    names: Flags
    """Which of those words are names."""
    knots: Floats
    slopes: Floats
    """Shape (2, knots, terms): for texts with no good sign in the lexicon, then for the rest."""

    def terms(
        self, texts: Texts, scores: Scores, read: Callable[[Texts], Scores]
    ) -> tuple[Singles, Nameless]:
        """Shape (texts, terms, varieties), and the same for short texts without their names.

        `read` is the linear model, which gave the `scores`. An entry of the lexicon counts in both.
        """
        count = OWN_RATES + self.rates.table.shape[1]
        terms = np.empty((len(scores.words), count, len(self.kinship)), np.float32)
        terms[:, HINT:OWN_RATES] = self.lexicon.terms(self.lexicon.finder.find(texts))
        terms[:, BORROWED] = -np.minimum(terms[:, BORROWED], MOST_BORROWED)
        found = self._fill(terms, texts, scores)
        names = self.names[found.columns]
        rows = short_and_named(found, names, scores.words)
        nameless = Nameless(rows, terms[rows])
        if len(rows):
            rest = blanked(texts, rows, found, names)
            self._fill(nameless.terms, rest, read(rest))
        return terms, nameless

    def _fill(self, terms: Singles, texts: Texts, scores: Scores) -> Occurrences:
        """Write the terms that were learned from text, and return the words that have rates."""
        terms[:, MARGIN] = margins = scores.margins @ self.kinship
        terms[:, HINGE] = np.maximum(margins - np.float32(HINGE_AT), 0)
        found = self.rates.finder.find(texts)
        terms[:, OWN_RATES:] = self.rates.terms(found)
        return found

    @cached_property
    def rows(self) -> tuple[Singles, Singles]:
        """The tables of the lexicon and of the rates, as an explanation reads them."""
        return in_lanes(self.lexicon.table), in_lanes(self.rates.table)

    @cached_property
    def _by_length(self) -> Singles:
        return (blend(np.arange(_LONGEST + 1), self.knots) @ self.slopes).astype(np.float32)

    def slopes_of(self, terms: Singles, words: Codes) -> Singles:
        """Shape (texts, terms)."""
        return self._by_length[marked(terms).view(np.int8), np.minimum(words, _LONGEST)]

    def logits(self, terms: Singles, nameless: Nameless, words: Codes) -> tuple[Singles, Singles]:
        """Shape (texts, varieties), and the share of its names' weight that each text keeps."""
        logits, heed = self._summed(terms, words), np.ones(len(words), np.float32)
        if len(rows := nameless.rows):
            other = self._summed(nameless.terms, words[rows])
            logits[rows], heed[rows] = mixed(logits[rows], other, words[rows])
        return logits, heed

    def _summed(self, terms: Singles, words: Codes) -> Singles:
        return np.asarray(np.einsum("nt,ntv->nv", self.slopes_of(terms, words), terms))

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """The rates are kept in quarters, above each variety's lowest."""
        arrays: dict[str, Any] = {
            "kinship": self.kinship,
            "names": self.names,
            "knots": self.knots,
            "slopes": self.slopes,
        }
        arrays |= {
            "lexicon": self.lexicon.table,
            **{f"lexicon_{name}": own for name, own in self.lexicon.finder._asdict().items()},
        }
        floor = self.rates.table.min(axis=0)
        levels = np.rint((self.rates.table - floor) * 4).T.astype(np.uint8, order="C")
        arrays |= {"rates": levels, "floor": floor, "words": self.rates.finder[0]}
        return {f"stack_{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, markers: list[dict[str, Any] | None]) -> Self:
        def own(name: str) -> NDArray[Any]:
            return arrays[f"stack_{name}"]

        phrases = Phrases(*(own(f"lexicon_{field}") for field in Phrases._fields))
        table = np.ascontiguousarray(own("rates").T) / np.float32(4) + own("floor")
        rates = Scorer(Vocabulary.of(own("words")), table)
        lexicon = Scorer(phrases, own("lexicon"))
        return cls(
            own("kinship"), lexicon, markers, rates, own("names"), own("knots"), own("slopes")
        )


def marked(terms: Singles) -> NDArray[np.bool_]:
    """Which texts have an entry of strength 2 or more."""
    return np.asarray(terms[:, SIGN:BORROWED].any(axis=(1, 2)))
