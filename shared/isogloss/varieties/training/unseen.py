"""How a model of a user's corpus does on a source that it has not seen."""

from dataclasses import replace

import numpy as np

from isogloss.corpus import Documents, samples
from isogloss.progress import Progress, part
from isogloss.schemas.models.classification import EvaluateOptions, UnseenScore
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.training.calibrating import Fold, across_sources, scored_fold
from isogloss.varieties.training.design import Design
from isogloss.varieties.training.evaluation import Evaluator
from isogloss.varieties.training.sampling import SAMPLE_WORDS, at_most
from isogloss.varieties.training.sources import source_folds, unseen_score

_FOLDS = 6
"""More sources than this are left out several at a time."""
_FITTED_WORDS, _SCORED_WORDS = 10_000_000, 50_000


def left_out(design: Design, documents: Documents, progress: Progress) -> list[Fold]:
    """A fit without each source, or none unless two varieties or more can be scored that way."""
    corpus, seed = design.corpus, design.options.seed
    codes = (corpus.source_codes + 1) % _FOLDS
    parts = source_folds(corpus, documents, codes) if corpus.sources else []
    if not parts or corpus.present(np.concatenate([own.held for own in parts])).sum() < 2:
        return []
    folds = []
    for step, (_, rest, held) in enumerate(parts):
        rest = at_most(corpus, rest, _FITTED_WORDS // len(corpus.varieties), seed)
        linear = design.fit(rest, part(progress, step / len(parts), (step + 1) / len(parts)))
        folds.append(scored_fold(design, linear, held))
    return folds


def unseen_scores(design: Design, classifier: Classifier, folds: list[Fold]) -> list[UnseenScore]:
    """On whole rows and on 100 words. Each source's calibration comes from the other sources."""
    corpus, seed, judges = design.corpus, design.options.seed, []
    for fold in folds:
        calibration = across_sources(design, [own for own in folds if own is not fold] or folds)
        own = replace(classifier, linear=fold.linear, calibration=calibration)
        held = at_most(corpus, fold.documents, _SCORED_WORDS, seed)
        judges.append((Evaluator(own, corpus, EvaluateOptions()), held))
    scores = []
    for length in (0,) if corpus.summary.label_lists else (0, SAMPLE_WORDS):
        parts = []
        for judge, held in judges:
            if len(chosen := samples(corpus, held, length)):
                (truth, batch), masked = judge.ask(chosen), judge.ask(chosen, mask=True)[1]
                sources = corpus.source_codes[chosen.documents]
                parts.append(
                    (truth, sources, batch.probabilities, batch.candidates, masked.probabilities)
                )
        if parts:
            columns = map(np.concatenate, zip(*parts, strict=True))
            scores.append(unseen_score(str(length or "document"), *columns))
    return scores
