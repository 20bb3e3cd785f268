"""What marks each variety, as families of constructions that match the same stretches of text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from isogloss.arrays import Floats
from isogloss.corpus import Corpus, Documents, samples
from isogloss.features.counts import Counts
from isogloss.grammar.constructions import Grammar
from isogloss.grammar.rates import Tally
from isogloss.grammar.search.matcher import Matcher
from isogloss.grammar.slots.lexicon import Fillers
from isogloss.grammar.slots.preparation import batches
from isogloss.grammar.words import END
from isogloss.progress import silent
from isogloss.schemas.text.grammars import Family, MarkedMatch, Rate

Places = NDArray[np.int64]

_CANDIDATES = 400
"""How many of a variety's most telling constructions are sorted into families."""
_SHARED = 0.5
"""A construction joins a family that already covers this share of the words that it matches."""
_EXAMPLES, _CONTEXT_WORDS = 3, 6


@dataclass(frozen=True)
class _Text:
    """Documents as one run of words, with a place for the end of each sentence."""

    corpus: Corpus
    documents: Documents
    bounds: Places
    """Where each document starts, and where the last ends."""
    fillers: Fillers
    characters: NDArray[np.int32]
    """Shape (places, 2): where each word starts and ends in its document, or -1 for an end."""
    groups: Places
    """The group of each document. One that spans varieties is divided by variety."""
    words: Floats
    truth: NDArray[np.bool_]
    """The size and the varieties of each group."""

    @classmethod
    def of(cls, grammar: Grammar, corpus: Corpus, documents: Documents) -> Self:
        fillers, characters, sizes = [], [], []
        for words in batches(samples(corpus, documents, "document"), silent, ""):
            fillers.append(grammar.lexicon.fillers(words))
            sizes.append(np.diff(words.offsets))
            own = (
                np.stack([words.starts, words.ends], 1)
                - words.bounds[:-1].repeat(sizes[-1])[:, None]
            )
            characters.append(np.where((words.hashes == END)[:, None], -1, own).astype(np.int32))
        keys = [corpus.groups[documents], corpus.index.label_sets[documents]]
        _, firsts, groups = np.unique(keys, axis=1, return_index=True, return_inverse=True)
        return cls(
            corpus,
            documents,
            np.concatenate([[0], *sizes]).cumsum(),
            np.concatenate(fillers),
            np.concatenate(characters),
            groups,
            np.bincount(groups, corpus.words[documents]).astype(np.float64),
            corpus.truth(documents[firsts]),
        )

    def owners(self, places: Places) -> Places:
        """The document of each place, as a place in `documents`."""
        return self.bounds.searchsorted(places, "right") - 1

    def tally(self, counts: Any) -> Tally:
        """From a sparse matrix with a row for each document."""
        rows = np.arange(len(self.groups))
        summed = sparse.csr_matrix((np.ones(len(rows)), (self.groups, rows))) @ counts
        return Tally.of(summed, self.words, self.truth)

    def example(self, first: int, length: int) -> MarkedMatch:
        """A match with some words of its sentence on each side."""
        last, spans = first + length - 1, self.characters
        left, right = first, last
        while first - left < _CONTEXT_WORDS and left and spans[left - 1, 0] >= 0:
            left -= 1
        while right - last < _CONTEXT_WORDS and spans[right + 1, 0] >= 0:
            right += 1
        (text,) = self.corpus.texts(self.documents[self.owners(np.array([first]))])
        start, end = spans[first, 0], spans[last, 1]
        parts = text[spans[left, 0] : start], text[start:end], text[end : spans[right, 1]]
        before, match, after = (part.replace("\n", " ") for part in parts)
        return MarkedMatch(before=before, match=match, after=after)


def families(
    grammar: Grammar, corpus: Corpus, documents: Documents, favoured: NDArray[np.bool_], most: int
) -> list[Family]:
    """Up to `most` families for each variety, the most telling first.

    `favoured` has the constructions (columns) that may stand for each variety (rows).
    """
    text = _Text.of(grammar, corpus, documents)
    rows = grammar.matcher.count(text.fillers, text.bounds)
    tally = text.tally(Counts(grammar.width, *rows, corpus.words[documents]).to_scipy())
    scores = _keyness(tally, favoured.sum(axis=1) > 0) * favoured
    ranked = np.argsort(-scores, axis=1, kind="stable")[:, :_CANDIDATES]
    candidates = [own[score[own] > 0].tolist() for own, score in zip(ranked, scores, strict=True)]
    matches = _matches(grammar, text, sorted({column for own in candidates for column in own}))
    found = []
    for variety, own in enumerate(candidates):
        inside = text.truth[text.groups, variety].repeat(np.diff(text.bounds))
        starts = {column: matches[column][inside[matches[column]]] for column in own}
        for members in _grouped(starts, grammar.matcher.lengths, len(inside))[:most]:
            lead = members[0]
            found.append(
                Family(
                    variety=corpus.varieties[variety],
                    words=grammar.pattern(lead),
                    notation=grammar.notation(lead),
                    constructions=members,
                    rates=_rates(text, members, matches, grammar.matcher.lengths),
                    examples=list(_examples(text, starts[lead], grammar.matcher.lengths[lead])),
                )
            )
    return found


def _keyness(tally: Tally, rivals: NDArray[np.bool_]) -> Floats:
    """How surely, and how often, each variety uses each construction more than its `rivals` do.

    It is the log of the ratio of the rates, times the root of its own, each at its lower bound.
    """
    low, high = tally.interval()
    others = np.maximum(rivals.sum() - rivals, 1)[:, None]
    elsewhere = (rivals @ high - rivals[:, None] * high) / others
    ratio = np.log(np.maximum(low / np.maximum(elsewhere, 1e-9), 1))
    found: Floats = ratio * np.sqrt(low)
    return found


def _matches(grammar: Grammar, text: _Text, columns: list[int]) -> dict[int, Places]:
    """Where each of these constructions starts, in order."""
    if not columns:
        return {}
    starts, which = map(
        np.concatenate, zip(*Matcher(grammar.slots[columns]).scan(text.fillers), strict=True)
    )
    order = np.lexsort((starts, which))
    parts = np.split(starts[order].astype(np.int64), np.bincount(which).cumsum()[:-1])
    return dict(zip(columns, parts, strict=True))


def _grouped(matches: dict[int, Places], lengths: Places, size: int) -> list[list[int]]:
    """Take constructions in order. Each joins a family, or else starts one."""
    found: list[list[int]] = []
    owners = np.zeros(size, np.int16)  # the family that covers each word, from 1
    for column, starts in matches.items():
        covered = (starts[:, None] + np.arange(lengths[column])).ravel()
        shares = np.bincount(owners[covered], minlength=len(found) + 2)[1:] / len(covered)
        family = int(shares.argmax())
        if shares.sum() < _SHARED:
            family = len(found)
            found.append([])
        found[family].append(column)
        owners[covered[owners[covered] == 0]] = family + 1
    return found


def _rates(
    text: _Text, members: list[int], matches: dict[int, Places], lengths: Places
) -> dict[str, Rate]:
    """Matches that overlap count once."""
    starts = np.concatenate([matches[column] for column in members])
    ends = np.concatenate([matches[column] + lengths[column] for column in members])
    order = starts.argsort()
    starts, reach = starts[order], np.maximum.accumulate(ends[order])
    firsts = starts[np.r_[True, starts[1:] >= reach[:-1]]]
    counts = np.bincount(text.owners(firsts), minlength=len(text.documents))
    tally = text.tally(sparse.csr_matrix(counts[:, None].astype(np.float64)))
    columns = (own[:, 0] for own in (tally.counts, tally.rates, *tally.interval()))
    return {
        variety: Rate(count=count, per_million=rate, low=low, high=high)
        for variety, count, rate, low, high in zip(text.corpus.varieties, *columns, strict=True)
    }


def _examples(text: _Text, starts: Places, length: int) -> Iterator[MarkedMatch]:
    """From far apart, and each with other words."""
    tried = np.unique(np.linspace(0, len(starts), 2 * _EXAMPLES + 2)[1:-1].astype(int))
    found = (text.example(start, length) for start in starts[[*tried[::2], *tried[1::2]]])
    yield from list({own.match.casefold(): own for own in found}.values())[:_EXAMPLES]
