"""The design of an experiment: a corpus, its split, and how samples are built and fitted."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from isogloss.corpus import Corpus, Documents, Samples, Split, folds, samples, split
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.features.registry import new_feature_set
from isogloss.progress import Progress, part, silent
from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.text.grammars import GrammarOptions
from isogloss.varieties import metrics
from isogloss.varieties.linear.nbsvm import COST, fit_nbsvm
from isogloss.varieties.linear.registers import Strata, strata_of
from isogloss.varieties.linear.weights import LinearModel, familiarity_of
from isogloss.varieties.training.sampling import (
    SAMPLE_WORDS,
    at_most,
    default_sample_words,
    scored_samples,
    sentences_in,
    variety_words,
)

INNER_FOLDS = 3
"""The folds of the training text that serve for tuning and calibration."""

_COSTS = (1.0, 10.0, 100.0)
_UNTUNED_COST = 10.0
_TUNING_SAMPLES = 6_000
_SENTENCE_WORDS = 3_000_000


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
        features = features or new_feature_set(options.features, corpus.language)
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
    def learner(self) -> "NbSvm | Svm":
        """What chooses the training samples and the cost, and fits."""
        return NbSvm() if self.features.spec.name == "ngrams" else Svm()

    def learned_from(self, documents: Documents) -> Self:
        """The design with features that know no other text of the corpus than these documents."""
        if self.features.spec.name != "constructions":
            return self
        from isogloss.grammar import features_for

        return replace(self, features=features_for(self.features, self.corpus, documents))

    @cached_property
    def strata(self) -> Strata:
        """The registers within which the NB-SVM compares varieties."""
        return strata_of(self.corpus, self.learner.by_register and self.options.within_registers)

    def train_samples(self, documents: Documents | None = None) -> Samples:
        """The samples that are fitted: by default those of everything but the scored split."""
        return self.learner.samples(self, self.split.fitted if documents is None else documents)

    def cut(self, documents: Documents, length: int, cap: int | None) -> Samples:
        """Training samples of one length, with what is left over."""
        corpus, how, seed = self.corpus, self.options.sampling or "consecutive", self.options.seed
        return samples(corpus, documents, length, sampling=how, cap=cap, seed=seed, remainder=True)

    def test_samples(self, documents: Documents | None = None) -> Samples:
        """The samples that are scored: by default those of `test`, or else of `dev`."""
        documents = self.split.scored[1] if documents is None else documents
        return scored_samples(self.corpus, documents, self.options)

    def matrix(self, of: Samples, progress: Progress = silent) -> Any:
        """A SciPy CSR matrix with one row of unit length for each sample, as the SVM sees it."""
        from isogloss.varieties.linear.svm import matrix_of

        return matrix_of(self.features, of, progress)

    def fit(self, documents: Documents, progress: Progress = silent) -> LinearModel:
        """Fit the classifier to these documents."""
        fit = self.learner.fit(self, self.train_samples(documents), progress)
        return fit.pruned(most) if (most := self.options.max_features) else fit

    def margins(self, rest: Documents, test: Samples, progress: Progress) -> NDArray[np.float32]:
        """Of some samples, from a fit to other documents."""
        return self.fit(rest, progress).read(self.features, test).margins

    def tuned(self, progress: Progress = silent) -> Self:
        """The design with its cost resolved."""
        cost = self.options.cost or self.learner.cost(self, progress)
        return replace(self, options=self.options.model_copy(update={"cost": cost}))


class NbSvm:
    """The default: an SVM on features scaled by naive Bayes, fitted to pages and sentences."""

    by_register = True

    def samples(self, design: Design, documents: Documents) -> Samples:
        corpus, options = design.corpus, design.options
        length, cap = options.sample_words or 0, options.max_train_samples
        if cap is not None and not length:
            documents, cap = np.unique(design.cut(documents, 0, cap).documents), None
        cap = cap and -(-cap * length // SAMPLE_WORDS)
        pages = design.cut(documents, SAMPLE_WORDS, cap)
        # A sentence costs more than its share of a page, so a large corpus gives only some.
        wanted = max(_SENTENCE_WORDS // SAMPLE_WORDS, len(pages) // 20)
        chosen = np.sort(np.random.default_rng(options.seed).permutation(len(pages))[:wanted])
        sentences = sentences_in(pages[chosen])
        whole = corpus.words[sentences.documents] < SAMPLE_WORDS  # such as posts
        posts = samples(corpus, np.unique(sentences.documents[whole]), "document")
        return Samples.join([pages, posts, sentences[~whole]])

    def cost(self, design: Design, progress: Progress) -> float:
        return COST

    def fit(self, design: Design, chosen: Samples, progress: Progress) -> LinearModel:
        cost, seed = design.options.cost or COST, design.options.seed
        return fit_nbsvm(design.features, chosen, design.strata, cost, seed, progress)


class Svm:
    """The paper's plain SVM, fitted to samples of one length, with its cost tuned on folds."""

    by_register = False

    def samples(self, design: Design, documents: Documents) -> Samples:
        options = design.options
        return design.cut(documents, options.sample_words or 0, options.max_train_samples)

    def cost(self, design: Design, progress: Progress) -> float:
        from isogloss.varieties.linear.svm import fit_svm

        corpus, options = design.corpus, design.options
        words = _TUNING_SAMPLES * (options.sample_words or SAMPLE_WORDS) // len(corpus.varieties)
        documents = at_most(corpus, design.split.fitted, words, options.seed)
        truths, answers = [], []
        for fold, (rest, held) in enumerate(folds(corpus, documents, INNER_FOLDS, options.seed)):
            progress(fold / INNER_FOLDS, "Tuning")
            train, test = self.samples(design, rest), design.test_samples(held)
            if len(train) and len(test):
                fitted, scored = design.matrix(train), design.matrix(test)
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

    def fit(self, design: Design, chosen: Samples, progress: Progress) -> LinearModel:
        from isogloss.varieties.linear.svm import fit_svm

        matrix, width = design.matrix(chosen, part(progress, 0, 0.3)), design.features.width
        progress(0.3, "Fitting")
        weights, bias = fit_svm(matrix, chosen.truth, design.options.cost or _UNTUNED_COST)
        familiarity = familiarity_of(np.bincount(matrix.indices, minlength=width))
        return LinearModel.of(width, np.arange(width), weights, bias, familiarity)
