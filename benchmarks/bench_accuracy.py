"""Accuracy and calibration on dev splits, beside TF-IDF and fastText trained on the same text."""

from collections import defaultdict
from typing import get_args

import numpy as np

from benchmarks.harness import DATA, FULL, report
from benchmarks.text_peers import FastText, tfidf
from isogloss.corpus import Corpus, Samples, read_corpus, samples
from isogloss.progress import silent
from isogloss.schemas.models.classification import EvaluateOptions, TrainOptions
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.schemas.text.features import FeatureSetName
from isogloss.varieties import Design, evaluate, metrics, train
from isogloss.varieties.metrics import Labels
from isogloss.varieties.training.calibrating import calibrated
from isogloss.varieties.training.evaluation import Evaluator
from isogloss.varieties.training.sampling import sentences_in

TRAINING_WORDS = 400_000
SETS = {
    # True where a row is one post or excerpt, which then counts as the sentence.
    "shami/ar": True,
    "legislation-de/de": False,
    "english-city-tweets/en": True,
    "activ-es/es": False,
    "dslcc/es": True,
    "french-web/fr": False,
    "dslcc/pt": True,
}
MBERT = {"en": 0.842, "es": 0.824, "pt": 0.745}
"""The dev scores of DSL-ML 2024's winning team (github.com/cpalenmichel/vardial24)."""


def read(name: str) -> Corpus:
    options = CorpusOptions(group="outlet" if name.startswith("french-web") else None)
    return read_corpus(DATA / "text" / f"{name}.jsonl.gz", options=options)


def macro_f1(truth: Labels, labels: np.ndarray) -> float:
    return metrics.score(truth, np.eye(truth.shape[1], dtype=bool)[labels]).macro_f1


def short(pages: Samples, rows: bool) -> Samples:
    sentences = sentences_in(pages)
    return samples(pages.corpus, np.unique(sentences.documents), 0) if rows else sentences


def seven_sets() -> None:
    f1, pooled = defaultdict(list), defaultdict(list)
    for name, rows in SETS.items():
        corpus = read(name)
        cap = TRAINING_WORDS // 100 // len(corpus.varieties)
        design = Design.of(corpus, TrainOptions(sample_words=100, max_train_samples=cap))
        ours = Evaluator(calibrated(design, design.split.train, silent), corpus, EvaluateOptions())
        pages = samples(corpus, design.split.train, 100, cap=cap, remainder=True)
        training = {"sentence": short(pages, rows), 100: pages}
        fasttext = FastText(training["sentence"].texts(), training["sentence"].labels)
        for length in ("sentence", 100, 1000):
            test = samples(corpus, design.split.dev, 0 if rows and length == "sentence" else length)
            truth, verdicts = ours.ask(test)
            pooled[length].append((truth, verdicts))
            if own := training.get(length):
                peer = tfidf(10 if length == 100 else 1).fit(own.texts(), own.labels)
                scores = {
                    "isogloss": metrics.score(truth, verdicts.answers).macro_f1,
                    "TF-IDF": macro_f1(truth, peer.predict(test.texts())),
                    "fastText": macro_f1(truth, fasttext.predict(test.texts())),
                }
                beside = "TF-IDF {TF-IDF:.3f}, fastText {fastText:.3f}".format_map(scores)
                report(f"Macro F1, {name}, {length} ({beside})", scores["isogloss"])
                for system, score in scores.items():
                    f1[length, system].append(score)
    for (length, system), scores in f1.items():
        target = {"sentence": 0.7, 100: 0.87}[length] if system == "isogloss" else None
        report(f"Mean macro F1 of seven sets, {length}, {system}", np.mean(scores), at_least=target)
    for length, parts in pooled.items():
        _calibration(length, parts)


def _calibration(length: object, parts: list) -> None:
    def joined(arrays: list[np.ndarray]) -> np.ndarray:
        widest = max(array.shape[1] for array in arrays)
        return np.vstack([np.pad(a, ((0, 0), (0, widest - a.shape[1]))) for a in arrays])

    def error(truth: Labels, probabilities: np.ndarray) -> float:
        return metrics.calibration_error(metrics.reliability(truth, probabilities))

    truth = joined([truth for truth, _ in parts])
    candidates = joined([verdicts.candidates for _, verdicts in parts])
    p = joined([verdicts.probabilities for _, verdicts in parts])
    where = f"{length}, {len(truth):,} pooled samples"
    report(f"Calibration error, {where}", error(truth, p), at_most=0.05)
    size = f"mean set size {candidates.sum(axis=1).mean():.2f}"
    report(f"Coverage at 0.9, {where} ({size})", candidates[truth].mean(), at_least=0.87)
    if large := {
        name: part for name, part in zip(SETS, parts, strict=True) if len(part[0]) >= 1000
    }:
        errors = {name: error(own, v.probabilities) for name, (own, v) in large.items()}
        covered = {name: v.candidates[own].mean() for name, (own, v) in large.items()}
        worst, lowest = max(errors, key=errors.get), min(covered, key=covered.get)
        report(f"Calibration error, {length}, worst set ({worst})", errors[worst], at_most=0.05)
        report(f"Coverage at 0.9, {length}, worst set ({lowest})", covered[lowest], at_least=0.87)


def label_lists() -> None:
    for language, target in MBERT.items():
        corpus = read(f"dsl-tl/{language}")
        design = Design.of(corpus, TrainOptions())
        fitted, test = samples(corpus, design.split.train, 0), design.test_samples()
        answers = [tfidf().fit(fitted.texts(), own).predict(test.texts()) for own in fitted.truth.T]
        peer = metrics.score(test.truth, np.array(answers).T).macro_f1
        ours = train(corpus).card.evaluation.macro_f1
        report(f"Macro F1, DSL-ML 2024 dev, {language} (TF-IDF {peer:.3f})", ours, at_least=target)


def transfer() -> None:
    source, target = read("dslcc/pt"), read("bosque/pt")
    pages, test = samples(source, source.all, 100), samples(target, target.all, 100)
    peer = macro_f1(test.truth, tfidf(10).fit(pages.texts(), pages.labels).predict(test.texts()))
    ours = evaluate(train(source), target).macro_f1
    report(f"Macro F1, dslcc to bosque, 100 (TF-IDF {peer:.3f})", ours, at_least=0.95)


def paper_sets() -> None:
    for name in [*SETS, "legislation-ru/ru"]:
        corpus = read(name)
        cap = TRAINING_WORDS // 100 // len(corpus.varieties)
        for features in get_args(FeatureSetName)[:5]:
            options = TrainOptions(features=features, sample_words=100, max_train_samples=cap)
            report(
                f"Macro F1, {name}, 100, {features}",
                train(corpus, options).card.evaluation.macro_f1,
            )


def main() -> None:
    seven_sets()
    label_lists()
    transfer()
    if FULL:
        paper_sets()
