"""Text as the sentences of words that constructions are made of.

Punctuation is dropped, case is folded, and every number is the same word. A sentence ends at a line
break, or at a final mark before a space. It goes on if a number follows, or if it began with a
capital and a small letter follows. A tag straight after a word, as in `dog/NOUN` or `dog_NOUN`, is
read as its tag.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import inline, kernel
from isogloss.features.characters import CAPITAL, DIGIT, LETTER, SYMBOL, character_table
from isogloss.features.texts import Texts, pack, unpack
from isogloss.features.tokens import Tokens, tokenize
from isogloss.grammar.lookup import Keys

TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN"),
    *("NUM", "PART", "PRON", "PROPN", "SCONJ", "SYM", "VERB", "X"),
)
"""The Universal POS tags but PUNCT, which is read as SYM where it marks a word."""

Whole = int | np.int64

END, NUMBER = np.uint64(0), np.uint64(1)
"""The hashes of the end of a sentence and of every number."""

_FINAL_MARKS = tuple(map(ord, ".!?…؟۔।።։"))
_UNSPACED_FINAL_MARKS = tuple(map(ord, "。！？"))
_SLASH, _UNDERSCORE, _LINE_FEED, _CAPITAL_Z = map(ord, "/_\nZ")
_WRITTEN_TAG = re.compile(rf"(?<=\S)[/_]({'|'.join(TAGS)}|PUNCT)(?=\s)")
_SYM = TAGS.index("SYM")


class Words(NamedTuple):
    """The words of a batch, with an entry that is `END` after each sentence."""

    offsets: NDArray[np.int64]
    """The entries of text i are at `offsets[i]:offsets[i + 1]`."""
    lengths: NDArray[np.int32]
    """How many words each text has, without numbers."""
    characters: NDArray[np.uint32]
    """The code points of all the texts."""
    bounds: NDArray[np.int64]
    """Where each text starts in `characters`, and where the last ends."""
    hashes: Keys
    starts: NDArray[np.int64]
    """Where each entry starts in `characters`."""
    ends: NDArray[np.int64]
    marks: NDArray[np.uint32]
    """The last punctuation mark between each entry and the one before, or 0."""
    tags: NDArray[np.int8]
    """The place in `TAGS` of the tag that the text gives each entry, or -1."""

    def spelling(self, first: int, last: int) -> str:
        """The text from one word to another, on one line and without tags."""
        text = self.characters[self.starts[first] : self.ends[last]].tobytes().decode("utf-32-le")
        return " ".join(_WRITTEN_TAG.sub("", text).split())


@cache
def _tag_hashes() -> Keys:
    return tokenize(pack([*TAGS, "PUNCT"])).hashes


@inline
def _tag_after(text: NDArray[np.uint32], tokens: Tokens, at: int, stop: int, tags: Keys) -> int:
    """The tag that the separator at this token brings in, or -1."""
    after = at + 1
    if after == stop or tokens.kinds[after] != LETTER or tokens.starts[after] != tokens.ends[at]:
        return -1
    if after + 1 < stop and tokens.starts[after + 1] == tokens.ends[after]:
        return -1
    if text[tokens.starts[after] : tokens.ends[after]].max() <= _CAPITAL_Z:
        for tag in range(len(tags)):
            if tags[tag] == tokens.hashes[after]:
                return tag if tag < len(tags) - 1 else _SYM
    return -1


@inline
def _is_capital(code: np.uint32, table: NDArray[np.uint32]) -> bool:
    return bool(code < len(table) and table[code] & CAPITAL)


@inline
def _put(out: Words, at: int, word: np.uint64, start: Whole, end: Whole, mark: Whole) -> None:
    out.hashes[at], out.starts[at], out.ends[at], out.marks[at] = word, start, end, mark
    out.tags[at] = -1


@kernel
def _read(tokens: Tokens, tags: Keys, table: NDArray[np.uint32], out: Words) -> None:
    count, bounds = 0, out.bounds
    for row in range(len(bounds) - 1):
        base, token, stop = bounds[row], tokens.offsets[row], tokens.offsets[row + 1]
        text = out.characters[base : bounds[row + 1]]
        sentence = untagged = count
        place = mark = np.int64(0)
        final = stopped = broken = False
        while token < stop:
            start, kind = np.int64(tokens.starts[token]), tokens.kinds[token]
            spaced = place < start
            if spaced:
                untagged, stopped = count, final
                for at in range(place, start):
                    broken |= text[at] == _LINE_FEED
            place = np.int64(tokens.ends[token])
            if kind == SYMBOL:
                sign, tag = np.int64(text[start]), -1
                if not spaced and start and sign in (_SLASH, _UNDERSCORE):
                    tag = _tag_after(text, tokens, token, stop, tags)
                if tag >= 0:
                    out.tags[untagged:count] = tag
                    token += 1
                    place = np.int64(tokens.ends[token])
                else:
                    mark = sign
                    final |= sign in _FINAL_MARKS
                    broken |= sign in _UNSPACED_FINAL_MARKS
            else:
                if stopped and kind != DIGIT and count > sentence:
                    opening = out.characters[out.starts[sentence]]
                    broken |= _is_capital(text[start], table) or not _is_capital(opening, table)
                if broken and count > sentence:
                    _put(out, count, END, 0, 0, mark)
                    count += 1
                    sentence, untagged, mark = count, count, np.int64(0)
                word = NUMBER if kind == DIGIT else tokens.hashes[token]
                _put(out, count, word, base + start, base + place, mark)
                count += 1
                out.lengths[row] += kind != DIGIT
                mark, final, stopped, broken = np.int64(0), False, False, False
            token += 1
        if count > sentence:
            _put(out, count, END, 0, 0, mark)
            count += 1
        out.offsets[row + 1] = count


def code_points(strings: list[str]) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """Strings end to end, and their bounds."""
    characters = np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32)
    return characters, np.cumsum([0, *map(len, strings)])


def read_words(texts: Texts) -> Words:
    """Find the sentences and words of a batch."""
    tokens = tokenize(texts, symbols=True)
    characters, bounds = code_points(unpack(texts))
    most = 2 * len(tokens.kinds)
    out = Words(
        np.zeros(len(bounds), np.int64),
        np.zeros(len(bounds) - 1, np.int32),
        characters,
        bounds,
        np.empty(most, np.uint64),
        np.empty(most, np.int64),
        np.empty(most, np.int64),
        np.empty(most, np.uint32),
        np.empty(most, np.int8),
    )
    _read(tokens, _tag_hashes(), character_table(), out)
    used = slice(out.offsets[-1])
    return out._replace(**{name: getattr(out, name)[used] for name in Words._fields[4:]})
