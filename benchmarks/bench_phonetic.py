"""Phonetic distance: matrices beside their peers, whole commands, and dialect areas."""

import csv
import tempfile
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits
from weighted_levenshtein import lev

from benchmarks.harness import DATA, ISOGLOSS, report, run, seconds
from isogloss.clustering import cut, dendrogram
from isogloss.phonetics import UNIT, align_all, cost_matrix, learn_costs, measure, read_wordlist
from isogloss.phonetics.alignment.pairwise import FormComparer
from isogloss.phonetics.atlas.words import words_of
from isogloss.phonetics.warm_up import warm_up

FOLDER = DATA / "phonetic"
ATLASES = {
    "GTRP": ("gtrp-613/Dutch613.txt", "gtrp-613/Dutch613.kml"),
    "RND": ("rnd/Nederlands-ipa.txt", "rnd/Nederlands.kml"),
    "Pennsylvania": ("pennsylvania/PA-fon.txt", "pennsylvania/PA.kml"),
}


def spelt(forms, first):
    """Each form with one character for each segment, as the peers need."""
    return ["".join(chr(first + code) for code in forms[k].tolist()) for k in range(len(forms))]


def rapidfuzz_tables(words, scorer):
    for forms, *_ in words:
        cdist(forms, forms, scorer=scorer, workers=1)


def rapidfuzz_matrix(words, sites):
    totals = np.zeros((sites, sites), dtype=np.float32)
    for forms, present, answers in words:
        table = cdist(forms, forms, scorer=Levenshtein.normalized_distance, workers=1)
        rows = np.full(sites, len(forms))
        rows[present] = answers
        totals += np.pad(table, (0, 1))[rows].take(rows, axis=1)
    return totals


def beside_peers(wordlist, table):
    """Ours is all of `measure`, on forms that are already segmented, as the peers' are."""
    forms, sites = wordlist.segment(), len(wordlist.sites)
    pairs = measure(wordlist).summary.comparisons
    ours = seconds(partial(measure, wordlist, table=table), 5)
    report("GTRP, weighted matrix", pairs / ours / 1e6, "M word pairs/s")

    texts, words = spelt(forms, 0), words_of(wordlist, forms)
    costs = np.pad(cost_matrix(forms.segments, table=table).values / UNIT, (0, 128))[:128, :128]
    gaps, costs = costs[0].copy(), costs.copy()
    sample = [
        pair
        for word in words[::8]
        for pair in combinations([texts[form] for form in word.forms[word.answers[::8]]], 2)
    ]
    rate = len(sample) / seconds(lambda: [lev(a, b, gaps, gaps, costs) for a, b in sample])
    report("weighted-levenshtein, on a sample of its pairs", rate / 1e6, "M word pairs/s")
    report("Weighted matrix against weighted-levenshtein", pairs / ours / rate, "×", at_least=200)

    distinct = [([texts[form] for form in w.forms], w.sites, w.answers) for w in words]
    theirs = seconds(partial(rapidfuzz_matrix, distinct, sites))
    report("Weighted matrix against RapidFuzz's unit one", theirs / ours, "×", at_least=2)

    comparer = FormComparer(forms, cost_matrix(forms.segments, table=table), "alignment")
    tables = seconds(lambda: [len(comparer.distances(word.forms)) for word in words], 5)
    theirs = seconds(partial(rapidfuzz_tables, distinct, Levenshtein.normalized_distance), 5)
    report("The same, for each word's different forms alone", theirs / tables, "×", at_least=1)
    theirs = seconds(partial(rapidfuzz_tables, distinct, Levenshtein.distance), 5)
    report("The same, if RapidFuzz does not normalise", theirs / tables, "×")

    batch = [(wordlist.forms[k], wordlist.forms[k + 1]) for k in range(10_000)]
    report("Alignments with their columns", len(batch) / seconds(partial(align_all, batch)), "/s")


def commands(scratch):
    env = {"ISOGLOSS_HOME": str(scratch / "home")}
    report("`align`", min(run(ISOGLOSS, "align", "ta", "da", env=env)[0] for _ in range(2)), "s")
    for name, (words, places) in ATLASES.items():
        targets = (3, 15, 10, 1) if name == "GTRP" else (None,) * 4
        distances = [ISOGLOSS, "distances", FOLDER / words, "--coordinates", FOLDER / places]
        distances += ["--name", name, "--output", scratch / "matrix.csv", "--json"]
        for label, command, target in [
            ("`distances`", distances, targets[0]),
            ("`distances --l04`", [*distances, "--l04"], None),
            ("`costs learn`", [ISOGLOSS, "costs", "learn", FOLDER / words, "--json"], targets[1]),
        ]:
            time, memory = min(run(*command, env=env) for _ in range(2))
            report(f"{name}, {label}", time, "s", at_most=target)
            report(f"{name}, {label}, memory", memory, "GiB", at_most=targets[3])
        page = scratch / "report.html"
        time, _ = run(ISOGLOSS, "report", f"distance-matrices/{name}", "-o", page, env=env)
        report(f"{name}, `report`", time, "s", at_most=targets[2])
        report(f"{name}, `report`, size", page.stat().st_size / 1e6, "MB", at_most=targets[2])


def partition(wordlist, table):
    """The adjusted Rand index with the four areas of Bartelds & Wieling (2022)."""
    with (FOLDER / "gtrp-613/gold_numeric_106.csv").open(encoding="utf-8-sig") as file:
        gold = {site: area for site, area in csv.reader(file) if site in wordlist.sites}
    places = [wordlist.sites.index(site) for site in gold]
    for name, costs in (("unit", None), ("PMI", table)):
        square = measure(wordlist, table=costs).distances
        for linkage in ("ward", "weighted", "average", "complete"):
            groups = cut(dendrogram(list(gold), square[np.ix_(places, places)], linkage), 4)
            score = adjusted_rand_score(list(gold.values()), groups)
            report(f"GTRP's {len(gold)} labelled sites, {name} costs, {linkage}", score, "ARI")


def main():
    warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        commands(Path(scratch))
        wordlist = read_wordlist(FOLDER / ATLASES["GTRP"][0])
        table = learn_costs(wordlist)
        with threadpool_limits(1):
            beside_peers(wordlist, table)
        partition(wordlist, table)
