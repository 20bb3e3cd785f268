"""Invented studies of change, for tests and benchmarks."""

import numpy as np

from isogloss.change.regression.designs import Predictor, Sample
from isogloss.tables import write_table

VOWELS, CONSONANTS = list("aeiouɛɔɪ"), list("ptkbdszfvxmnlr")


def write_study(folder, sites=12, words=20, seed=0):
    """Write forms.tsv and sites.csv. Only the south takes up many standard sounds."""
    rng = np.random.default_rng(seed)
    points = rng.uniform([5, 52], [7, 53.5], (sites, 2)).round(4)
    south = points[:, 1] < np.median(points[:, 1])

    def blurred(sounds, kinds, rate):
        other = np.column_stack([rng.choice(kind, sites) for kind in kinds])
        return np.where(rng.random(other.shape) < rate, other, sounds)

    columns = []
    for _ in range(words):
        kinds = [VOWELS if i % 2 else CONSONANTS for i in range(rng.integers(3, 8))]
        standard = np.array([rng.choice(kind) for kind in kinds])
        older = blurred(standard, kinds, 0.35)
        taken = rng.random(older.shape) < np.where(south, 0.5, 0.05)[:, None]
        newer = blurred(np.where(taken, standard, older), kinds, 0.05)
        columns.append(list(map("".join, [standard, *older, *newer])))
    names = [f"Site{number}" for number in range(sites)]
    rows = ["standard", *(f"{when}_{name}" for when in ("older", "newer") for name in names)]
    header = ["site", *(f"word{number}" for number in range(words))]
    write_table(folder / "forms.tsv", header, zip(rows, *columns, strict=True))
    groups = np.where(south, "south", np.where(points[:, 0] < 6, "northwest", "northeast"))
    facts = zip(names, *points.T, groups, rng.integers(50, 80, sites), strict=True)
    write_table(folder / "sites.csv", ["site", "long", "lat", "group", "age"], facts)
    return folder / "forms.tsv", folder / "sites.csv"


def no_effect(rng, sites=24, words=27, site_sd=0.01, correlation=0.0, spread=1.0):
    """Sites, words and both directions of a change that varies by site and by nothing else.

    Divergence varies `spread` times as much as convergence. A contrast and a geography come too.
    """
    site, word = np.divmod(np.flatnonzero(rng.random(sites * words) < 0.8), words)
    by_site = rng.multivariate_normal([0, 0], [[1, correlation], [correlation, 1]], sites) * site_sd
    by_word = rng.normal(0, 0.008, (words, 1)) + rng.normal(0, 0.012, (words, 2))
    noise = rng.normal(0, 0.036, (len(site), 2))
    values = 0.015 + by_word[word] + (by_site[site] + noise) * [1, spread]
    known, inside = np.ones(sites, bool), (np.arange(sites) < 0.375 * sites).astype(float)
    contrast = Predictor("isA", known, "contrast", {"isA": inside}, ["others", "A"])
    geography = Predictor("geography", known, "geography", points=rng.random((sites, 2)))
    return site, word, values, contrast, geography


TESTS = (
    "Group: convergence",
    "divergence",
    "gap",
    "by ML",
    "Smooth: convergence",
    "divergence",
    "by ML",
)


def p_values(site, word, values, contrast, geography, paper=False):
    """The p of each of `TESTS`, as a study computes it."""
    sample = Sample(site, word, values, paper=paper)
    groups, null = sample.fit([contrast], "REML"), sample.fit([], "ML").evidence
    sums = ({"isA": 1}, {"isA": 1, "isA:divergence": 1}, {"isA:divergence": 1})
    by_ml = [
        sample.compare(null, sample.fit([each], "ML").evidence)[2] for each in (contrast, geography)
    ]
    smooths = sample.fit([geography], "REML").tables().smooths[:2]
    return [
        *(groups.contrast("", own).p for own in sums),
        by_ml[0],
        *(s.p for s in smooths),
        by_ml[1],
    ]
