"""A fitted, calibrated classifier, and how it judges scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.features.counts import Counts
from isogloss.features.texts import Texts
from isogloss.schemas.models.classification import SURE, Groups, PredictOptions
from isogloss.varieties.linear.weights import LinearModel, Scores
from isogloss.varieties.prediction.batch import (
    NO_WORDS,
    NOT_SURE,
    OTHER_LANGUAGE,
    TOO_LITTLE_EVIDENCE,
    PredictionBatch,
)
from isogloss.varieties.prediction.calibration import Calibration
from isogloss.varieties.prediction.conformal import ConformalPredictor, drift
from isogloss.varieties.prediction.languages import SURE_LEAD, other_languages, seems_otherwise
from isogloss.varieties.prediction.novelty import NoveltyDetector
from isogloss.varieties.prediction.stacking import Stack, marked

TextsAt = Callable[[list[int]], Sequence[str]]
FEWEST_WORDS = 3
"""A shorter text is answered only at a probability of `DECISIVE` or more."""
DECISIVE = 0.9
FEWEST_TO_CENTRE = 20

_PREDICTORS = 64
_SHORT_WORDS = 32
_SURE_LEAD_IF_MARKED = 3.0


@dataclass(frozen=True, eq=False)
class Classifier:
    """The part of a model that answers."""

    varieties: list[str]
    language: str | None
    features: FeatureSet
    linear: LinearModel
    calibration: Calibration
    novelty: NoveltyDetector
    thresholds: Floats | None
    """From label lists: the probability at which a text fits each variety."""
    stack: Stack | None = None
    """A starter model's further evidence. Such a model names a variety only when it is sure."""
    regions: Groups = field(default_factory=dict)
    _predictors: dict[str, ConformalPredictor] = field(default_factory=dict, init=False)

    def score(self, texts: Texts, counts: Counts | None = None) -> Scores:
        """The sum of all evidence. `counts` are the texts' features, if they are already made."""
        read = partial(self.linear.read, self.features)
        own = self.linear.score(counts) if counts else read(texts)
        if self.stack is None:
            return own
        terms, nameless = self.stack.terms(texts, own, read)
        logits, heed = self.stack.logits(terms, nameless, own.words)
        return own._replace(margins=logits, terms=terms, heed=heed)

    def predictor(self, options: PredictOptions) -> ConformalPredictor:
        key = repr((options.level, options.prior, options.groups, options.centre))
        if (predictor := self._predictors.get(key)) is None:
            if len(self._predictors) >= _PREDICTORS:
                self._predictors.clear()
            predictor = ConformalPredictor.of(
                self.varieties, self.calibration, options, self.regions
            )
            self._predictors[key] = predictor
        return predictor

    def judge(
        self, scores: Scores, options: PredictOptions, texts_at: TextsAt | None = None
    ) -> PredictionBatch:
        """`texts_at` gives the texts of some rows, for a check of their language."""
        predictor, words = self.predictor(options), scores.words
        own = predictor.of_varieties(self.calibration, scores.margins, words)
        p = predictor.of_labels(own)
        top = np.arange(len(p)), p.argmax(axis=1)
        candidates = predictor.candidates(self.calibration, p, words, cautious=bool(self.stack))
        fits = None
        if self.thresholds is not None:
            fits = predictor.of_labels(own >= self.thresholds)
            fits[top] |= ~fits.any(axis=1)

        reasons = np.where(words, 0, NO_WORDS)
        languages: list[str | None] = [self.language] * len(p)
        if options.decline:
            if self.stack:
                doubt = (p[top] < SURE) * NOT_SURE
            else:
                slight = (words < FEWEST_WORDS) & (p[top] < DECISIVE)
                doubt = (slight | (scores.familiarity == 0)) * TOO_LITTLE_EVIDENCE
            np.maximum(reasons, doubt, out=reasons)
            if texts_at and self.language:
                for row, language in self._foreign(scores, texts_at, self.language):
                    reasons[row], languages[row] = OTHER_LANGUAGE, language
        regions = None
        if predictor.regions and scores.terms is not None:
            regions = predictor.regions.narrowest(own, marked(scores.terms))
        unfamiliar = self.novelty.unfamiliar(scores)
        return PredictionBatch(
            predictor.labels,
            p,
            top[1],
            candidates,
            fits,
            words,
            unfamiliar,
            reasons,
            languages,
            regions,
        )

    def _foreign(self, scores: Scores, texts_at: TextsAt, language: str) -> list[tuple[int, str]]:
        doubtful = self.novelty.doubtful(scores)
        if self.features.spec.version > 1:
            # A doubtful text gets a glance first. A starter's training text is so varied that a few
            # foreign words often look familiar, so of short texts it glances at the others instead.
            short = (scores.words < _SHORT_WORDS) & bool(self.stack)
            if len(rows := np.flatnonzero(doubtful != short)):
                doubtful[rows] = seems_otherwise(texts_at(rows.tolist()), language)
        rows = np.flatnonzero(doubtful)
        if not len(rows):
            return []
        sure = np.full(len(rows), SURE_LEAD)
        if scores.terms is not None:  # local words are what the identifier takes for foreign ones
            sure[marked(scores.terms)[rows]] = _SURE_LEAD_IF_MARKED
        found = other_languages(texts_at(rows.tolist()), language, self.features.spec.version, sure)
        return [(int(rows[at]), code) for at, code in found.items()]

    def centre(self, scores: Scores, usable: NDArray[np.bool_]) -> dict[str, float]:
        """The leaning of a register, from texts of it with about as much of each variety."""
        if usable.sum() < FEWEST_TO_CENTRE:
            raise InputError(
                "too_few_texts",
                f"Centring needs {FEWEST_TO_CENTRE} texts or more in the model's language, and "
                f"there are {usable.sum()}. A few hundred are best.",
            )
        words = scores.words[usable]
        logits = self.calibration.logits(scores.margins[usable], words).sum(axis=0)
        centre = (logits - logits.mean()) / drift(self.calibration, words).sum()
        return dict(zip(self.varieties, centre.tolist(), strict=True))
