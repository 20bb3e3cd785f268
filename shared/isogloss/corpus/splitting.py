"""Splits and folds. Each keeps every group whole, and has no text on both sides."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.documents import DEV, SPLITS, TEST, TRAIN, Corpus, Documents

TEST_SHARE = 0.2
_MOST_MOVED = 0.02
"""The share of words that may change split to keep groups whole, before the splits are redone."""


@dataclass(frozen=True)
class Split:
    """Three parts of a corpus. `dev` or `test` may be empty, or both if nothing can be held."""

    train: Documents
    dev: Documents
    test: Documents
    given: bool
    """Whether these are the file's own splits."""
    evaluated: NDArray[np.bool_]
    """Which varieties have text in the scored part."""
    warnings: list[str]

    @property
    def scored(self) -> tuple[Literal["test", "dev"], Documents]:
        """The part to report on, and its name: `test`, or `dev` where there is no `test`."""
        return ("dev", self.dev) if len(self.dev) and not len(self.test) else ("test", self.test)

    @property
    def fitted(self) -> Documents:
        """What a model may see before it is scored."""
        return np.union1d(self.train, self.dev) if len(self.test) else self.train


def split(corpus: Corpus, seed: int = 0) -> Split:
    """The file's own splits or, if it has none, a fifth of each variety's words as `test`."""
    parts, warnings = _given(corpus)
    if parts is not None:
        parts[np.setdiff1d(corpus.all, _trainable(corpus, corpus.all, parts > TRAIN))] = TRAIN
    given = parts is not None and bool(parts.any())
    if parts is None or not given:
        parts = np.zeros(len(corpus), np.int64)
        parts[hold_out(corpus, corpus.all, TEST_SHARE, seed)[1]] = TEST
    train, dev, test = (np.flatnonzero(parts == part) for part in (TRAIN, DEV, TEST))
    dev = _without_twins(corpus, dev, test)
    train = _without_twins(corpus, train, np.concatenate([dev, test]))
    evaluated = corpus.present(test if len(test) else dev)
    return Split(train, dev, test, given, evaluated, warnings)


def hold_out(
    corpus: Corpus, documents: Documents, share: float, seed: int = 0
) -> tuple[Documents, Documents]:
    """Set aside about `share` of each variety's words. Return the rest, and what was set aside."""
    parts = _deal(corpus, documents, np.array([1 - share, share]), seed)
    return _sides(corpus, documents, parts == 1)


def folds(
    corpus: Corpus, documents: Documents, k: int, seed: int = 0
) -> list[tuple[Documents, Documents]]:
    """The training and held-out documents of `k` folds, or of fewer if groups are too few."""
    parts = _deal(corpus, documents, np.full(k, 1 / k), seed)
    sides = (_sides(corpus, documents, parts == fold) for fold in range(k))
    return [(train, held) for train, held in sides if len(held)]


def _given(corpus: Corpus) -> tuple[NDArray[np.int64] | None, list[str]]:
    """Each document's split by the file, with a group going where most of its words are."""
    named = np.maximum(corpus.index.splits, TRAIN)
    if named.all() or not named.any():
        return None, []
    weights, cells = corpus.words + 1, corpus.groups.astype(np.int64) * len(SPLITS) + named
    sizes = np.bincount(cells, weights, corpus.summary.groups * len(SPLITS))
    parts = sizes.reshape(-1, len(SPLITS)).argmax(axis=1)[corpus.groups]
    moved = parts != named
    if not moved.any():
        return parts, []
    cause = (
        f"The file's splits divide {len(np.unique(corpus.groups[moved])):,} of the groups in "
        f"{corpus.summary.group_column or 'doc_id'!r}"
    )
    if weights[moved].sum() > _MOST_MOVED * weights.sum():
        return None, [f"{cause}, so the corpus was split afresh, with each group whole."]
    return parts, [f"{cause}. Each went whole to the split that had most of it."]


def _deal(
    corpus: Corpus, documents: Documents, shares: NDArray[np.float64], seed: int
) -> NDArray[np.int64]:
    """Deal each variety's groups into parts with these shares of its words; -1 is in no part."""
    generator = np.random.default_rng(seed)
    _, firsts, groups = np.unique(corpus.groups[documents], return_index=True, return_inverse=True)
    sizes = np.bincount(groups, corpus.words[documents] + 1e-3).astype(np.float64)
    labels = corpus.index.label_sets[documents]
    strata = labels[firsts]
    strata[groups[labels != strata[groups]]] = -2  # groups that span varieties
    order = generator.permutation(len(sizes))
    order = order[np.argsort(strata[order], kind="stable")]
    parts = np.full(len(sizes), -1)
    turn = 0
    for own in np.split(order, np.flatnonzero(np.diff(strata[order])) + 1):
        if len(own) >= len(shares):
            parts[own] = _fill(sizes[own], shares)
        elif len(own) > 1:  # Fewer groups than folds: such varieties take the folds in turn.
            parts[own] = (turn + np.arange(len(own))) % len(shares)
            turn += len(own)
    return parts[groups]


def _fill(sizes: NDArray[np.float64], shares: NDArray[np.float64]) -> NDArray[np.int64]:
    """Lay groups end to end, and give each to the part that its middle falls in."""
    middles = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
    parts: NDArray[np.int64] = np.cumsum(shares)[:-1].searchsorted(middles)
    for empty in np.flatnonzero(np.bincount(parts, minlength=len(shares)) == 0):
        spare = np.flatnonzero(np.bincount(parts)[parts] > 1)
        parts[spare[np.abs(sizes[spare] - shares[empty] * sizes.sum()).argmin()]] = empty
    return parts


def _sides(
    corpus: Corpus, documents: Documents, held: NDArray[np.bool_]
) -> tuple[Documents, Documents]:
    chosen = _trainable(corpus, documents, held)
    rest = documents[~np.isin(documents, chosen, kind="table")]
    return _without_twins(corpus, rest, chosen), chosen


def _trainable(corpus: Corpus, documents: Documents, held: NDArray[np.bool_]) -> Documents:
    """The held documents, less the groups of any variety that would have nothing to train on."""
    chosen = documents[held]
    missing = corpus.present(chosen) & ~corpus.present(
        _without_twins(corpus, documents[~held], chosen)
    )
    if not missing.any():
        return chosen
    needed = (corpus.members @ missing)[corpus.index.label_sets[chosen]]
    return chosen[~np.isin(corpus.groups[chosen], corpus.groups[chosen[needed]])]


def _without_twins(corpus: Corpus, documents: Documents, held: Documents) -> Documents:
    """Leave out texts that are also held. A corpus repeats a text only under another label."""
    if not corpus.summary.conflicting:
        return documents
    fingerprints = corpus.index.fingerprints
    return documents[~np.isin(fingerprints[documents], fingerprints[held])]
