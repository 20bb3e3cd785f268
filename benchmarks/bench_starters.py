"""The starter models on sources that they have not seen and on everyday sentences, and speed."""

import csv
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.bench_classification import cpu_seconds
from benchmarks.harness import FULL, report
from isogloss.varieties import predict_any_language, starter
from scripts.starters.building import trial
from scripts.starters.recipes import RECIPES
from scripts.starters.slopes import Answers, unseen_scores
from scripts.starters.texts import TEST_WORDS, test_samples

EVERYDAY = Path(__file__).parent / "everyday"
TARGETS = {
    "short": {"en": 0.30, "es": 0.38, "pt": 0.78, "de": 0.44, "ar": 0.35, "fr": 0.35},
    "100": {"en": 0.50, "es": 0.62, "pt": 0.92, "de": 0.58, "ar": 0.55, "fr": 0.55},
}


def unseen(language: str, words: int) -> None:
    """Rebuild the model without each source in turn, with so many words of each cell."""
    own, varieties = trial(language, words), RECIPES[language].varieties.split()
    trained = np.isin(varieties, own.whole.design.corpus.varieties)
    rows = own.held.truth[:, trained].any(axis=1)
    p, candidates, masked = (each[rows] for each in own.answers)
    narrow = unseen_scores(own.held.where(rows), Answers(p * trained, candidates, masked * trained))
    for score, among in zip(unseen_scores(own.held, own.answers), narrow, strict=True):
        where = f"{language}, {words:,} words a cell, {score.length}"
        target = TARGETS[score.length].get(language)
        report(f"{where}: likeliest of {len(varieties)} is right", score.accuracy, at_least=target)
        if not trained.all():
            measure = f"{where}: the same of the {trained.sum()} with training text"
            report(measure, among.accuracy, at_least=target)
        report(f"{where}: right without names", score.masked_accuracy)
        report(f"{where}: 90% sets cover", score.coverage, at_least=0.87)
        report(f"{where}: size of those sets", score.mean_candidates)
        report(f"{where}: given a country", score.named)
        report(f"{where}: given a wrong country", score.wrongly_named, at_most=0.05)


def everyday(language: str) -> None:
    """Only totals are printed, so that nothing can be tuned to these sentences."""
    with (EVERYDAY / f"{language}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    right, wrong, unsure = [], [], []
    for row, answer in zip(rows, starter(language).predict([r["text"] for r in rows]), strict=True):
        if not (truth := set(row["variety"].split())):
            unsure.append(answer.reason == "not_sure")
            continue
        given = [answer.variety] if answer.variety else getattr(answer.region, "varieties", [])
        right.append(bool(truth & {*given}) and 2 * len(given) <= len(answer.probabilities))
        wrong.append(bool(given) and not truth & {*given})
    where, judged = f"{language}, {len(right)} sentences with a place", language != "ru"
    report(f"{where}: country or region right", np.mean(right), at_least=0.8 if judged else None)
    report(f"{where}: a wrong one", np.mean(wrong), at_most=0.04 if judged else None)
    report(f"{language}, {len(unsure)} with none: not sure", np.mean(unsure), at_least=0.9)


def speed(language: str, source: str) -> None:
    model = starter(language)
    drawn = list(test_samples(source, language, model.card.varieties))
    for length in ("short", "100"):
        texts, where = [own.text for own in drawn if own.length == length], f"{language}, {length}"
        words = sum(len(text.split()) for text in texts) / 1e6
        calls = model.predict, predict_any_language, partial(model.predict, explain=True)
        named, auto, explained = (cpu_seconds(partial(call, texts), 9) for call in calls)
        report(f"{where}: prediction", words / named, "M words/s")
        report(f"{where}: `auto`, to the named model", named / auto, "×", at_least=0.8)
        report(f"{where}: with `explain`", words / explained, "M words/s")


def main() -> None:
    for language, recipe in RECIPES.items():
        for words in [recipe.words, TEST_WORDS][: 1 + FULL]:
            unseen(language, words)
    for language in RECIPES:
        everyday(language)
    speed("en", "reddit-2013")
    speed("es", "spanish-public-tweets")
    speed("ar", "aoc")
