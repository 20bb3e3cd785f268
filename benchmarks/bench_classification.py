"""The speed of prediction and training on one thread, beside scikit-learn and fastText."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import orjson

from benchmarks.bench_accuracy import read
from benchmarks.harness import report
from benchmarks.text_peers import FastText, tfidf
from isogloss.corpus import read_corpus, samples, split
from isogloss.schemas.models.classification import TrainOptions
from isogloss.varieties import Design, train


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def compare(name: str) -> None:
    corpus = read(name)
    parts = split(corpus)
    fitted = samples(corpus, parts.train, "document")
    texts, labels = fitted.texts(), fitted.labels
    with TemporaryDirectory() as folder:
        path = Path(folder, "train.jsonl")
        rows = zip(texts, labels.tolist(), strict=True)
        language = corpus.language
        path.write_bytes(
            b"\n".join(
                orjson.dumps({"text": t, "variety": v, "language": language}) for t, v in rows
            )
        )
        own = read_corpus(path)
        model = train(own)
        whole = cpu_seconds(lambda: train(read_corpus(path)), 2)
        once = cpu_seconds(lambda: Design.of(read_corpus(path), TrainOptions()).fit(own.all), 2)
    mixed = Design.of(own, TrainOptions()).train_samples(own.all)
    pipeline = tfidf()
    peer = cpu_seconds(partial(pipeline.fit, mixed.texts(), mixed.labels), 1)
    report(
        f"Training, {name}: one fit from a file, to scikit-learn's", peer / once, "×", at_least=5
    )
    measure = "all of `train` (calibration, scores, refit), to scikit-learn's one fit"
    report(f"Training, {name}: {measure}", peer / whole, "×", at_least=5)

    sentences = samples(corpus, parts.train, "sentence")
    fasttext = FastText(sentences.texts(), sentences.labels)
    for length in ("sentence", 100, 1000):
        test = samples(corpus, parts.dev, length)
        texts, words = test.texts(), test.words.sum()
        slow = cpu_seconds(partial(pipeline.predict, texts), 1)
        quick = cpu_seconds(partial(fasttext.predict, texts), 7)
        for call, form in [(model.judge, "arrays"), (model.predict, "objects")]:
            ours, where = cpu_seconds(partial(call, texts), 7), f"{name}, {length}, as {form}"
            report(f"Prediction, {where}", words / ours / 1e6, "M words/s")
            report(f"Prediction, {where}, to scikit-learn", slow / ours, "×", at_least=30)
            report(f"Prediction, {where}, to fastText", quick / ours, "×", at_least=2)


def main() -> None:
    for name in ("english-city-tweets/en", "shami/ar"):
        compare(name)
