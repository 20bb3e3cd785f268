"""How often varieties use a model's commonest features, and the distances between them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from isogloss.arrays import Floats
from isogloss.corpus import Corpus, Documents, Samples, samples
from isogloss.features.base import FeatureSet
from isogloss.features.counts import Counts
from isogloss.similarity.weights import cosines
from isogloss.varieties import Model
from isogloss.varieties.training.sampling import SAMPLE_WORDS
from isogloss.varieties.training.trainer import own_design

FEATURES = 5_000
_SAMPLES = 20_000
_SURVEYED = 2_000
"""How many samples decide which features are the commonest."""
_MOST_REGISTERS = 50
_SHRINKAGE = 1.0
"""A register's effect is drawn towards none, as if by this many units that show none."""


@dataclass(frozen=True)
class Usage:
    """Counts of features in units that are independent: groups or, failing those, samples."""

    counts: Any
    """A CSR matrix (units, features). Each column is divided by its standard deviation."""
    squares: Floats
    """The squared length of each row."""
    words: Floats
    truth: NDArray[np.bool_]
    registers: Floats
    """Shape (units, registers), with a 1 in each row."""
    documents: Documents
    """One document of each unit."""
    compared: NDArray[np.bool_]
    """The varieties that make the average. One with a row or two would add only noise."""

    @classmethod
    def of(cls, model: Model, corpus: Corpus) -> Self:
        options, features = own_design(model, corpus).options, model.features
        length = SAMPLE_WORDS if options.sample_words else 0
        cap = max(_SAMPLES // len(corpus.label_sets), 50)
        text = samples(corpus, corpus.all, length, cap=cap, seed=options.seed, remainder=True)
        text = text[np.flatnonzero(text.words)]
        compared = np.array(model.card.compared)
        columns = _commonest(features, text[np.flatnonzero(text.truth @ compared)])
        firsts, units = _units(text)
        rows = sparse.vstack([_matrix(features.transform(b))[:, columns] for b in text.batches()])
        ones = np.ones(len(text), np.float32)
        counts = sparse.csr_matrix((ones, (units, np.arange(len(text))))) @ rows
        words, truth = np.bincount(units, text.words).astype(np.float64), text.truth[firsts]
        # Every variety counts the same in the mean and the variance of a feature's rate.
        weights = truth @ (compared / np.maximum(words @ truth, 1)) / compared.sum()
        squared = counts.power(2)
        variances = (weights / words) @ squared - np.square(weights @ counts)
        scales = (variances > 1e-12) / np.sqrt(np.maximum(variances, 1e-12))
        counts.data *= scales[counts.indices]
        documents = text.documents[firsts]
        codes = np.unique(_registers(corpus)[documents], return_inverse=True)[1]
        registers = np.eye(codes.max() + 1)[codes]
        return cls(
            counts, squared @ np.square(scales), words, truth, registers, documents, compared
        )

    def confounded(self) -> bool:
        """Whether much of a difference in registers is left in some variety's rates."""
        members = self.truth.T * self.words
        mixes = members @ self.registers / np.maximum(members.sum(axis=1, keepdims=True), 1)
        left = (mixes - mixes.mean(axis=0)) @ self._contrasts(self.truth.T)[1]
        return bool(np.abs(left).max() * _SHRINKAGE * self.words.mean() > 0.25)

    def _contrasts(self, members: NDArray[Any]) -> tuple[Floats, Floats]:
        """For regressing rates on registers within varieties: the design, and its inverse Gram."""
        weighted = members * self.words
        mixes = weighted @ self.registers / np.maximum(weighted.sum(axis=1, keepdims=True), 1)
        shares = members.T / np.maximum(members.sum(axis=0), 1)[:, None]
        design = self.registers * shares.sum(axis=1, keepdims=True) - shares @ mixes
        ridge = _SHRINKAGE * self.words.mean() * np.eye(design.shape[1])
        return design, np.linalg.inv(design.T * self.words @ design + ridge)

    def measures(self, documents: Documents | None = None) -> tuple[Floats, Floats]:
        """The resemblance of each pair and each variety's distinctness, or NaN where it has none.

        Given `documents`, only their units count.
        """
        members = self.truth.T.astype(np.float64)
        if documents is not None:
            kept = members * np.isin(self.documents, documents)
            members = np.where(kept.any(axis=1, keepdims=True), kept, members)
        # What a register does to each rate is learned within varieties, and taken out of each unit.
        design, inverse = self._contrasts(members)
        effects, amounts = inverse @ (design.T @ self.counts), self.registers * self.words[:, None]
        overlaps = amounts @ (effects @ effects.T) - 2 * (self.counts @ effects.T)
        squares = self.squares + (amounts * overlaps).sum(axis=1)
        sums = (sparse.csr_matrix(members) @ self.counts).toarray() - members @ amounts @ effects
        words = members @ self.words
        rates = sums / np.maximum(words, 1)[:, None]
        # Leaving out each unit's product with itself takes sampling noise out of the distances.
        products = sums @ sums.T - members * squares @ members.T
        pairs = np.outer(words, words) - members * np.square(self.words) @ members.T
        products = np.divide(products, pairs, np.full_like(pairs, np.nan), where=pairs > 0)
        own = products.diagonal()
        distances = (own[:, None] + own - 2 * products) / max(sums.shape[1], 1)
        distances = np.where(self.compared & self.compared[:, None], distances, np.nan)
        others = np.isfinite(distances).sum(axis=1) - 1
        mean = np.nansum(distances, axis=1) / np.where(others > 0, others, np.nan)
        return cosines(rates - rates[self.compared].mean(axis=0)), np.sqrt(np.maximum(mean, 0))


def _matrix(counts: Counts) -> Any:
    """As `Counts.to_scipy`, without the time that sorting takes."""
    values = np.ones_like(counts.columns) if counts.counts is None else counts.counts
    arrays = values.astype(np.float32), counts.columns.view(np.int32), counts.offsets
    return sparse.csr_matrix(arrays, shape=(len(counts), counts.width))


def _commonest(features: FeatureSet, text: Samples) -> NDArray[np.int64]:
    surveyed = text[:: -(-len(text) // _SURVEYED)]
    sizes = np.bincount(surveyed.labels, surveyed.words)
    totals = np.zeros(features.width)
    for batch in surveyed.batches():
        totals += (1 / sizes[batch.labels]) @ _matrix(features.transform(batch))
    seen = np.flatnonzero(totals)
    return np.sort(seen[np.argsort(-totals[seen], kind="stable")[:FEATURES]])


def _units(text: Samples) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The first sample of each unit, and each sample's unit."""
    corpus = text.corpus
    labels, groups = corpus.index.label_sets[text.documents], corpus.groups[text.documents]
    group_counts = np.bincount(np.unique([labels, groups], axis=1)[0])
    groups = np.where(group_counts[labels] > 1, groups, np.arange(len(text)))
    keys = np.array([labels, groups, _registers(corpus)[text.documents]])
    return np.unique(keys, axis=1, return_index=True, return_inverse=True)[1:]


def _registers(corpus: Corpus) -> NDArray[np.int32]:
    return corpus.register_codes * (len(corpus.registers) <= _MOST_REGISTERS)
