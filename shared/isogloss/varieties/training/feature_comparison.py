"""The paper's Tables 3 and 4: its six feature sets on one corpus, side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

from pydantic import TypeAdapter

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
from isogloss.teams import Team, share_values
from isogloss.varieties import metrics
from isogloss.varieties.training.calibrating import calibrated
from isogloss.varieties.training.design import Design
from isogloss.varieties.training.evaluation import Evaluator

_METHODS: dict[str, Method] = {"CxG-1": "frequency", "CxG-2": "association"}
_NAMES = ("function-words", *_METHODS, "unigrams", "bigrams", "trigrams")
_DEFAULTS = FeatureComparisonOptions()


@dataclass(frozen=True)
class _Trial:
    """One feature set on one split, or the reason why it cannot be made there."""

    score: Score | None = None
    cost: float | None = None
    columns: int | None = None
    density: Density | None = None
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
    team: Team | None = None,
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

    @lru_cache(1)
    def sets(turn: int) -> _Features:
        return _Features(corpus, parts[turn][0], narrowed(options, GrammarOptions), tagger, given)

    def run(trials: list[tuple[int, str, float | None]], progress: Progress) -> list[_Trial]:
        def work(trial: tuple[int, str, float | None], report: Progress) -> _Trial:
            turn, name, cost = trial
            return _try(name, cost, plain, sets(turn), parts[turn][1], _labelled(report, name))

        return share_values(team, trials, work, TypeAdapter(_Trial), progress)

    first = run([(0, each, None) for each in _NAMES], part(progress, 0, 1 / len(parts)))
    found = {each: [trial] for each, trial in zip(_NAMES, first, strict=True)}
    usable = [each for each in _NAMES if not found[each][0].reason]
    later = [(turn, each, found[each][0].cost) for turn in range(1, len(parts)) for each in usable]
    for (_, each, _), trial in zip(
        later, run(later, part(progress, 1 / len(parts), 1)), strict=True
    ):
        found[each].append(trial)
    return Comparison(
        of="feature-sets",
        candidates=sorted((_candidate(each, found[each], plain) for each in _NAMES), key=_rank),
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


def _try(
    name: str,
    cost: float | None,
    plain: Design,
    sets: _Features,
    scored: Documents,
    progress: Progress,
) -> _Trial:
    """With no `cost`, this is the trial on the held-out split, which also tunes it."""
    try:
        features = sets.named(name, part(progress, 0, 0.4))
    except InputError as error:
        return _Trial(reason=error.message)
    design = replace(plain, features=features)
    if cost is not None:
        design = replace(design, options=design.options.model_copy(update={"cost": cost}))
        return _Trial(_score(design, sets.documents, scored, part(progress, 0.4, 1)))
    design = design.tuned(part(progress, 0.4, 0.8))
    score = _score(design, sets.documents, scored, part(progress, 0.8, 1))
    dense = None
    if name in _METHODS:
        dense = density(features, plain.corpus, None if name in sets.given else scored)
    return _Trial(score, design.options.cost, features.width, dense)


def _score(design: Design, rest: Documents, scored: Documents, progress: Progress) -> Score:
    test = design.test_samples(scored)
    if design.corpus.summary.label_lists:  # naming several varieties takes calibrated thresholds
        classifier = calibrated(design, rest, progress)
        return Evaluator(classifier, design.corpus, EvaluateOptions()).score(test)
    return metrics.score(test.truth, metrics.likeliest(design.margins(rest, test, progress)))


def _candidate(name: str, trials: list[_Trial], plain: Design) -> Candidate:
    corpus, first, validation = plain.corpus, trials[0], None
    reason = next((trial.reason for trial in trials if trial.reason), None)
    scores = [trial.score for trial in trials[1:] if trial.score]
    if len(scores) > 1 and not reason:
        validation = CrossValidation(
            folds=len(scores),
            weighted_f1=metrics.spread([score.weighted_f1 for score in scores]),
            macro_f1=metrics.spread([score.macro_f1 for score in scores]),
        )
    lists = corpus.summary.label_lists
    return Candidate(
        name=name,
        varieties=corpus.varieties,
        cross_validation=validation,
        held_out=first.score,
        chance=metrics.constant_score(plain.test_samples().truth, lists) if first.score else None,
        columns=first.columns,
        density=first.density,
        reason=reason,
    )


def _rank(candidate: Candidate) -> tuple[float, float]:
    folded, held_out = candidate.cross_validation, candidate.held_out
    return -folded.weighted_f1.mean if folded else 1, -held_out.weighted_f1 if held_out else 1
