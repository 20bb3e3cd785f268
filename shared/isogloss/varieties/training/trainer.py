"""Training a model, and evaluating one."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from isogloss.corpus import Corpus, Documents, folds, samples
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.progress import Progress, part, silent
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.classification import (
    CrossValidation,
    EvaluateOptions,
    Evaluation,
    ModelCard,
    SampleOptions,
    Score,
    TrainOptions,
)
from isogloss.teams import Team, share_values
from isogloss.varieties import metrics
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.prediction.explanation import strongest_features
from isogloss.varieties.prediction.model import Model
from isogloss.varieties.training.calibrating import Fold, calibrated
from isogloss.varieties.training.caveats import caveats
from isogloss.varieties.training.design import Design
from isogloss.varieties.training.evaluation import Evaluator
from isogloss.varieties.training.sampling import at_most, variety_words
from isogloss.varieties.training.unseen import left_out, unseen_scores

_TRAIN, _EVALUATE = TrainOptions(), EvaluateOptions()
_NAMING_WORDS = 2_000_000
_FOLDS_AT_ONCE = 4


def train(
    corpus: Corpus,
    options: TrainOptions = _TRAIN,
    progress: Progress = silent,
    *,
    features: FeatureSet | None = None,
    team: Team | None = None,
) -> Model:
    """Tune and calibrate on the training text, score on the rest, then refit on everything.

    `features` takes the place of the built-in set that `options` names. A `team` shares any folds.
    """
    design = Design.of(corpus, options, features).tuned(part(progress, 0, 0.05))
    asked = _asked(design.options, _EVALUATE)
    classifier, evaluation, sources = _experiment(design, asked, part(progress, 0.05, 0.7), team)
    unseen = unseen_scores(design, classifier, sources)
    if len(design.split.fitted) < len(corpus):
        classifier = replace(classifier, linear=design.fit(corpus.all, part(progress, 0.7, 0.97)))
    progress(0.97, "Naming features")
    named = at_most(corpus, corpus.all, _NAMING_WORDS // len(corpus.varieties), options.seed)
    notes = list(caveats(design, classifier, evaluation, sources))
    card = _card(design, evaluation, unseen=unseen, notes=notes)
    names = strongest_features(classifier, samples(corpus, named, "document").batches())
    return Model(card, classifier, names)


def fit(corpus: Corpus, options: TrainOptions = _TRAIN) -> Model:
    """As `train`, with no scores and no names of features, for a caller that does the scoring."""
    design = Design.of(corpus, options).tuned()
    return Model(_card(design), calibrated(design, corpus.all, silent), None)


def _card(design: Design, evaluation: Evaluation | None = None, **found: Any) -> ModelCard:
    corpus = design.corpus
    return ModelCard(
        varieties=corpus.varieties,
        language=corpus.language,
        features=design.features.spec,
        options=design.options,
        seed=design.options.seed,
        corpus_digest=corpus.summary.digest,
        training_words=_training_words(design),
        label_lists=corpus.summary.label_lists,
        evaluation=evaluation,
        **found,
    )


def evaluate(
    model: Model,
    corpus: Corpus,
    options: EvaluateOptions = _EVALUATE,
    progress: Progress = silent,
    *,
    team: Team | None = None,
) -> Evaluation:
    """Score a model on all of a corpus. On its own corpus, its recipe is refitted without the
    held-out split, since the model itself has seen all of that text."""
    trained = model.card.options.model_copy(update={"folds": None})
    asked = _asked(trained, options)
    recipe = trained.model_copy(update=dict(narrowed(asked, SampleOptions)))
    if corpus.summary.digest == model.card.corpus_digest:
        design = Design.of(corpus, recipe, model.features)
        evaluation = _experiment(design.learned_from(design.split.fitted), asked, progress, team)[1]
    else:
        if options.sample_words is None and corpus.summary.label_lists:
            asked = asked.model_copy(update={"sample_words": 0})
        end, evaluator = 0.2 if asked.folds else 1, Evaluator(model.classifier, corpus, asked)
        evaluation = evaluator.assess(corpus.all, "all", part(progress, 0, end))
        if evaluation is None and options.sample_words is None:
            whole = replace(evaluator, options=asked.model_copy(update={"sample_words": 0}))
            evaluation = whole.assess(corpus.all, "all")
        if evaluation:
            evaluation.notes.extend(corpus.summary.warnings)
        if evaluation and asked.folds:
            design = Design.of(corpus, recipe, model.features)
            evaluation = _with_folds(
                evaluation, _fold_scores(design, asked, part(progress, end, 1), team), asked
            )
    if evaluation is None:
        raise InputError(
            "no_samples",
            "There is too little held-out text to make one sample. Lower `sample_words`, or give "
            "more documents.",
        )
    return evaluation


def _asked(trained: TrainOptions, options: EvaluateOptions) -> EvaluateOptions:
    """Samples are built as in training, unless stated."""
    inherited = {name: getattr(trained, name) for name in SampleOptions.model_fields}
    return EvaluateOptions(**inherited | options.model_dump(exclude_none=True, exclude_unset=True))


def _training_words(design: Design) -> dict[str, int]:
    corpus, options = design.corpus, design.options
    words = variety_words(corpus, corpus.all)
    if options.max_train_samples and options.sample_words:
        words = words.clip(max=options.max_train_samples * options.sample_words)
    return dict(zip(corpus.varieties, words.tolist(), strict=True))


def _experiment(
    design: Design, asked: EvaluateOptions, progress: Progress, team: Team | None
) -> tuple[Classifier, Evaluation | None, list[Fold]]:
    """Fit without the held-out split, and score on it. Also give any folds by source."""
    name, held = design.split.scored
    # Folds come first, so that a worker who helps with them has little to repeat.
    scores = _fold_scores(design, asked, part(progress, 0, 0.7), team) if asked.folds else []
    progress = part(progress, 0.7 if asked.folds else 0, 1)
    sources = left_out(design, design.split.fitted, part(progress, 0, 0.6))
    fitting = part(progress, 0.6 * bool(sources), 0.9)
    classifier = calibrated(design, design.split.fitted, fitting, sources)
    evaluator = Evaluator(classifier, design.corpus, asked)
    evaluation = evaluator.assess(held, name, part(progress, 0.9, 1))
    if evaluation and asked.folds:
        evaluation = _with_folds(evaluation, scores, asked)
    return classifier, evaluation, sources


def _fold_scores(
    design: Design, asked: EvaluateOptions, progress: Progress, team: Team | None
) -> list[tuple[Score, Score]]:
    """The score on samples and on rows of each fold that has any."""

    def score(sides: tuple[Documents, Documents], report: Progress) -> tuple[Score, Score] | None:
        rest, held = sides
        test = design.test_samples(held)
        if not len(test):
            return None
        classifier = calibrated(design.learned_from(rest), rest, report)
        evaluator = Evaluator(classifier, design.corpus, asked)
        return evaluator.score(test), evaluator.on_rows(held)

    found = share_values(
        team,
        folds(design.corpus, design.corpus.all, asked.folds or 0, design.options.seed),
        score,
        TypeAdapter[tuple[Score, Score] | None](tuple[Score, Score] | None),
        lambda share, _: progress(share, "Cross-validating"),
        threads=_FOLDS_AT_ONCE,
    )
    return [scores for scores in found if scores]


def _with_folds(
    evaluation: Evaluation, scores: list[tuple[Score, Score]], asked: EvaluateOptions
) -> Evaluation:
    if len(scores) < 2:
        message = f"There is too little text, or too few groups, to score {asked.folds} folds."
        raise InputError("too_few_groups", message)
    validation = CrossValidation(
        folds=len(scores),
        weighted_f1=metrics.spread([score.weighted_f1 for score, _ in scores]),
        macro_f1=metrics.spread([score.macro_f1 for score, _ in scores]),
        rows_macro_f1=metrics.spread([rows.macro_f1 for _, rows in scores]),
    )
    return evaluation.model_copy(update={"cross_validation": validation})


def own_design(model: Model, corpus: Corpus) -> Design:
    """The design that a model was trained by, which only its own corpus can give."""
    if corpus.summary.digest != model.card.corpus_digest:
        raise InputError("other_corpus", "This needs the corpus that the model was trained on.")
    return Design.of(corpus, model.card.options, model.features)
