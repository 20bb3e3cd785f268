"""100 rounds of unmasking beside a new LinearSVC for every round, on one thread each.

Both start from the same matrices, at the cost that training chooses. LinearSVC has its default
solver and tolerance.
"""

import time
from itertools import islice

from benchmarks.harness import DATA, FULL, report
from isogloss.corpus import read_corpus, samples
from isogloss.schemas.models.classification import TrainOptions
from isogloss.unmasking.rounds import Labelled, Unmasker
from isogloss.unmasking.warm_up import warm_up
from isogloss.varieties import Design
from tests.support.naive_unmasking import naive_rounds

ROUNDS = 100
CASES = [("activ-es/es", "constructions", 1000), ("activ-es/es", "unigrams", 100)]
if FULL:
    CASES += [
        ("legislation-de/de", "unigrams", 650),
        ("activ-es/es", "constructions", 100),
        ("official-texts/en", "unigrams", 700),
        ("official-texts/en", "unigrams", 100),
        ("activ-es/es", "function-words", 1000),
        ("activ-es/es", "function-words", 100),
        ("dslcc/pt", "unigrams", 100),
        ("dslcc/pt", "ngrams", 100),
    ]


def main():
    warm_up()
    for case in CASES:
        measure(*case)


def measure(file, features, words):
    corpus = read_corpus(DATA / "text" / f"{file}.jsonl.gz")
    design = Design.of(corpus, TrainOptions(features=features, sample_words=words)).tuned()
    cost = 10.0 if features == "ngrams" else design.options.cost
    parts = samples(corpus, design.split.fitted, words, remainder=True), design.test_samples()
    train, test = (Labelled(design.matrix(part), part.truth) for part in parts)

    start = time.process_time()
    unmasker = Unmasker(train, test, cost)
    ours = [unmasker.step() for _ in range(ROUNDS) if unmasker.features]
    middle = time.process_time()
    theirs = list(islice(naive_rounds(train, test, cost), ROUNDS))
    ratio = (time.process_time() - middle) / (middle - start)

    count, varieties = train.truth.shape
    name = f"{file}, {features}, {count:,} samples, {varieties} varieties"
    if [set(step.removed) for step in ours] != [removed for _, removed in theirs]:
        name += ", checked against a tolerance of 1e-8"  # The default can leave a close call wrong.
        theirs = list(islice(naive_rounds(train, test, cost, tol=1e-8, max_iter=100_000), ROUNDS))
    pairs = list(zip(ours, theirs, strict=False))
    same = sum(set(step.removed) == removed for step, (_, removed) in pairs)
    gap = max(abs(step.score.weighted_f1 - f1) for step, (f1, _) in pairs)
    report(f"{name}: {len(ours)} rounds", middle - start, "s")
    report("… against naive refits", ratio, "×", at_least=4 if count >= 13_000 else 10)
    report("… rounds that remove the same features", 100 * same / len(pairs), "%", at_least=100)
    report("… largest difference in F1", gap, at_most=0.001)
