"""Counting constructions beside scikit-learn's word trigrams, and learning grammars."""

import json
import tempfile
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer

from benchmarks.harness import DATA, FULL, ISOGLOSS, report, run, seconds
from isogloss.corpus import read_corpus, samples
from isogloss.features import pack
from isogloss.grammar import learn, read_tagged, train_tagger
from isogloss.grammar.warm_up import warm_up


def main() -> None:
    warm_up()
    _counting()
    with tempfile.TemporaryDirectory() as folder:
        _learning(Path(folder))


def _counting() -> None:
    """Grammars learned on one German corpus count another, from strings to sparse rows."""
    official = read_corpus(DATA / "text/official-texts/de.jsonl.gz")
    laws = read_corpus(DATA / "text/legislation-de/de.jsonl.gz")
    induced = learn(official)
    tagged = learn(official, tagger=train_tagger(read_tagged(DATA / "treebanks/de")))
    peer = HashingVectorizer(ngram_range=(3, 3), n_features=30_000)
    for length, unit in ((1_000, "1,000 words"), ("sentence", "sentences")):
        chosen = samples(laws, laws.all, length)
        texts, millions = chosen.texts(), chosen.words.sum() / 1e6
        theirs = millions / seconds(lambda texts=texts: peer.transform(texts), 2)
        report(f"scikit-learn word trigrams, {unit}", theirs, "M words/s")
        for grammar in (induced, tagged):
            ours = millions / seconds(lambda g=grammar, texts=texts: g.transform(pack(texts)))
            label = f"{grammar.width:,} constructions, {grammar.card.word_classes} classes, {unit}"
            report(label, ours, "M words/s", at_least=2)
            report(f"{label}, against trigrams", ours / theirs, "×")


def _learning(folder: Path) -> None:
    """The whole command, from a file to a stored grammar."""
    home, times = {"ISOGLOSS_HOME": str(folder / "home")}, {}
    for millions in (2, 20) if FULL else (2,):
        file = _write_text(folder / f"{millions}.jsonl", millions * 1_000_000)
        for method in ("association", "frequency"):
            took, memory = run(ISOGLOSS, "grammar", "learn", file, "--method", method, env=home)
            times[millions, method], label = took, f"Learning by {method}, {millions}M words"
            report(label, took, "s", at_most=60 if millions == 2 else None)
            report(f"{label}, memory", memory, "GiB", at_most=4)
            if millions > 2:
                report(f"{label}, against 2M", took / times[2, method], "×", at_most=10)


def _write_text(path: Path, words: int) -> Path:
    """Real text of every corpus, and then the same in ciphers, so the vocabulary keeps growing."""
    files = sorted(
        (DATA / "text").glob("*/*.jsonl.gz"), key=lambda file: file.name != "en.jsonl.gz"
    )
    alphabet, generator = "abcdefghijklmnopqrstuvwxyz", np.random.default_rng(0)
    cipher: dict[int, int] = {}
    with path.open("w", encoding="utf-8") as out:
        while True:
            for file in files:
                corpus = read_corpus(file, labelled=False)
                for text, size in zip(corpus.texts(), corpus.words.tolist(), strict=True):
                    out.write(json.dumps({"text": text.translate(cipher)}) + "\n")
                    if (words := words - size) <= 0:
                        return path
            cipher = str.maketrans(alphabet, "".join(generator.permutation(list(alphabet))))
