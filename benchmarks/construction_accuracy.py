"""The tables of docs/methods/constructions.md.

Run `python -m benchmarks.construction_accuracy [taggers] [german] [table]` with the reference data.
"""

import sys

import numpy as np

from benchmarks.harness import DATA
from isogloss.corpus import read_corpus
from isogloss.grammar import learn, read_tagged, train_tagger
from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.models.comparisons import Candidate, FeatureComparisonOptions
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.schemas.text.grammars import GrammarOptions
from isogloss.varieties import compare_feature_sets, train

CORPORA = {
    "ar": "arabic-news",
    "de": "legislation-de",
    "en": "english-city-tweets",
    "es": "activ-es",
    "fr": "french-web",
    "pt": "dslcc",
    "ru": "legislation-ru",
}
SETS = ("function-words", "CxG-1", "CxG-2", "unigrams", "bigrams", "trigrams")


def row(*cells: object) -> None:
    print("|", " | ".join(map(figure, cells)), "|", flush=True)


def figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}".removeprefix("0")
    return f"{value:,}" if isinstance(value, int) else str(value)


def taggers() -> None:
    """Each tenth of a language's treebanks, in runs of 20 sentences, is held out in turn."""
    row("Language", "Words, about", "Accuracy", "Lowest tenth", "Bare")
    for language in CORPORA:
        lines = np.array(list(read_tagged(DATA / "treebanks" / language)), object)
        tenths, scores = np.arange(len(lines)) // 20 % 10, []
        for tenth in range(10):
            tagger = train_tagger(lines[tenths != tenth], evaluate=False)
            held = lines[tenths == tenth]
            scores.append([tagger.accuracy(held), tagger.accuracy(held, bare=True)])
        (plain, bare), lowest = np.mean(scores, axis=0).tolist(), np.min(scores, axis=0)[0]
        row(language, round(tagger.card.words * 10 // 9, -3), plain, float(lowest), bare)


def german() -> None:
    """Grammars learned on official texts, and models trained on legislation, as `train` does."""
    official = read_corpus(DATA / "text/official-texts/de.jsonl.gz")
    laws = read_corpus(DATA / "text/legislation-de/de.jsonl.gz")
    tagger = train_tagger(read_tagged(DATA / "treebanks/de"))
    row("Features", "Columns", "Compression", "Pruned", "Weighted F1")
    model = train(laws, TrainOptions(features="function-words", sample_words=1_000))
    row("Function words", model.features.width, "", "", model.card.evaluation.weighted_f1)
    for label, options, tags in (
        ("CxG-2", {}, None),
        ("CxG-1", {"method": "frequency"}, None),
        ("CxG-2, tagged", {}, tagger),
        ("CxG-1, tagged", {"method": "frequency"}, tagger),
        ("CxG-2, no content words", {"content_words": False}, None),
        ("CxG-2, pruned", {"prune": True}, None),
    ):
        grammar = learn(official, GrammarOptions(**options), tagger=tags)
        scores = train(laws, TrainOptions(sample_words=1_000), features=grammar).card.evaluation
        ratios = grammar.card.compression.ratio, grammar.card.pruned_compression.ratio
        row(label, grammar.width, *ratios, scores.weighted_f1)


def table() -> None:
    """The six feature sets, at 1,000 words with five folds, and then at 100 words without."""
    for length, folds in ((1_000, 5), (100, None)):
        row("Corpus", "Varieties", "Samples", *SETS)
        for language, name in CORPORA.items():
            reading = CorpusOptions(group="outlet" if name == "french-web" else None)
            corpus = read_corpus(DATA / "text" / name / f"{language}.jsonl.gz", options=reading)
            options = FeatureComparisonOptions(sample_words=length, folds=folds)
            found = compare_feature_sets(corpus, options)
            cells = {candidate.name: _cell(candidate) for candidate in found.candidates}
            row(f"{language} {name}", len(corpus.varieties), found.samples, *map(cells.get, SETS))


def _cell(candidate: Candidate) -> str:
    text = f"{candidate.held_out.weighted_f1:.2f}"
    if folds := candidate.cross_validation:
        text += f" ({folds.weighted_f1.minimum:.2f}–{folds.weighted_f1.maximum:.2f})"
    return text.replace("0.", ".")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("taggers", "german", "table"):
        {"taggers": taggers, "german": german, "table": table}[part]()
