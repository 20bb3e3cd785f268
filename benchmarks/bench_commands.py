"""Commands from start to exit, and explanations, beside release 0.1.0, which is taken from git."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from benchmarks.harness import DATA, report, run
from benchmarks.released import START, released_and_current
from isogloss.corpus import read_corpus, samples

GTRP, TWEETS = (
    DATA / "phonetic/gtrp-613/Dutch613.txt",
    DATA / "text/english-city-tweets/en.jsonl.gz",
)
COMMANDS = {
    "list": [],
    "align": ["mɛlək", "mɪlk"],
    "predict": ["pt", "A equipa apanhou o comboio."],
    "distances": [GTRP, "--l04", "--json"],
}
_EXPLAIN = """
import json, sys, time
from isogloss.varieties import Model, starter
PredictOptions = sys.modules[Model.__module__].PredictOptions  # whose module has moved
model = starter("en") if sys.argv[1] == "starter" else Model.load(sys.argv[1])
texts, times = json.load(sys.stdin), []
for _ in range(5):
    start = time.process_time()
    model.predict(texts, PredictOptions(explain=True))
    times.append(time.process_time() - start)
print(min(times))
"""


def main() -> None:
    with TemporaryDirectory() as scratch:
        trees = released_and_current(scratch)
        for name, words in COMMANDS.items():  # the first round compiles, and the best counts
            rounds = [[run(*START, name, *words, env=env)[0] for env in trees] for _ in range(8)]
            before, now = map(min, zip(*rounds[1:], strict=True))
            report(f"`isogloss {name}`", now, "s")
            report(f"`isogloss {name}`, as a share of 0.1.0's", now / before, at_most=0.5)
        run(*START, "train", TWEETS, "--json", env=trees[0])
        [trained] = (path.parent for path in Path(scratch, "home").rglob("model.npz"))
        _explain(trees, {"a trained model": str(trained), "each release's starter": "starter"})


def _explain(trees: list[dict[str, str]], models: dict[str, str]) -> None:
    corpus = read_corpus(TWEETS)
    for length, count in (("sentence", 4000), (100, 600)):
        texts = samples(corpus, corpus.all, length).texts()[:count]
        words = sum(len(text.split()) for text in texts)
        for name, model in models.items():
            before, now = (_seconds(env, model, texts) for env in trees)
            report(f"`explain`, {name}, {length}", words / now / 1e6, "M words/s")
            report(f"`explain`, {name}, {length}, against 0.1.0", before / now, "×", at_least=5)


def _seconds(env: dict[str, str], model: str, texts: list[str]) -> float:
    command = sys.executable, "-P", "-c", _EXPLAIN, model
    return float(subprocess.check_output(command, input=orjson.dumps(texts), env=os.environ | env))
