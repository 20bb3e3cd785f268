"""The design of an experiment: a corpus, its split, and how samples are built and fitted."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from isogloss.corpus import Corpus, Documents, Samples, Split, folds, samples, split
from isogloss.corpus.sampling import Length
from isogloss.corpus.spans import ranges
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.features.registry import feature_set
from isogloss.progress import Progress, part, silent
from isogloss.schemas.models.classification import SampleOptions, TrainOptions
from isogloss.schemas.text.features import FeatureSpec
from isogloss.schemas.text.grammars import GrammarOptions
from isogloss.varieties import metrics
from isogloss.varieties.linear.nbsvm import COST, fit_nbsvm
from isogloss.varieties.linear.registers import Strata, strata_of
from isogloss.varieties.linear.weights import Linear, familiarity_of

SAMPLE_WORDS = 100
INNER_FOLDS = 3
"""The folds of the training text that serve for tuning and calibration."""

_SMALL_VARIETY_WORDS = 2_000
_COSTS = (1.0, 10.0, 100.0)
_UNTUNED_COST = 10.0
_TUNING_SAMPLES = 6_000
_SENTENCE_WORDS = 3_000_000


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


@dataclass(frozen=True)
class Design:
    """Everything that decides a fit. `Design.of(corpus, model.card.options, model.features)`
    rebuilds the design that a model was trained by."""

    corpus: Corpus
    options: TrainOptions
    """With the length and the sampling resolved, and the cost too once it is `tuned`."""
    features: FeatureSet
    split: Split

    @classmethod
    def of(cls, corpus: Corpus, options: TrainOptions, features: FeatureSet | None = None) -> Self:
        """Check that the corpus can be trained on, resolve the defaults and split it."""
        words = variety_words(corpus, corpus.all)
        if len(words) < 2:
            raise InputError(
                "too_few_varieties",
                f"Training needs two varieties or more, and the corpus has only "
                f"{', '.join(map(repr, corpus.varieties))}. Add text of another variety.",
            )
        if not words.all():
            raise InputError(
                "no_words",
                f"The texts of the variety {corpus.varieties[words.argmin()]!r} hold no words. "
                "Check the column of texts, or leave that variety out.",
            )
        if features is None and options.features == "constructions":
            from isogloss.grammar import learn_features

            features = learn_features(corpus, GrammarOptions(seed=options.seed))
        if features is None:
            language = corpus.language if options.features == "function-words" else None
            features = feature_set(FeatureSpec(name=options.features, language=language))
        length = options.sample_words
        resolved = {
            "features": features.spec.name,
            "sample_words": default_sample_words(corpus) if length is None else length,
            "sampling": options.sampling or "consecutive",
        }
        return cls(
            corpus, options.model_copy(update=resolved), features, split(corpus, options.seed)
        )

    @property
    def mixes_lengths(self) -> bool:
        """Whether the classifier is the NB-SVM, and not the paper's."""
        return self.features.spec.name == "ngrams"

    def learned_from(self, documents: Documents) -> Self:
        """The design with features that know no other text of the corpus than these documents."""
        if self.features.spec.name != "constructions":
            return self
        from isogloss.grammar import features_for

        return replace(self, features=features_for(self.features, self.corpus, documents))

    @cached_property
    def strata(self) -> Strata:
        """The registers within which the NB-SVM compares varieties."""
        return strata_of(self.corpus, self.mixes_lengths and self.options.within_registers)

    def train_samples(self, documents: Documents | None = None) -> Samples:
        """The samples that are fitted: by default those of everything but the scored split."""
        corpus, options = self.corpus, self.options
        documents = self.split.fitted if documents is None else documents
        length, cap = options.sample_words or 0, options.max_train_samples

        def cut(documents: Documents, length: Length, cap: int | None) -> Samples:
            sampling, seed = options.sampling or "consecutive", options.seed
            return samples(
                corpus, documents, length, sampling=sampling, cap=cap, seed=seed, remainder=True
            )

        if not self.mixes_lengths:
            return cut(documents, length, cap)
        if cap is not None and not length:
            documents, cap = np.unique(cut(documents, 0, cap).documents), None
        pages = cut(documents, SAMPLE_WORDS, cap and -(-cap * length // SAMPLE_WORDS))
        # A sentence costs more than its share of a page, so a large corpus gives only some.
        wanted = max(_SENTENCE_WORDS // SAMPLE_WORDS, len(pages) // 20)
        chosen = np.sort(np.random.default_rng(options.seed).permutation(len(pages))[:wanted])
        sentences = sentences_in(pages[chosen])
        whole = corpus.words[sentences.documents] < SAMPLE_WORDS  # such as posts
        posts = samples(corpus, np.unique(sentences.documents[whole]), "document")
        return Samples.join([pages, posts, sentences[~whole]])

    def test_samples(self, documents: Documents | None = None) -> Samples:
        """The samples that are scored: by default those of `test`, or else of `dev`."""
        documents = self.split.scored[1] if documents is None else documents
        return scored_samples(self.corpus, documents, self.options)

    def matrix(self, of: Samples, progress: Progress = silent) -> Any:
        """A SciPy CSR matrix with one row of unit length for each sample, as the SVM sees it."""
        from isogloss.varieties.linear.svm import matrix_of

        return matrix_of(self.features, of, progress)

    def fit(self, documents: Documents, progress: Progress = silent) -> Linear:
        """Fit the classifier to these documents."""
        options, most = self.options, self.options.max_features
        chosen, cost = self.train_samples(documents), options.cost
        if self.mixes_lengths:
            fit = fit_nbsvm(
                self.features, chosen, self.strata, cost or COST, options.seed, progress
            )
        else:
            fit = self._fit_svm(chosen, cost or _UNTUNED_COST, progress)
        return fit.pruned(most) if most else fit

    def _fit_svm(self, chosen: Samples, cost: float, progress: Progress) -> Linear:
        from isogloss.varieties.linear.svm import fit_svm

        matrix, width = self.matrix(chosen, part(progress, 0, 0.3)), self.features.width
        progress(0.3, "Fitting")
        weights, bias = fit_svm(matrix, chosen.truth, cost)
        familiarity = familiarity_of(np.bincount(matrix.indices, minlength=width))
        return Linear.of(width, np.arange(width), weights, bias, familiarity)

    def tuned(self, progress: Progress = silent) -> Self:
        """The design with its cost resolved. The paper's SVM tunes it on folds of training text."""
        cost = self.options.cost or (COST if self.mixes_lengths else self._best_cost(progress))
        return replace(self, options=self.options.model_copy(update={"cost": cost}))

    def _best_cost(self, progress: Progress) -> float:
        from isogloss.varieties.linear.svm import fit_svm

        corpus, options = self.corpus, self.options
        words = _TUNING_SAMPLES * (options.sample_words or SAMPLE_WORDS) // len(corpus.varieties)
        documents = at_most(corpus, self.split.fitted, words, options.seed)
        truths, answers = [], []
        for fold, (rest, held) in enumerate(folds(corpus, documents, INNER_FOLDS, options.seed)):
            progress(fold / INNER_FOLDS, "Tuning")
            train, test = self.train_samples(rest), self.test_samples(held)
            if len(train) and len(test):
                fitted, scored = self.matrix(train), self.matrix(test)
                fits = Parallel(-1, prefer="threads")(
                    delayed(fit_svm)(fitted, train.truth, cost) for cost in _COSTS
                )
                truths.append(test.truth)
                answers.append([metrics.likeliest(scored @ w.T + bias) for w, bias in fits])
        if not truths:
            return _UNTUNED_COST
        truth = np.concatenate(truths)
        scores = [metrics.score(truth, given).macro_f1 for given in np.concatenate(answers, axis=1)]
        return _COSTS[int(np.argmax(scores))]
