"""An invented corpus: made-up varieties of English that differ in a few words."""

import csv
import random

_COMMON = (
    "the of and to in that it is was for on with as they be at one have this from or had by but "
    "what some we can out other were all there when up use your how said an each she which do "
    "their time if will way about many then them write would like so these her long make thing"
)
MARKERS = {
    "Hill": "lorry petrol whilst colour",
    "Lake": "truck gasoline gotten color",
    "Moor": "bakkie robot lekker braai",
}


def text(variety, words=60, seed=0):
    """A text in which about one word in six gives the variety away."""
    rng = random.Random(f"{variety} {seed}")
    common, markers = _COMMON.split(), MARKERS[variety].split()
    drawn = [rng.choice(markers if rng.random() < 0.16 else common) for _ in range(words)]
    return " ".join(" ".join(drawn[i : i + 12]).capitalize() + "." for i in range(0, words, 12))


def write_corpus(path, documents=60, words=120):
    """A CSV file with that many documents of each variety."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "variety", "language"])
        for seed in range(1, documents + 1):
            writer.writerows([text(variety, words, seed), variety, "en"] for variety in MARKERS)
    return path
