"""An invented corpus whose varieties have planted relationships.

All share one vocabulary. The varieties of a family lean towards the same words, each variety also
has leanings of its own, and `Isle` has no family and leans furthest.
"""

import csv

import numpy as np

FAMILIES = {"North": 3, "South": 3, "West": 2}
VARIETIES = [f"{family}{n}" for family, size in FAMILIES.items() for n in range(1, size + 1)]
_WORDS = np.array([c + v + d for c in "bdfgklmnprstvz" for v in "aeiou" for d in "klmnrst"])


def rates(own=0.15, shared=0.3, isolated=0.6):
    """Each variety's probability of each word."""
    random = np.random.default_rng(0)
    common = -np.log(random.permutation(len(_WORDS)) + 20)
    families = {family: random.normal(0, shared, len(_WORDS)) for family in FAMILIES}
    leanings = {v: families[v[:-1]] + random.normal(0, own, len(_WORDS)) for v in VARIETIES}
    leanings["Isle"] = random.normal(0, isolated, len(_WORDS))
    odds = {variety: np.exp(common + leaning) for variety, leaning in leanings.items()}
    return {variety: values / values.sum() for variety, values in odds.items()}


def write_corpus(path, documents=60, words=200, seed=0, **strengths):
    """A CSV file. Another `seed` gives other text of the same varieties."""
    random = np.random.default_rng([seed, 1])
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "variety", "language"])
        for variety, p in rates(**strengths).items():
            for drawn in random.choice(_WORDS, (documents, words // 20, 20), p=p):
                text = " ".join(" ".join(sentence).capitalize() + "." for sentence in drawn)
                writer.writerow([text, variety, "en"])
    return path
