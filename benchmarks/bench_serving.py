"""Single-text requests beside a plain FastAPI and scikit-learn app, and the cost of starting up."""

import gzip
import json
import os
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import joblib
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks.harness import DATA, ISOGLOSS, report, run, seconds
from benchmarks.load import load
from isogloss import Client
from tests.support import invented
from tests.support.servers import Servers, free_port

CORPUS = DATA / "text/dslcc/pt.jsonl.gz"


def main() -> None:
    with gzip.open(CORPUS, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    texts = [row["text"] for row in rows if row["split"] != "train"]
    with TemporaryDirectory() as scratch, Servers(Path(scratch)) as servers:
        env = {"ISOGLOSS_HOME": str(servers.settings["home"])}
        run(ISOGLOSS, "train", CORPUS, "--name", "news", env=env)
        whole = servers.serve()
        split = servers.serve("classifier", featurizer_url=servers.serve("featurizer").url)
        urls = {
            "plain": f"{_plain_app(servers, rows)}/predict",
            "one process": f"{whole.url}/v1/models/news/predict",
            "through the featurizer": f"{split.url}/v1/models/news/predict",
        }
        _requests(urls, texts)
        _start_up(env, texts[0])
        _tiny_job(whole.url, Path(scratch))


def _plain_app(servers: Servers, rows: list[dict[str, str]]) -> str:
    hashing = {"n_features": 2**19, "alternate_sign": False, "norm": None}
    ngrams = make_union(
        HashingVectorizer(analyzer="char", ngram_range=(1, 5), **hashing),
        HashingVectorizer(ngram_range=(1, 2), **hashing),
    )
    pipeline = make_pipeline(ngrams, TfidfTransformer(sublinear_tf=True), LinearSVC())
    pipeline.fit([row["text"] for row in rows], [row["variety"] for row in rows])
    path, port = servers.folder / "pipeline.joblib", free_port()
    joblib.dump(pipeline, path)
    command = [sys.executable, "-m", "uvicorn", "benchmarks.plain_app:app", "--port", port]
    env = os.environ | {"PIPELINE": str(path)}
    return servers.start([*command, "--no-access-log"], port, env).ready().url


def _requests(urls: dict[str, str], texts: list[str]) -> None:
    for url in urls.values():
        httpx.post(url, json={"inputs": texts}, timeout=120).raise_for_status()
    rounds = [{name: load(url, texts, 3) for name, url in urls.items()} for _ in range(3)]
    assert not any(result["errors"] for results in rounds for result in results.values())
    rates = {name: statistics.median(r[name]["rate"] for r in rounds) for name in urls}
    report("Plain FastAPI and scikit-learn", rates["plain"], "requests/s")
    for name, target in (("one process", 12), ("through the featurizer", 2)):
        report(f"isogloss, {name}", rates[name], "requests/s")
        report("… against the plain app", rates[name] / rates["plain"], "×", at_least=target)


def _start_up(env: dict[str, str], text: str) -> None:
    report("`isogloss --help`", seconds(lambda: run(ISOGLOSS, "--help")), "s", at_most=0.3)
    warm = seconds(lambda: run(ISOGLOSS, "predict", "news", text, env=env))
    report("`isogloss predict`, one text", warm, "s", at_most=1.5)


def _tiny_job(url: str, folder: Path) -> None:
    corpus = invented.write_corpus(folder / "tiny.csv")
    with Client(url) as client:
        took = seconds(lambda: client.models.train(corpus).wait())
    report("A tiny training job over HTTP, upload to result", took, "s", at_most=3)
