"""The tables of words, phrases, spellings and grammar that mark varieties of a language."""

import csv
from functools import cache
from pathlib import Path

from isogloss.schemas.models.classification import Marker

FOLDER = Path(__file__).parents[1] / "bundled" / "lexicons"


def lexicon_rows(name: str) -> list[dict[str, str]]:
    """The rows of a bundled table, by column name, without its comments."""
    lines = (FOLDER / f"{name}.tsv").read_text("utf-8").splitlines()
    rows = (line for line in lines if not line.startswith("#"))
    return list(csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


@cache
def place_names() -> dict[str, str]:
    """The English name of each variety's code."""
    return {row["variety"]: row["name"] for row in lexicon_rows("places")}


def read_lexicon(language: str) -> list[Marker]:
    """A language's entries. Forms are separated by `/`, and `*` stands for one or more letters."""
    names = place_names()
    return [
        Marker(
            entry=row["entry"],
            varieties=row["varieties"].split(),
            places=", ".join(names.get(code, code) for code in row["varieties"].split()),
            strength=int(row["strength"]),
            kind=row["kind"],
            meaning=row["meaning"],
        )
        for row in lexicon_rows(language)
        if row["strength"] != "0"
    ]
