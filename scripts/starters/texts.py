"""Draws training text and test samples from the sources. A cell is one variety of one source."""

import csv
import gzip
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import orjson

from isogloss.corpus import Corpus, read_corpus
from scripts.starters.sources import SOURCES

DATA = Path(__file__).parents[3] / "shared" / "data"
TEST_WORDS = 20_000
FEWEST_WORDS = 3_000
LENGTHS = {"short": 150, "100": 60, "400": 10}
"""How many test samples of each length a cell gives."""
RIVAL = "rival"
"""Modern Standard Arabic or West African Pidgin, which is learned but is never an answer."""

_TWEETS = {
    ("afrisenti", "ar"): {"arq": "DZ", "ary": "MA"},
    ("arsarcasm-v2", "ar"): {"egypt": "EG", "msa": RIVAL},
    # Ghana's tweets have much Pidgin in them, which would otherwise be known as Ghana's alone.
    ("afrisenti", "en"): {"pcm": RIVAL},
}
_ARABIC = re.compile("[\u0621-\u064a]")
_STOP = re.compile(r"(?<=[a-zà-ÿ]{3}[.!?]) (?=[A-ZÀ-Ý¿“«])")
"""Cuts the DSL excerpts into sentences, since their length would give their country away."""


class Row(NamedTuple):
    text: str
    group: str


class Sample(NamedTuple):
    text: str
    variety: str
    source: str
    length: str


def family(source: str) -> str:
    """Sources that share text are left out together."""
    return "dslcc" if source == "dsl-tl" else source


def _records(source: str, language: str) -> Iterator[dict[str, Any]]:
    if (source, language) not in _TWEETS:
        with gzip.open(DATA / "text" / source / f"{language}.jsonl.gz") as lines:
            yield from map(orjson.loads, lines)
        return
    with (DATA / "audit" / source / "train.csv").open(encoding="utf-8", newline="") as file:
        for place, row in enumerate(csv.DictReader(file)):
            if language != "ar" or 2 * len(_ARABIC.findall(row["text"])) > len(row["text"]):
                variety, split = (
                    _TWEETS[source, language].get(row["variety"]),
                    "train" if place % 7 else "dev",
                )
                yield {"text": row["text"], "variety": variety, "split": split, "doc_id": place}


@cache
def cells(source: str, language: str, split: str = "train") -> dict[str, list[Row]]:
    """A source's rows of each variety, shuffled."""
    found, column = defaultdict(list), SOURCES[source].group if source in SOURCES else "doc_id"
    for record in _records(source, language):
        if record["variety"] and record["split"] == split:
            found[record["variety"]].append(Row(record["text"], f"{source} {record[column]}"))
    for rows in found.values():
        random.Random(0).shuffle(rows)
    return dict(found)


def drawn(rows: list[Row], words: int) -> list[Row]:
    """About so many words, with at most 1,000 from a row, or its equal share if that is more."""
    most, chance, chosen = max(1_000, words // len(rows)), random.Random(0), []
    for row in rows:
        own = row.text.split()
        start = chance.randrange(max(len(own) - most, 0) + 1)
        chosen.append(row._replace(text=" ".join(own[start : start + most])))
        if (words := words - min(len(own), most)) <= 0:
            break
    return chosen


def corpus_of(
    sources: list[str], language: str, varieties: list[str], words: int, split: str = "train"
) -> Corpus:
    """Up to so many words of each cell."""
    records = [
        {"text": text, "variety": variety, "language": language}
        | {"register": SOURCES[source].register, "group": row.group}
        for source in sources
        for variety, rows in cells(source, language, split).items()
        if variety in varieties
        for row in drawn(rows, words)
        for text in (_STOP.split(row.text) if family(source) == "dslcc" else [row.text])
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        path.write_bytes(b"\n".join(map(orjson.dumps, records)))
        return read_corpus(path)


def test_samples(source: str, language: str, varieties: list[str]) -> Iterator[Sample]:
    """Short pieces of eight words or more, and runs of words from the joined pieces."""
    for variety, rows in cells(source, language).items():
        texts = [row.text.split() for row in drawn(rows, TEST_WORDS)]
        words = [word for text in texts for word in text]
        if variety not in varieties or len(words) < FEWEST_WORDS:
            continue
        for length, count in LENGTHS.items():
            if length == "short":
                pieces = [p for text in texts for p in _cut(text, 30 if len(text) > 60 else 60)]
                pieces = [piece for piece in pieces if len(piece) >= 8]
            else:
                pieces = _cut(words, int(length))[:-1]
            for piece in random.Random(0).sample(pieces, min(count, len(pieces))):
                yield Sample(" ".join(piece), variety, source, length)


def _cut(words: list[str], size: int) -> list[list[str]]:
    return [words[start : start + size] for start in range(0, len(words), size)]
