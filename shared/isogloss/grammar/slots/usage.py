"""The words that really fill each class, and each slot of each construction."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from isogloss import saving
from isogloss.grammar.slots import soundness
from isogloss.grammar.slots.lexicon import Fillers, Lexicon
from isogloss.grammar.slots.neighbours import Forms

MEMBERS, IN_A_NAME = 20, 3
NOTHING, MORE = -1, -2
"""In a name: no further word, and others that are too many to list."""

_WORDS, _MATCHES = 1_000_000, 64
"""How many words of the text, and matches of a construction, are looked at."""
_RARER = 15
"""A word is left out of a name if the commonest there is this many times as common."""
_NEARLY_ALL = 0.9


class Usage(NamedTuple):
    """Words as places in the lexicon, commonest first. A name has `IN_A_NAME + 1` places."""

    members: NDArray[np.int32]
    """Shape (class fillers, `MEMBERS`)."""
    class_names: NDArray[np.int32]
    slot_names: NDArray[np.int32]
    """A name for each slot of each construction."""

    @classmethod
    def of(
        cls,
        lexicon: Lexicon,
        forms: Forms,
        fillers: Fillers,
        matches: list[NDArray[np.uint32]],
        slots: NDArray[np.int32],
    ) -> Self:
        """`matches` has the first words of each construction's matches."""
        some = slice(None, None, -(-len(forms) // _WORDS))
        classes = _ranked(fillers[some, :2].ravel(), forms[some].repeat(2), lexicon.firsts[2])
        starts = [own[:: -(-len(own) // _MATCHES) or 1] for own in matches]
        owners = np.repeat(np.arange(len(slots)), list(map(len, starts)))
        match, place = np.nonzero((slots > 0)[owners])
        words = forms[np.concatenate(starts)[match] + place]
        filled = _ranked(owners[match] * slots.shape[1] + place, words, slots.size)
        return cls(classes[0], _names(*classes), _names(*filled).reshape(*slots.shape, -1))

    @classmethod
    def from_arrays(cls, arrays: saving.Arrays, lexicon: Lexicon, shape: tuple[int, ...]) -> Self:
        own, classes = cls(*map(arrays.__getitem__, cls._fields)), lexicon.firsts[2]
        shapes = [(classes, MEMBERS), (classes, IN_A_NAME + 1), (*shape, IN_A_NAME + 1)]
        soundness.require(
            [array.shape for array in own] == shapes
            and all(soundness.within(array, MORE, len(lexicon.hashes)) for array in own),
            "grammar",
        )
        return own


def _ranked(
    owners: NDArray[np.integer], words: Forms, size: int
) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Each owner's commonest words, and their shares of all its words, unknown ones included."""
    keys, counts = np.unique(
        (owners.astype(np.int64) << 32 | words)[words >= 0], return_counts=True
    )
    order = np.lexsort((-counts, keys >> 32))
    keys, counts = keys[order], counts[order]
    own = keys >> 32
    ranks = np.arange(len(own)) - own.searchsorted(own)
    kept = ranks < MEMBERS
    found, shares = (
        np.full((size, MEMBERS), NOTHING, np.int32),
        np.zeros((size, MEMBERS), np.float32),
    )
    found[own[kept], ranks[kept]] = keys[kept] & 0xFFFFFFFF
    shares[own[kept], ranks[kept]] = (counts / np.bincount(owners, minlength=size)[own])[kept]
    return found, shares


def _names(words: NDArray[np.int32], shares: NDArray[np.float32]) -> NDArray[np.int32]:
    shown = shares[:, :IN_A_NAME] * _RARER > shares[:, :1]
    whole = (shares[:, :IN_A_NAME] * shown).sum(axis=1) >= _NEARLY_ALL
    columns = np.where(shown, words[:, :IN_A_NAME], NOTHING), np.where(whole, NOTHING, MORE)
    return np.column_stack(columns).astype(np.int32)
