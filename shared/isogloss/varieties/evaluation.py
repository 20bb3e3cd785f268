"""Scoring a classifier on text that it was not trained on."""

import numpy as np

from isogloss.corpus import Corpus, Samples
from isogloss.features.base import FeatureSet
from isogloss.progress import Progress, silent
from isogloss.schemas.models import Evaluation, PredictOptions, SampleOptions, VarietyScore
from isogloss.varieties import metrics
from isogloss.varieties.classifier import Classifier
from isogloss.varieties.design import Documents, scored_samples
from isogloss.varieties.linear import Linear, Scores

_BATCH_BYTES = 1 << 22


def score_samples(
    linear: Linear, features: FeatureSet, samples: Samples, progress: Progress = silent
) -> Scores:
    """Score samples a batch at a time."""
    parts, done = [], 0
    for batch in samples.batches(_BATCH_BYTES):
        progress(done / len(samples), "Scoring")
        parts.append(linear.read(features, batch))
        done += len(batch)
    return Scores.join(parts or [linear.read(features, samples)])


def assess(
    classifier: Classifier,
    corpus: Corpus,
    documents: Documents,
    split: str,
    options: SampleOptions,
    progress: Progress = silent,
) -> Evaluation | None:
    """Score a classifier on documents, or return None if they make no sample."""
    samples = scored_samples(corpus, documents, options)
    if not len(samples):
        return None
    shared = np.array([[a == b for b in classifier.varieties] for a in corpus.varieties])
    truth = samples.truth @ shared
    scores = score_samples(classifier.linear, classifier.features, samples, progress)
    answers = classifier.judge(scores, PredictOptions()).answers
    rates = metrics.precision_recall_f1(truth, answers).T.tolist()
    return Evaluation(
        **metrics.score(truth, answers).model_dump(),
        split=split,
        sample_words=options.sample_words or 0,
        sampling=options.sampling or "consecutive",
        samples=len(truth),
        accuracy=(truth == answers).all(axis=1).mean(),
        varieties=[
            VarietyScore(variety=name, samples=count, precision=p, recall=r, f1=f1)
            if count
            else VarietyScore(variety=name, samples=0, evaluated=False)
            for name, count, (p, r, f1) in zip(
                classifier.varieties, truth.sum(axis=0).tolist(), rates, strict=True
            )
        ],
        confusion=metrics.confusion(truth, answers).tolist(),
        constant=metrics.constant_score(truth, classifier.label_lists),
    )
