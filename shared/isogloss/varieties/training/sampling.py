"""How a corpus is cut into samples for training and for scoring."""

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus import Corpus, Documents, Samples, samples
from isogloss.corpus.sampling import Length
from isogloss.corpus.spans import ranges
from isogloss.schemas.models.classification import SampleOptions

SAMPLE_WORDS = 100

_SMALL_VARIETY_WORDS = 2_000


def variety_words(corpus: Corpus, documents: Documents) -> NDArray[np.int64]:
    """How many words of each variety the documents hold."""
    rows, varieties = corpus.truth(documents).nonzero()
    totals = np.bincount(varieties, corpus.words[documents][rows], len(corpus.varieties))
    return totals.astype(np.int64)


def default_sample_words(corpus: Corpus) -> int:
    """Whole documents where they cannot be joined, or where joining would leave too few samples."""
    small = np.median(variety_words(corpus, corpus.all)) < _SMALL_VARIETY_WORDS
    return 0 if small or corpus.summary.label_lists else SAMPLE_WORDS


def scored_samples(
    corpus: Corpus, documents: Documents, options: SampleOptions, length: Length | None = None
) -> Samples:
    """The samples that are scored, at the length in `options` unless another is given."""
    return samples(
        corpus,
        documents,
        (options.sample_words or 0) if length is None else length,
        sampling=options.sampling or "consecutive",
        cap=options.max_test_samples,
        seed=options.seed,
    )


def sentences_in(longer: Samples) -> Samples:
    """The sentences that start in some samples."""
    corpus, index = longer.corpus, longer.corpus.index
    first = ranges(*(index.bytes_before.searchsorted(at) for at in (longer.starts, longer.ends)))
    return Samples(
        corpus,
        index.sentences.searchsorted(first, "right") - 1,
        (index.words_before[first + 1] - index.words_before[first]).astype(np.int32),
        np.arange(len(first) + 1),
        index.bytes_before[first],
        index.bytes_before[first + 1],
    )


def at_most(corpus: Corpus, documents: Documents, words: int, seed: int) -> Documents:
    """A seeded choice of whole documents that just reaches `words` of each variety."""
    order = np.random.default_rng(seed).permutation(documents)
    order = order[corpus.labels[order].argsort(kind="stable")]
    labels, sizes = corpus.labels[order], corpus.words[order]
    before = sizes.cumsum(dtype=np.int64) - sizes
    return np.sort(order[before - before[labels.searchsorted(labels)] < words])
