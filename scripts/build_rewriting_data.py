"""Builds the ratings and the tagger in `shared/isogloss/bundled/rewriting`.

python scripts/build_rewriting_data.py ../shared/data
"""

import csv
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from isogloss.grammar import read_tagged, train_tagger
from isogloss.rewriting.rules import FOLDER
from isogloss.tables import write_table

# By eWAVE's abbreviations. Its pidgins and creoles are languages of their own, and are left out.
VARIETIES = {
    "UAAVE": "US-AAE",
    "AppE": "US-APP",
    "ChcE": "US-CHICANO",
    "CollAmE": "US-COLLOQUIAL",
    "NfldE": "CA-NL",
    "BahE": "BS",
    "JamE": "JM",
    "IrE": "IE",
    "ScE": "GB-SCT",
    "WelE": "GB-WLS",
    "North": "GB-NORTH",
    "IndE": "IN",
    "PakE": "PK",
    "SLkE": "LK",
    "CollSgE": "SG",
    "MalE": "MY",
    "HKE": "HK",
    "PhilE": "PH",
    "NigE": "NG",
    "GhE": "GH",
    "KenE": "KE",
    "UgE": "UG",
    "BlSAfE": "ZA-BLACK",
    "AusVE": "AU",
}
WEIGHT_STEP = 512
"""Weights are divided by this and rounded, so that they compress."""


def records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def build_ratings(ewave: Path) -> None:
    languages = {row["abbr"]: row for row in records(ewave / "languages.csv")}
    values, rows = records(ewave / "values.csv"), []
    for abbreviation, code in VARIETIES.items():
        language = languages[abbreviation]
        own = [row for row in values if row["Language_ID"] == language["ID"]]
        rated = [" ".join(row["Parameter_ID"] for row in own if row["Value"] == r) for r in "AB"]
        rows.append([code, language["Name"], *rated])
    write_table(FOLDER / "ewave.tsv", ["code", "name", "A", "B"], rows)


def build_tagger(treebank: Path) -> None:
    tagger = train_tagger(read_tagged(treebank / "ewt-train.conllu.gz"), evaluate=False)
    steps = np.rint(tagger.weights / WEIGHT_STEP)
    tagger.weights[:] = steps
    held_out = list(read_tagged(treebank / "ewt-dev.conllu.gz"))
    scores = {
        "accuracy": tagger.accuracy(held_out),
        "bare_accuracy": tagger.accuracy(held_out, bare=True),
    }
    replace(tagger, card=tagger.card.model_copy(update=scores)).save(FOLDER)
    with np.load(FOLDER / "tagger.npz") as stored:
        arrays = dict(stored)
    np.savez_compressed(FOLDER / "tagger.npz", **arrays)
    print(scores)


if __name__ == "__main__":
    build_ratings(Path(sys.argv[1], "lexical", "ewave"))
    build_tagger(Path(sys.argv[1], "treebanks", "en"))
