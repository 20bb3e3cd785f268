"""Samples: sentences, whole documents, or runs of exactly so many words (Dunn, section 2.3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.documents import Corpus, Documents
from isogloss.corpus.sentences import word_starts
from isogloss.corpus.spans import Positions, gather, ranges, running, runs
from isogloss.features.texts import Packed, unpack

Length = int | Literal["sentence", "document"]


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """Texts made of spans of a corpus. None is copied until `data` is asked for."""

    corpus: Corpus
    documents: NDArray[np.int64]
    """The document in which each sample starts."""
    words: NDArray[np.int32]
    spans: Positions
    """Sample i has the spans from `spans[i]` up to `spans[i + 1]`."""
    starts: Positions
    ends: Positions

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        return f"<{len(self):,} samples>"

    def __getitem__(self, which: slice | Sequence[int] | NDArray[Any]) -> "Samples":
        firsts, lasts = self.spans[:-1][which], self.spans[1:][which]
        spans = ranges(firsts, lasts)
        return Samples(
            self.corpus,
            self.documents[which],
            self.words[which],
            running(lasts - firsts),
            self.starts[spans],
            self.ends[spans],
        )

    @staticmethod
    def join(parts: Sequence["Samples"]) -> "Samples":
        """Samples of one corpus, one lot after another."""
        return Samples(
            parts[0].corpus,
            np.concatenate([part.documents for part in parts]),
            np.concatenate([part.words for part in parts]),
            running(np.concatenate([np.diff(part.spans) for part in parts])),
            np.concatenate([part.starts for part in parts]),
            np.concatenate([part.ends for part in parts]),
        )

    @cached_property
    def labels(self) -> NDArray[np.int32]:
        """Each sample's first variety."""
        return self.corpus.labels[self.documents]

    @cached_property
    def truth(self) -> NDArray[np.bool_]:
        """Which varieties (columns) each sample has."""
        return self.corpus.truth(self.documents)

    @cached_property
    def _packed(self) -> Packed:
        gaps = np.ones(len(self.starts), bool)
        gaps[self.spans[1:] - 1] = False
        data, places = gather(self.corpus.data, self.starts, self.ends, gaps)
        return Packed(data, places[self.spans])

    @property
    def data(self) -> NDArray[np.uint8]:
        """The samples end to end, with a line feed between the spans of one sample."""
        return self._packed.data

    @property
    def offsets(self) -> Positions:
        """Sample i is `data[offsets[i]:offsets[i + 1]]`."""
        return self._packed.offsets

    def texts(self) -> list[str]:
        """The samples as strings."""
        return [text.strip() for text in unpack(self._packed)]

    def batches(self, size: int = 4 << 20) -> Iterator["Samples"]:
        """Runs of samples of about `size` bytes, so that the text is never all in memory."""
        for run in runs(running(self.ends - self.starts)[self.spans], size):
            yield self[run]


def samples(
    corpus: Corpus,
    documents: Documents,
    length: Length,
    *,
    sampling: Literal["consecutive", "random"] = "consecutive",
    cap: int | None = None,
    seed: int = 0,
    remainder: bool = False,
) -> Samples:
    """Build samples from some documents of a corpus. None mixes documents with different labels.

    Args:
        length: A number of words, `sentence`, or `document` (also 0).
        sampling: Take the words from consecutive text, or from sentences in a random order.
        cap: The most samples for each variety, or each list of labels. They are chosen at random.
        remainder: Keep what is left of each variety, as one shorter sample.
    """
    generator = np.random.default_rng(seed)
    index, documents = corpus.index, np.asarray(documents, np.int64)
    if isinstance(length, str) or not length:
        whole = _spans(corpus, documents, length == "sentence")
        if cap is None:
            return whole
        lots = _by_label(index.label_sets[whole.documents])
        chosen = [lot[_choose(len(lot), cap, generator)] for lot in lots]
        return whole[np.sort(np.concatenate(chosen))]

    documents = documents[corpus.words[documents] > 0]
    documents = documents[np.lexsort((index.groups[documents], index.registers[documents]))]
    parts = []
    for lot in _by_label(index.label_sets[documents]):
        units = _spans(corpus, documents[lot], sampling == "random")
        if sampling == "random":
            units = units[generator.permutation(len(units))]
        total = int(units.words.sum(dtype=np.int64))
        count = -(-total // length) if remainder else total // length
        firsts = _choose(count, cap, generator) * length
        parts.append(_cut(units, firsts, np.minimum(firsts + length, total)))
    return Samples.join(parts)


def _by_label(labels: NDArray[np.int32]) -> list[Positions]:
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def _choose(count: int, cap: int | None, generator: np.random.Generator) -> Positions:
    if cap is None or count <= cap:
        return np.arange(count)
    return np.sort(generator.choice(count, cap, replace=False))


def _spans(corpus: Corpus, documents: Documents, sentences: bool) -> Samples:
    """Each document, or each of their sentences, as a sample."""
    index = corpus.index
    firsts, lasts = index.sentences[documents], index.sentences[documents + 1]
    if sentences:
        documents, firsts = np.repeat(documents, lasts - firsts), ranges(firsts, lasts)
        lasts = firsts + 1
    words = (index.words_before[lasts] - index.words_before[firsts]).astype(np.int32)
    starts, ends = index.bytes_before[firsts], index.bytes_before[lasts]
    return Samples(corpus, documents, words, np.arange(len(words) + 1), starts, ends)


def _cut(units: Samples, firsts: Positions, lasts: Positions) -> Samples:
    """Read `units` as one stream of words, and take each stretch from `firsts[i]` to `lasts[i]`."""
    index, before = units.corpus.index, running(units.words)
    heads, tails = before.searchsorted(firsts, "right") - 1, before.searchsorted(lasts) - 1
    spans, used = running(tails + 1 - heads), ranges(heads, tails + 1)
    starts, ends = units.starts[used], units.ends[used]

    late, early = firsts > before[heads], lasts < before[tails + 1]
    cut_units = np.concatenate([heads[late], tails[early]])
    into = np.concatenate([firsts[late], lasts[early]]) - before[cut_units]
    unit_words = index.words_before[index.bytes_before.searchsorted(units.starts[cut_units])]
    cuts = word_starts(units.corpus, unit_words + into)
    starts[spans[:-1][late]], ends[spans[1:][early] - 1] = np.split(cuts, [late.sum()])
    words = (lasts - firsts).astype(np.int32)
    return Samples(units.corpus, units.documents[heads], words, spans, starts, ends)
