"""Training at the paper's scale, from a file, by the command line.

The text is resampled: sentences of fourteen countries' official English are drawn with replacement
into documents. It shows time and memory, and says nothing of accuracy.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import orjson

from benchmarks.harness import DATA, FULL, ISOGLOSS, report, run
from isogloss.corpus import read_corpus, samples

VARIETIES = 14
DOCUMENT_WORDS = 1_000


def write_resampled(path: Path, words: int) -> None:
    corpus, random = read_corpus(DATA / "text/official-texts/en.jsonl.gz"), np.random.default_rng(0)
    largest = np.argsort([-size.words for size in corpus.summary.varieties])[:VARIETIES]
    with path.open("wb") as file:
        for label in largest:
            sentences = samples(corpus, np.flatnonzero(corpus.labels == label), "sentence")
            texts, each = np.array(sentences.texts(), object), sentences.words.mean()
            for _ in range(words // VARIETIES // DOCUMENT_WORDS):
                text = "\n".join(random.choice(texts, round(DOCUMENT_WORDS / each)))
                row = {"text": text, "variety": corpus.varieties[label], "language": "en"}
                file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))


def main() -> None:
    before = None
    for millions, memory in [(17.5, 2), (35, 2), (350, 8)][: 3 if FULL else 2]:
        with TemporaryDirectory() as folder:
            path = Path(folder, "resampled.jsonl")
            write_resampled(path, int(millions * 1e6))
            command = [ISOGLOSS, "train", path, "--sample-words", 1000, "--json"]
            seconds, peak = run(*command, env={"ISOGLOSS_HOME": f"{folder}/home"})
        where = f"Training on {millions:g}M resampled words of {VARIETIES} varieties"
        report(f"{where}, time", seconds, "s")
        report(f"{where}, peak memory", peak, "GiB", at_most=memory)
        if before:
            report(f"{where}, time per word to the size before", seconds / millions / before, "×")
        before = seconds / millions
