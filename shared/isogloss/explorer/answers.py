"""Which sites use which forms: of one word, and of all."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from isogloss.arrays import Integers, Singles
from isogloss.errors import InputError
from isogloss.explorer.structure import Structure
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.phonetics.atlas.words import Word


@dataclass(frozen=True)
class Answers:
    """Every word's forms, one after the other."""

    uses: Any
    """A sparse array of sites by forms, with 1 where a site has the form."""
    answered: Singles
    """The same for words, in full."""
    words: Integers
    forms: Integers
    """The word list's numbers of each form's word, and of the form itself."""


def answers_of(structure: Structure) -> Answers:
    def make() -> Answers:
        atlas, words = structure.atlas, structure.atlas.words
        sizes, none = [len(word.forms) for word in words], [np.empty(0, np.int64)]
        starts = np.cumsum([0, *sizes])
        sites = np.concatenate(none + [word.sites for word in words])
        given = np.concatenate(none + [w.answers + k for w, k in zip(words, starts, strict=False)])
        numbers = np.repeat([word.number for word in words], sizes).astype(np.int64)
        shape = len(atlas.sites), starts[-1]
        uses = sparse.csr_array((np.ones(len(sites), np.float32), (sites, given)), shape).sign()
        answered = np.zeros((len(atlas.sites), len(atlas.wordlist.words)), np.float32)
        answered[sites, numbers[given]] = 1
        return Answers(uses, answered, numbers, np.concatenate(none + [w.forms for w in words]))

    return structure.remember("answers", make)


def word_named(atlas: Atlas, name: str) -> Word:
    if atlas.kind == "matrix":
        raise InputError("no_words", "A ready matrix has no words.")
    number = atlas.word(name)
    if found := next((word for word in atlas.words if word.number == number), None):
        return found
    raise InputError("rare_word", f"Fewer than two sites have the word {name[:60]!r}.")


def commonest_first(word: Word) -> tuple[Integers, Integers]:
    """Places in the word's `forms`, and the number of sites that use each of those."""
    pairs = np.unique(word.sites * len(word.forms) + word.answers)
    counts = np.bincount(pairs % len(word.forms))
    order = np.argsort(-counts, stable=True)
    return order, counts[order]


def aligned(structure: Structure, word: Word) -> list[list[str | None]]:
    """The row of each of the word's `forms` in its multiple alignment."""

    def make() -> list[list[str | None]]:
        found, forms = (
            structure.atlas.multiple_alignment(word.number),
            structure.atlas.wordlist.forms,
        )
        rows = dict(zip(found.forms, found.rows, strict=True))
        return [rows[forms[form]] for form in word.forms]

    return structure.remember(("aligned", word.number), make)
