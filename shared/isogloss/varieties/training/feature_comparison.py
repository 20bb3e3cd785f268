"""The paper's Tables 3 and 4: its six feature sets on one corpus, side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import cast

from isogloss.corpus import Corpus, Documents, folds
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.features.registry import new_feature_set
from isogloss.grammar.constructions import Grammar
from isogloss.grammar.feature_density import density
from isogloss.grammar.learning import learn_from
from isogloss.grammar.slots.preparation import Prepared, prepare
from isogloss.grammar.splits import leak_notes
from isogloss.grammar.tagging.tagger import Tagger
from isogloss.progress import Progress, part, silent
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.classification import (
    CrossValidation,
    EvaluateOptions,
    Score,
    TrainOptions,
)
from isogloss.schemas.models.comparisons import Candidate, Comparison, FeatureComparisonOptions
from isogloss.schemas.text.features import FeatureSetName
from isogloss.schemas.text.grammars import Density, GrammarOptions, Method
from isogloss.varieties import metrics
from isogloss.varieties.training.calibrating import calibrated
from isogloss.varieties.training.design import Design
from isogloss.varieties.training.evaluation import Evaluator

_METHODS: dict[str, Method] = {"CxG-1": "frequency", "CxG-2": "association"}
_NAMES = ("function-words", *_METHODS, "unigrams", "bigrams", "trigrams")
_DEFAULTS = FeatureComparisonOptions()


@dataclass
class _Row:
    """One feature set, as its scores come in."""

    name: str
    design: Design | None = None
    held_out: Score | None = None
    density: Density | None = None
    folds: list[Score] = field(default_factory=list)
    reason: str | None = None


@dataclass
class _Features:
    """The six sets, for one choice of training documents. Both grammars share their classes."""

    corpus: Corpus
    documents: Documents
    options: GrammarOptions
    tagger: Tagger | None
    given: Mapping[str, Grammar]
    prepared: Prepared | None = None

    def named(self, name: str, progress: Progress) -> FeatureSet:
        if name not in _METHODS:
            return new_feature_set(cast(FeatureSetName, name), self.corpus.language)
        if name in self.given:
            return self.given[name]
        options = self.options.model_copy(update={"method": _METHODS[name]})
        self.prepared = self.prepared or prepare(
            self.corpus, self.documents, options, self.tagger, part(progress, 0, 0.5)
        )
        return learn_from(self.prepared, options, part(progress, 0.5, 1))


def compare_feature_sets(
    corpus: Corpus,
    options: FeatureComparisonOptions = _DEFAULTS,
    progress: Progress = silent,
    *,
    tagger: Tagger | None = None,
    cxg1: Grammar | None = None,
    cxg2: Grammar | None = None,
) -> Comparison:
    """Score each set with the paper's SVM, on the held-out split and on folds of the whole corpus.

    A grammar that is not given is learned afresh from the training text of each.
    """
    given = _checked({"CxG-1": cxg1, "CxG-2": cxg2})
    plain = Design.of(
        corpus, narrowed(options, TrainOptions).model_copy(update={"features": "unigrams"})
    )
    name, held = plain.split.scored
    test = plain.test_samples(held)
    if not len(test):
        raise InputError(
            "no_samples",
            "There is too little held-out text to make one sample. Lower `sample_words`, or give "
            "more documents.",
        )
    parts = folds(corpus, corpus.all, options.folds, options.seed) if options.folds else []
    parts = [(plain.split.fitted, held), *(p for p in parts if len(plain.test_samples(p[1])))]
    rows, steps = list(map(_Row, _NAMES)), len(parts) * len(_NAMES)
    for turn, (rest, scored) in enumerate(parts):
        sets = _Features(corpus, rest, narrowed(options, GrammarOptions), tagger, given)
        for step, row in enumerate(rows, turn * len(rows)):
            report = _labelled(part(progress, step / steps, (step + 1) / steps), row.name)
            if not row.reason:
                _run(row, plain, sets, scored, report)
    return Comparison(
        of="feature-sets",
        candidates=sorted((_candidate(row, corpus) for row in rows), key=_rank),
        corpus_digest=corpus.summary.digest,
        language=corpus.language,
        sample_words=plain.options.sample_words or 0,
        sampling=plain.options.sampling or "consecutive",
        seed=options.seed,
        split=name,
        samples=len(test),
        notes=[
            *plain.split.warnings,
            *dict.fromkeys(n for grammar in given.values() for n in leak_notes(grammar, corpus)),
        ],
    )


def _checked(grammars: Mapping[str, Grammar | None]) -> dict[str, Grammar]:
    given = {name: grammar for name, grammar in grammars.items() if grammar}
    for name, grammar in given.items():
        if grammar.card.options.method != _METHODS[name]:
            raise InputError(
                "wrong_method",
                f"The grammar given for {name} was learned by {grammar.card.options.method}, and "
                f"{name} is learned by {_METHODS[name]}.",
            )
    return given


def _labelled(progress: Progress, name: str) -> Progress:
    return lambda share, step: progress(share, f"{name}: {step.lower()}")


def _run(row: _Row, plain: Design, sets: _Features, scored: Documents, progress: Progress) -> None:
    """Add one score to a row. The first, on the held-out split, also tunes the cost."""
    try:
        features = sets.named(row.name, part(progress, 0, 0.4))
    except InputError as error:
        row.reason = error.message
        return
    if row.design:
        design = replace(row.design, features=features)
        row.folds.append(_score(design, sets.documents, scored, part(progress, 0.4, 1)))
        return
    row.design = replace(plain, features=features).tuned(part(progress, 0.4, 0.8))
    row.held_out = _score(row.design, sets.documents, scored, part(progress, 0.8, 1))
    if row.name in _METHODS:
        row.density = density(features, plain.corpus, None if row.name in sets.given else scored)


def _score(design: Design, rest: Documents, scored: Documents, progress: Progress) -> Score:
    test = design.test_samples(scored)
    if design.corpus.summary.label_lists:  # naming several varieties takes calibrated thresholds
        classifier = calibrated(design, rest, progress)
        return Evaluator(classifier, design.corpus, EvaluateOptions()).score(test)
    return metrics.score(test.truth, metrics.likeliest(design.margins(rest, test, progress)))


def _candidate(row: _Row, corpus: Corpus) -> Candidate:
    validation, design = None, row.design
    if len(row.folds) > 1 and not row.reason:
        validation = CrossValidation(
            folds=len(row.folds),
            weighted_f1=metrics.spread([score.weighted_f1 for score in row.folds]),
            macro_f1=metrics.spread([score.macro_f1 for score in row.folds]),
        )
    lists = corpus.summary.label_lists
    return Candidate(
        name=row.name,
        varieties=corpus.varieties,
        cross_validation=validation,
        held_out=row.held_out,
        chance=metrics.constant_score(design.test_samples().truth, lists) if design else None,
        columns=design.features.width if design else None,
        density=row.density,
        reason=row.reason,
    )


def _rank(candidate: Candidate) -> tuple[float, float]:
    folded, held_out = candidate.cross_validation, candidate.held_out
    return -folded.weighted_f1.mean if folded else 1, -held_out.weighted_f1 if held_out else 1
