"""What a user should know before trusting a model's scores."""

from collections.abc import Iterator

import numpy as np

from isogloss.errors import listed
from isogloss.schemas.models.classification import Evaluation
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.training.calibrating import Fold
from isogloss.varieties.training.design import Design

_FEW_GROUPS = 3


def caveats(
    design: Design, classifier: Classifier, evaluation: Evaluation | None, sources: list[Fold]
) -> Iterator[str]:
    yield from design.corpus.summary.warnings
    yield from design.split.warnings
    yield from design.strata.notes
    yield from _of_groups(design, evaluation)
    yield from _of_sources(design, sources)
    if not len(classifier.calibration.held_words):
        yield "Probabilities are not calibrated, which needs several documents of each variety."
    if classifier.novelty.check_below[0] < 0:
        yield (
            "The language identifier does not recognise this corpus's language, so no text will "
            "be declined as being in another. Watch 'unfamiliar' instead."
        )


def _of_groups(design: Design, evaluation: Evaluation | None) -> Iterator[str]:
    corpus, column = design.corpus, design.corpus.summary.group_column
    untested = evaluation.unevaluated if evaluation else corpus.varieties
    sizes = corpus.summary.varieties
    lone = [v.variety for v in sizes if column and v.groups == 1 < v.documents]
    if lone := [variety for variety in untested if variety in lone]:
        yield (
            f"There are too few groups to score {listed(lone)}: all the rows of each have the same "
            f"{column!r}, so none can be held out. Add text from other groups. Setting `group` to "
            "an empty name gives a score, but only for groups that the model has seen."
        )
    if others := [variety for variety in untested if variety not in lone]:
        yield (
            f"Trained but not evaluated, for want of documents: {listed(others, 20)}."
            if evaluation
            else "There was too little text to hold any out, so the model is not evaluated."
        )
    if column and evaluation:
        held = design.split.scored[1]
        groups = (len(np.unique(corpus.groups[held[own]])) for own in corpus.truth(held).T)
        if few := [v for v, n in zip(corpus.varieties, groups, strict=True) if 0 < n < _FEW_GROUPS]:
            yield (
                f"The scores of {listed(few)} rest on only one or two held-out groups of "
                f"{column!r}, so they are rough. Setting `folds` scores more of the groups."
            )


def _of_sources(design: Design, folds: list[Fold]) -> Iterator[str]:
    corpus = design.corpus
    if folds:
        yield "Probabilities are calibrated for text from a source that the model has not seen."
    if len(corpus.sources) > 1:
        scored = corpus.present(np.concatenate([corpus.all[:0], *(f.documents for f in folds)]))
        if lone := [v for v, own in zip(corpus.varieties, scored, strict=True) if not own]:
            yield (
                f"There is no score on an unseen source for {listed(lone)}, which needs two "
                "sources of each variety. The model may know the source and not the variety."
            )
