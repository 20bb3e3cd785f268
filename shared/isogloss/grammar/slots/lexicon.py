"""From words to the slots that they can fill."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from isogloss import saving
from isogloss.grammar.lookup import Keys, Lookup
from isogloss.grammar.slots import soundness
from isogloss.grammar.slots.names import Names
from isogloss.grammar.tagging.spelling import suffixes
from isogloss.grammar.tagging.tagger import Tagger
from isogloss.grammar.words import END, TAGS, Words
from isogloss.schemas.text.grammars import SlotKind

Fillers = NDArray[np.int32]
"""Shape (words, 3): the filler of each of `KINDS` that a word is, or 0 where it is none."""

KINDS: tuple[SlotKind, ...] = ("SYN", "SEM-SYN", "LEX")

PROPN = TAGS.index("PROPN")

_ARRAYS = ("hashes", "lexical", "classes", "domains", "endings", "ending_classes")


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The words that a grammar knows, commonest first, and their classes.

    All fillers are numbered together from 1: the classes, each domain with each class, the words.
    """

    hashes: Keys
    lexical: NDArray[np.bool_]
    """Which words may fill a LEX slot."""
    classes: NDArray[np.int32]
    """Each word's induced class or, with a tagger, its commonest tag."""
    domains: NDArray[np.int32]
    """Each word's semantic class, or -1."""
    endings: Keys
    ending_classes: NDArray[np.int32]
    """The class of an unknown word with each of `endings`, and last of one with none of them."""
    class_count: int
    domain_count: int
    tagger: Tagger | None
    names: Names | None = None
    """What tells the names that fill no slot, in a grammar without content words."""

    @property
    def firsts(self) -> tuple[int, int, int, int]:
        """Where the fillers of each kind start, and where all end."""
        lexical = 1 + self.class_count * (1 + self.domain_count)
        return 1, 1 + self.class_count, lexical, lexical + len(self.hashes)

    @property
    def inventory(self) -> tuple[int, int, int]:
        """How many fillers of each kind some word has."""
        joint = np.count_nonzero(np.unique(self._rows[:, 1]))
        return self.class_count, int(joint), int(self.lexical.sum())

    def kinds(self, fillers: NDArray[np.int32]) -> NDArray[np.int64]:
        """The place in `KINDS` of each filler, and -1 for none."""
        return np.searchsorted(self.firsts, fillers, "right") - 1

    @cached_property
    def _lookups(self) -> tuple[Lookup, Lookup]:
        return Lookup(self.hashes), Lookup(self.endings)

    @cached_property
    def _rows(self) -> Fillers:
        """The fillers of each known word in its own class, and last those of an unknown word."""
        syn, sem, lex, end = self.firsts
        joint = np.where(self.domains >= 0, sem + self.domains * self.class_count + self.classes, 0)
        rows = np.stack([syn + self.classes, joint, np.arange(lex, end) * self.lexical], axis=1)
        return np.vstack([rows, [syn, 0, 0]]).astype(np.int32)

    def fillers(self, words: Words) -> Fillers:
        """What each word can fill. The end of a sentence fills nothing."""
        known, endings = self._lookups
        forms, ends = known.find(words.hashes), words.hashes == END
        fillers = self._rows.take(forms, axis=0)
        if self.tagger:
            change = 1 + self.tagger.tags(words) - fillers[:, 0]
            fillers[:, 0] += change
            fillers[:, 1] += change * (fillers[:, 1] > 0)
        else:
            rare = np.flatnonzero((forms < 0) & ~ends)
            found = endings.find(suffixes(words.characters, words.starts[rare], words.ends[rare]))
            longest = found[np.arange(len(rare)), (found >= 0).argmax(axis=1)]
            fillers[rare, 0] = 1 + self.ending_classes[longest]
        fillers[ends, 0] = 0
        if self.names:
            tagged = (fillers[:, 0] == 1 + PROPN) & bool(self.tagger)
            fillers[tagged | self.names.among(words, forms)] = 0
        return fillers

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        counts = np.array([self.class_count, self.domain_count])
        arrays = {name: getattr(self, name) for name in _ARRAYS} | {"class_counts": counts}
        if self.names:
            arrays |= {"names": self.names.known, "capitals": np.array([self.names.capitals])}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: saving.Arrays, tagger: Tagger | None) -> Self:
        hashes, lexical, classes, domains, endings, ending_classes = map(
            arrays.__getitem__, _ARRAYS
        )
        class_count, domain_count = map(int, arrays["class_counts"])
        names = (
            Names(arrays["names"] != 0, bool(arrays["capitals"].any()))
            if "names" in arrays
            else None
        )
        soundness.require(
            (names is None or names.known.shape == hashes.shape)
            and hashes.dtype == endings.dtype == np.uint64
            and lexical.dtype == bool
            and END not in hashes
            and hashes.shape == lexical.shape == classes.shape == domains.shape == (hashes.size,)
            and (endings.ndim, ending_classes.shape) == (1, (endings.size + 1,))
            and (class_count == len(TAGS) if tagger else 1 <= class_count <= 1000)
            and 0 <= domain_count <= 1000
            and soundness.within(classes, 0, class_count)
            and soundness.within(ending_classes, 0, class_count)
            and soundness.within(domains, -1, domain_count),
            "grammar",
        )
        return cls(
            hashes,
            lexical,
            classes,
            domains,
            endings,
            ending_classes,
            class_count,
            domain_count,
            tagger,
            names,
        )
