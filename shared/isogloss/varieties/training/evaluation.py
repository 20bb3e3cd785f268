"""Scoring a classifier on text that it was not trained on."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from isogloss.corpus import Corpus, Documents, Samples, samples
from isogloss.corpus.sampling import Length
from isogloss.errors import InputError
from isogloss.features.masking import masked
from isogloss.features.texts import Texts
from isogloss.progress import Progress, part, silent
from isogloss.schemas.models.classification import (
    EvaluateOptions,
    Evaluation,
    LengthScore,
    PredictOptions,
    RowScore,
    Score,
    VarietyScore,
)
from isogloss.varieties import metrics
from isogloss.varieties.linear.weights import Scores
from isogloss.varieties.metrics import Labels
from isogloss.varieties.prediction.batch import OTHER_LANGUAGE, PredictionBatch
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.training.sampling import scored_samples

_BATCH_BYTES = 1 << 22
_EXTRA_WORDS = 1_000_000
"""The most words of each variety in each score beside the main one."""
_FEWEST_ROWS = 200
_CAPITALS = {
    "ar": "Arabic has no capitals, so the masked score takes out numbers and Latin names alone.",
    "de": "German capitalises nouns, so the masked score takes out all of them, not names alone.",
}


def score_samples(
    score: Callable[[Texts], Scores],
    chosen: Samples,
    progress: Progress = silent,
    change: Callable[[Texts], Texts] = lambda texts: texts,
) -> Scores:
    """Score samples a batch at a time."""
    parts, done = [], 0
    for batch in chosen.batches(_BATCH_BYTES):
        progress(done / len(chosen), "Scoring")
        parts.append(score(change(batch)))
        done += len(batch)
    return Scores.join(parts or [score(chosen)])


@dataclass(frozen=True)
class Evaluator:
    """Puts samples of one corpus to one classifier."""

    classifier: Classifier
    corpus: Corpus
    options: EvaluateOptions

    @property
    def question(self) -> PredictOptions:
        return PredictOptions(prior=self.options.prior, groups=self.options.groups)

    @property
    def labels(self) -> list[str]:
        return self.classifier.predictor(self.question).labels

    @property
    def meanings(self) -> Labels:
        """Which of the answer's labels (columns) each of the corpus's varieties is."""
        asked, known = self.classifier.predictor(self.question), self.classifier.varieties
        own = asked.of_labels(np.array([[a == b for b in known] for a in self.corpus.varieties]))
        named = np.array([[a == b for b in asked.labels] for a in self.corpus.varieties])
        return np.where(own.any(axis=1, keepdims=True), own, named)

    def ask(
        self,
        chosen: Samples,
        progress: Progress = silent,
        *,
        mask: bool = False,
        check: bool = False,
    ) -> tuple[Labels, PredictionBatch]:
        """The truth and the answers. `check` also looks at the language of doubtful samples."""
        own, question = self.classifier, self.question
        change = [masked] if mask else []
        scores = score_samples(own.score, chosen, progress, *change)
        if self.options.centre:
            question = question.model_copy(update={"centre": own.centre(scores, scores.words > 0)})
        texts_at = (lambda rows: chosen[rows].texts()) if check else None
        return chosen.truth @ self.meanings, own.judge(scores, question, texts_at)

    def score(self, chosen: Samples, *, mask: bool = False) -> Score:
        truth, batch = self.ask(chosen, mask=mask)
        return metrics.score(truth, batch.answers)

    def assess(
        self, documents: Documents, split: str, progress: Progress = silent
    ) -> Evaluation | None:
        """Score the classifier on documents, or return None if they make no sample."""
        corpus, options = self.corpus, self.options
        documents, notes = self._known(documents)
        chosen = scored_samples(corpus, documents, options)
        if not len(chosen):
            return None
        truth, batch = self.ask(chosen, part(progress, 0, 0.5))
        answers = batch.answers
        progress(0.5, "Scoring by length")
        by_length, declines = self._by_length(documents, (truth, batch))
        rates = metrics.precision_recall_f1(truth, answers).T.tolist()
        progress(0.8, "Scoring without names")
        thinned = -(-int(chosen.words.sum(dtype=np.int64)) // (_EXTRA_WORDS * len(self.labels)))
        notes += [_CAPITALS[corpus.language]] if corpus.language in _CAPITALS else []
        return Evaluation(
            **dict(metrics.score(truth, answers)),
            rows=self.on_rows(documents, None if options.sample_words else (truth, batch)),
            split=split,
            sample_words=options.sample_words or 0,
            sampling=options.sampling or "consecutive",
            samples=len(truth),
            accuracy=(truth == answers).all(axis=1).mean(),
            varieties=[
                VarietyScore(variety=name, samples=count, precision=p, recall=r, f1=f1, **declined)
                if count
                else VarietyScore(variety=name, samples=0, evaluated=False)
                for name, count, (p, r, f1), declined in zip(
                    self.labels, truth.sum(axis=0).tolist(), rates, declines, strict=True
                )
            ],
            confusion=metrics.confusion(truth, answers).tolist(),
            constant=metrics.constant_score(truth, batch.fits is not None),
            masked=self.score(chosen[:: max(thinned, 1)], mask=True),
            by_length=by_length,
            notes=notes,
        )

    def on_rows(
        self, documents: Documents, asked: tuple[Labels, PredictionBatch] | None = None
    ) -> RowScore:
        """Score whole documents, unless they are `asked` already. Of very many, a share serves."""
        if asked is None:
            words = int(self.corpus.words[documents].sum(dtype=np.int64))
            count = len(documents) * _EXTRA_WORDS * len(self.labels) // max(words, 1)
            chosen = np.random.default_rng(self.options.seed).permutation(documents)
            asked = self.ask(samples(self.corpus, np.sort(chosen[: max(count, _FEWEST_ROWS)]), 0))
        truth, batch = asked
        f1 = zip(self.labels, metrics.precision_recall_f1(truth, batch.answers)[2], strict=True)
        return RowScore(
            **dict(_length_score("document", truth, batch)),
            accuracy=(truth == batch.answers).all(axis=1).mean(),
            median_words=int(np.median(batch.words)),
            constant=metrics.constant_score(truth, batch.fits is not None),
            f1=dict(compress(f1, truth.sum(axis=0))),
        )

    def _known(self, documents: Documents) -> tuple[Documents, list[str]]:
        """Leave out the varieties that the model could never name."""
        known, names = self.meanings.sum(axis=1) > 0, self.corpus.varieties
        if known.all():
            return documents, []
        unknown = ", ".join(repr(name) for name, kept in zip(names, known, strict=True) if not kept)
        if not known.any():
            raise InputError(
                "unknown_variety",
                f"The text is labelled {unknown}, and the model knows only "
                f"{', '.join(map(repr, self.labels))}. Relabel it, or name groups.",
            )
        kept = documents[self.corpus.truth(documents)[:, known].any(axis=1)]
        return kept, [f"The model does not know {unknown}, so that text was left out."]

    def _by_length(
        self, documents: Documents, main: tuple[Labels, PredictionBatch]
    ) -> tuple[list[LengthScore], list[dict[str, float]]]:
        """Scores at the usual lengths, and how often each variety's shortest texts are declined."""
        corpus, options, scores = self.corpus, self.options, []
        declines: list[dict[str, float]] = [{} for _ in self.labels]
        lengths: list[Length] = (
            ["document"] if corpus.summary.label_lists else ["sentence", 100, 1_000]
        )
        for length in lengths:
            short = isinstance(length, str)
            if length == options.sample_words:
                truth, batch = main
            else:
                cap = _EXTRA_WORDS // (100 if isinstance(length, str) else length)
                capped = options.model_copy(update={"max_test_samples": cap})
                chosen = scored_samples(corpus, documents, capped, length)
                if len(chosen) < (20 if options.centre else 1):
                    continue
                truth, batch = self.ask(chosen, check=short)
            scores.append(_length_score(str(length), truth, batch))
            for own, declined in zip(truth.T, declines, strict=True):
                if short and own.any():
                    reasons = batch.reasons[own]
                    declined["declined"] = (reasons > 0).mean()
                    declined["declined_as_other_language"] = (reasons == OTHER_LANGUAGE).mean()
        return scores, declines


def _length_score(length: str, truth: Labels, batch: PredictionBatch) -> LengthScore:
    bins = metrics.reliability(truth, batch.probabilities)
    return LengthScore(
        **dict(metrics.score(truth, batch.answers)),
        length=length,
        samples=len(truth),
        calibration_error=metrics.calibration_error(bins),
        reliability=bins,
        coverage=batch.candidates[truth].mean(),
        mean_candidates=batch.candidates.sum(axis=1).mean(),
    )
