"""What one output has in common with one correct answer."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from isogloss.arrays import Floats

CHRF_ORDERS = 6

_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


def normalised(text: str) -> str:
    """In lower case, with no punctuation and single spaces.

    >>> normalised("  Well, it's 5 o’clock!")
    'well its 5 oclock'
    """
    return " ".join("".join(c for c in text.lower() if unicodedata.category(c)[0] != "P").split())


def answer_words(text: str) -> list[str]:
    """As SQuAD compares answers: normalised, and without English articles."""
    return _ARTICLES.sub(" ", normalised(text)).split()


def errors(output: Sequence[str], truth: Sequence[str]) -> list[float]:
    """The fewest insertions, deletions and substitutions, and the length of the truth."""
    from rapidfuzz.distance import Levenshtein

    return [Levenshtein.distance(truth, output), len(truth)]


def character_ngrams(outputs: Sequence[str], truths: Sequence[str]) -> Floats:
    """For each row and order: the output's n-grams, the truth's, and those shared.

    Spaces are dropped. An n-gram of a row is numbered from the number of its first n - 1 letters.
    """
    rows, texts = len(outputs), ["".join(text.split()) for text in (*outputs, *truths)]
    lengths = np.array(list(map(len, texts)))
    letters = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
    text, ends = np.repeat(np.arange(2 * rows), lengths), lengths.cumsum()
    starts, grams, counts = np.arange(len(letters)), text % rows, []
    for n in range(CHRF_ORDERS):
        whole = starts + n < ends[text]
        starts, text = starts[whole], text[whole]
        kinds, grams = np.unique(grams[whole] << 21 | letters[starts + n], return_inverse=True)
        sides = [
            np.bincount(grams[side], minlength=len(kinds)) for side in (text < rows, text >= rows)
        ]
        row = np.empty(len(kinds), np.intp)
        row[grams] = text % rows
        own, true = np.maximum(lengths - n, 0).reshape(2, rows)
        counts += [own * (true > 0), true, np.bincount(row, np.minimum(*sides), rows)]
    return np.stack(counts, axis=1, dtype=np.float64)


def spans(tags: Sequence[str]) -> set[tuple[int, int, str]]:
    """The spans of BIO, BIOES or BILOU tags. As in conlleval, an `I` may open a span.

    >>> sorted(spans(["B-PER", "I-PER", "O", "I-LOC", "B-LOC"]))
    [(0, 2, 'PER'), (3, 4, 'LOC'), (4, 5, 'LOC')]
    """
    found, start, kind = set(), 0, None
    for at, tag in enumerate([*tags, "O"]):
        if kind is not None and (tag[0] in "OBSU" or tag[2:] != kind or tags[at - 1][0] in "ELSU"):
            found.add((start, at, kind))
            kind = None
        if kind is None and tag != "O":
            start, kind = at, tag[2:]
    return found


def shared_spans(output: Sequence[str], truth: Sequence[str]) -> list[float]:
    """Twice the spans that agree in extent and type, and the spans of both sides."""
    own, true = spans(output), spans(truth)
    return [2 * len(own & true), len(own) + len(true)]


def token_f1(output: list[str], truth: list[str]) -> float:
    if not output or not truth:
        return float(output == truth)
    return 2 * (Counter(output) & Counter(truth)).total() / (len(output) + len(truth))
