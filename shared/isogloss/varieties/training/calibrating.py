"""Fits a classifier together with all that must be measured on text that it has not seen."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from isogloss.arrays import Floats
from isogloss.corpus import Corpus, Documents, Samples, folds, hold_out, samples
from isogloss.progress import Progress, part
from isogloss.varieties import metrics
from isogloss.varieties.linear.weights import LinearModel, Scores
from isogloss.varieties.prediction.calibration import Calibration, HeldOut, softmax
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.prediction.languages import other_languages
from isogloss.varieties.prediction.novelty import NoveltyDetector
from isogloss.varieties.training.design import INNER_FOLDS, Design
from isogloss.varieties.training.evaluation import score_samples
from isogloss.varieties.training.sampling import at_most, variety_words

_LENGTHS = {2: 1_500, 100: 1_500, 300: 400, 1_000: 150}
"""How many samples of each length a fold gives to calibration, beside sentences and documents."""
_SHORT_WORDS = 100_000
_ENOUGH_WORDS, _ENOUGH_GROUPS = 120_000, 50
"""No more folds are fitted once this many words, and groups of each variety, have been held out."""
_IDENTIFIED = 200
_MOST_HELD = 1.5
_MOST_REPEATS = 10
_LARGE_WORDS, _LARGE_HELD_WORDS = 10_000_000, 1_000_000


class Fold(NamedTuple):
    """A fit, the documents that were kept from it, and its scores on samples of those."""

    linear: LinearModel
    documents: Documents
    samples: Samples
    scores: Scores


def scored_fold(design: Design, linear: LinearModel, held: Documents) -> Fold:
    mixed = _mixed_lengths(design.corpus, held, design.options.seed)
    return Fold(linear, held, mixed, score_samples(partial(linear.read, design.features), mixed))


def across_sources(design: Design, sources: Sequence[Fold]) -> Calibration:
    """A calibration in which sources weigh about the same, as a small one's samples are repeated.

    It has no offsets for varieties, which would learn who has a second source.
    """
    sizes = np.array([max(len(own.samples), 1) for own in sources])
    repeats = np.rint(sizes.max() / sizes).clip(max=_MOST_REPEATS).astype(int)
    repeated = [own for own, times in zip(sources, repeats, strict=True) for _ in range(times)]
    return _calibration(design, *_joined(repeated), groups=1e-6)


def calibrated(
    design: Design, documents: Documents, progress: Progress, sources: Sequence[Fold] = ()
) -> Classifier:
    """A classifier fitted to these documents, and calibrated on folds of them.

    Folds that each leave out one of their `sources` are used if there are any.
    """
    corpus, seed = design.corpus, design.options.seed
    if sources:
        linear, (mixed, scores) = design.fit(documents, progress), _joined(sources)
        calibration = across_sources(design, sources)
    else:
        linear, inner = _with_inner_folds(design, documents, progress)
        mixed, scores = _joined(inner)
        calibration = _calibration(design, mixed, scores, _fewest_groups(corpus, mixed.documents))
    novelty = NoveltyDetector.fit(scores, sharp=design.features.spec.name == "ngrams")
    return Classifier(
        corpus.varieties,
        corpus.language,
        design.features,
        linear,
        calibration,
        novelty if _identifiable(corpus, documents, seed) else novelty.unchecked(),
        _thresholds(calibration, mixed, scores) if corpus.summary.label_lists else None,
    )


def _with_inner_folds(
    design: Design, documents: Documents, progress: Progress
) -> tuple[LinearModel, list[Fold]]:
    corpus, seed = design.corpus, design.options.seed
    words = int(corpus.words[documents].sum(dtype=np.int64))
    large = words > _LARGE_WORDS
    parts = (
        [hold_out(corpus, documents, _LARGE_HELD_WORDS / words, seed)]
        if large
        else folds(corpus, documents, INNER_FOLDS, seed)
    )
    parts = _enough(corpus, parts)
    steps, inner = len(parts) + (not large), []
    for step, (rest, held) in enumerate(parts):
        linear = design.fit(rest, part(progress, step / steps, (step + 1) / steps))
        inner.append(scored_fold(design, linear, _representative(corpus, rest, held)))
    if not large:  # a large corpus gains nothing from the little that was held
        linear = design.fit(documents, part(progress, 1 - 1 / steps, 1))
    if not inner:
        nothing = samples(corpus, documents[:0], 0)
        scores = score_samples(partial(linear.read, design.features), nothing)
        inner.append(Fold(linear, documents[:0], nothing, scores))
    return linear, inner


def _joined(parts: Sequence[Fold]) -> tuple[Samples, Scores]:
    return Samples.join([own.samples for own in parts]), Scores.join([own.scores for own in parts])


def _calibration(design: Design, mixed: Samples, scores: Scores, groups: float) -> Calibration:
    held_out = HeldOut(scores, mixed.truth, design.strata.codes[mixed.documents], groups)
    return Calibration.fit(held_out, design.options.seed)


def _identifiable(corpus: Corpus, documents: Documents, seed: int) -> bool:
    """Whether the language identifier takes most of this text for its language. It fails on
    Arabic in Latin letters, for one, and must then not be believed about new text."""
    if corpus.language is None:
        return False
    chosen = np.random.default_rng(seed).permutation(documents)[:_IDENTIFIED]
    texts = samples(corpus, chosen, "sentence", cap=50).texts()
    return len(other_languages(texts, corpus.language)) <= 0.4 * len(texts)


def _representative(corpus: Corpus, rest: Documents, held: Documents) -> Documents:
    """Leave out a variety whose text is mostly held out: the final fit will know it far better."""
    starved = variety_words(corpus, held) > _MOST_HELD * variety_words(corpus, rest)
    return held[~corpus.truth(held)[:, starved].any(axis=1)]


def _fewest_groups(corpus: Corpus, documents: Documents) -> int:
    counts = [len(np.unique(corpus.groups[documents[own]])) for own in corpus.truth(documents).T]
    return min(filter(None, counts), default=1)


def _enough(
    corpus: Corpus, parts: list[tuple[Documents, Documents]]
) -> list[tuple[Documents, Documents]]:
    for count in range(1, len(parts)):
        held = np.concatenate([held for _, held in parts[:count]])
        words = corpus.words[held].sum(dtype=np.int64)
        varied = words >= _ENOUGH_WORDS and _fewest_groups(corpus, held) >= _ENOUGH_GROUPS
        if varied or words >= _LARGE_HELD_WORDS:
            return parts[:count]
    return parts


def _mixed_lengths(corpus: Corpus, held: Documents, seed: int) -> Samples:
    """Samples of every length that callers send."""
    varieties = len(corpus.label_sets)
    short = at_most(corpus, held[corpus.words[held] < 100], _SHORT_WORDS // varieties, seed)
    parts = [samples(corpus, short, "document")]
    if not corpus.summary.label_lists:  # a list of labels is true of a whole text, not of its parts
        several = np.setdiff1d(held, short[np.diff(corpus.index.sentences)[short] == 1])
        parts += [samples(corpus, several, "sentence", cap=5_000 // varieties + 50, seed=seed)]
    parts += [
        samples(corpus, held, length, cap=count // varieties + 10, seed=seed)
        for length, count in _LENGTHS.items()
    ]
    mixed = Samples.join(parts)
    return mixed[mixed.words > 0]


def _thresholds(calibration: Calibration, mixed: Samples, scores: Scores) -> Floats:
    """For each variety, the probability from which naming it gives the best F1 on documents."""
    whole = mixed.words == mixed.corpus.words[mixed.documents]
    truth = mixed.truth[whole]
    if not len(truth):
        return np.full(truth.shape[1], 1 / truth.shape[1])
    p = softmax(calibration.logits(scores.margins[whole], scores.words[whole]))
    grid = np.linspace(0.02, 0.7, 69)
    f1 = np.array([metrics.precision_recall_f1(truth, p >= threshold)[2] for threshold in grid])
    near = np.exp(-(((grid[:, None] - grid) / 0.05) ** 2) / 2)  # the raw curve's peak is noise
    return np.asarray(grid[(near @ f1 / near.sum(axis=1, keepdims=True)).argmax(axis=0)])
