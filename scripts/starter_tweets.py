"""Dialect tweets, which give the Arabic starter everyday text from outside the Levant.

A model learns whatever sets a collection apart, and then gives its label to any text like it. So
the tweets are cut down to their letters, as Shami's posts were, no country gets many, and the
Levantine tweets that were collected with the Egyptian ones are learned too.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from isogloss.varieties import Model

TWEETS = ("afrisenti", "arsarcasm-v2")
NOTE = (
    "ArSarcasm's Levantine tweets name no country. They are model-labelled as JO, LB or PS, by a "
    "model of Shami, and are used for training alone."
)

_COUNTRIES = {"arq": "DZ", "ary": "MA", "egypt": "EG"}
_MOST_TWEETS = 1_500
_MARK = re.compile("[\u0640\u064b-\u0652]")
_WORD = re.compile("[\u0621-\u063a\u0641-\u064a]+")


def read_tweets(folder: Path, levantine: Callable[[], Model]) -> Iterator[dict[str, Any]]:
    """Rows for `read_corpus`, of which every fifth is dev. `levantine` trains the labeller."""
    dialects = defaultdict(list)
    with (folder / "train.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            words = _WORD.findall(_MARK.sub("", row["text"]))
            if len(words) >= 3 and 2 * len(text := " ".join(words)) > len(row["text"]):
                dialects[row["variety"]].append(text)
    for dialect, country in _COUNTRIES.items():
        for place, text in enumerate(dialects[dialect][:_MOST_TWEETS]):
            yield {"text": text, "variety": country, "split": "train" if place % 5 else "dev"}
    if texts := [text for place, text in enumerate(dialects["levant"]) if place % 5]:
        verdicts = levantine().judge(texts)
        for text, best in zip(texts, verdicts.best, strict=True):
            yield {"text": text, "variety": verdicts.labels[best], "split": "train"}
