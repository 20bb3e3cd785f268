"""Training a model, and evaluating one."""

from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed

from isogloss.corpus import Corpus, Samples, folds, samples
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.progress import Progress, part, silent
from isogloss.schemas.models import (
    CrossValidation,
    EvaluateOptions,
    Evaluation,
    ModelCard,
    PredictOptions,
    Score,
    TrainOptions,
)
from isogloss.varieties import metrics
from isogloss.varieties.calibration import Calibration
from isogloss.varieties.classifier import Classifier
from isogloss.varieties.design import INNER_FOLDS, Design, Documents, variety_words
from isogloss.varieties.evaluation import assess, score_samples
from isogloss.varieties.linear import Scores
from isogloss.varieties.model import Model

_TRAIN, _EVALUATE = TrainOptions(), EvaluateOptions()


def train(
    corpus: Corpus,
    options: TrainOptions = _TRAIN,
    progress: Progress = silent,
    *,
    features: FeatureSet | None = None,
) -> Model:
    """Tune and calibrate on the training text, score on the rest, then refit on everything.

    `features` takes the place of the built-in set that `options` names.
    """
    design = Design.of(corpus, options, features).tuned(part(progress, 0, 0.1))
    classifier, evaluation = _experiment(design, part(progress, 0.1, 0.75))
    linear = design.fit(corpus.all, part(progress, 0.75, 1))
    words = variety_words(corpus, corpus.all).tolist()
    card = ModelCard(
        varieties=corpus.varieties,
        language=corpus.language,
        features=design.features.spec,
        options=design.options,
        seed=options.seed,
        corpus_digest=corpus.summary.digest,
        training_words=dict(zip(corpus.varieties, words, strict=True)),
        label_lists=corpus.summary.label_lists,
        evaluation=evaluation,
        notes=list(design.split.warnings),
    )
    return Model(card, replace(classifier, linear=linear))


def evaluate(
    model: Model, corpus: Corpus, options: EvaluateOptions = _EVALUATE, progress: Progress = silent
) -> Evaluation:
    """Score a model on all of a corpus. On its own corpus, its recipe is refitted without the
    held-out split, since the model itself has seen all of that text."""
    stated = options.model_dump(exclude_none=True)
    settings = model.card.options.model_copy(update={"folds": None} | stated)
    if corpus.summary.digest == model.card.corpus_digest:
        evaluation = _experiment(Design.of(corpus, settings, model.features), progress)[1]
    else:
        evaluation = assess(model.classifier, corpus, corpus.all, "all", settings, progress)
    if evaluation is None:
        raise InputError("no_samples", "There is too little text to make one sample.")
    return evaluation


def _experiment(design: Design, progress: Progress) -> tuple[Classifier, Evaluation | None]:
    """Fit without the held-out split, and score on it."""
    corpus, options = design.corpus, design.options
    name, held = design.split.scored
    end = 0.3 if options.folds else 1
    classifier = _calibrated(design, design.split.fitted, part(progress, 0, 0.9 * end))
    evaluation = assess(classifier, corpus, held, name, options, part(progress, 0.9 * end, end))
    if evaluation and options.folds:
        validation = _cross_validate(design, options.folds, part(progress, end, 1))
        evaluation = evaluation.model_copy(update={"cross_validation": validation})
    return classifier, evaluation


def _calibrated(design: Design, documents: Documents, progress: Progress) -> Classifier:
    corpus, seed = design.corpus, design.options.seed
    linear = design.fit(documents, part(progress, 0, 0.3))
    nothing = design.test_samples(documents[:0])
    scores, truths = [score_samples(linear, design.features, nothing)], [nothing.truth]
    for fold, (rest, held) in enumerate(folds(corpus, documents, INNER_FOLDS, seed)):
        progress(0.3 + 0.7 * fold / INNER_FOLDS, "Calibrating")
        mixed = Samples.join([samples(corpus, held, n, seed=seed) for n in ("sentence", 100, 1000)])
        scores.append(score_samples(design.fit(rest), design.features, mixed))
        truths.append(mixed.truth)
    return Classifier(
        corpus.varieties,
        corpus.language,
        corpus.summary.label_lists,
        design.features,
        linear,
        Calibration.fit(Scores.join(scores), np.concatenate(truths), seed),
    )


def _cross_validate(design: Design, k: int, progress: Progress) -> CrossValidation:
    def score_fold(rest: Documents, held: Documents) -> Score | None:
        test = design.test_samples(held)
        if not len(test):
            return None
        classifier = _calibrated(design, rest, silent)
        scores = score_samples(classifier.linear, design.features, test)
        return metrics.score(test.truth, classifier.judge(scores, PredictOptions()).answers)

    parts, scores = folds(design.corpus, design.corpus.all, k, design.options.seed), []
    results = Parallel(-1, prefer="threads", return_as="generator")(
        delayed(score_fold)(*fold) for fold in parts
    )
    for done, score in enumerate(results, 1):
        progress(done / len(parts), "Cross-validating")
        scores += [score] if score else []
    if len(scores) < 2:
        raise InputError("too_few_groups", f"There is too little text for {k} folds.")
    return CrossValidation(
        folds=len(scores),
        weighted_f1=metrics.spread([score.weighted_f1 for score in scores]),
        macro_f1=metrics.spread([score.macro_f1 for score in scores]),
    )
