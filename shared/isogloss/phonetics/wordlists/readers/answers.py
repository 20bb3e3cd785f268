"""From the text of cells to forms: their notation, their variants, and the signs of a gap."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, compress, count
from statistics import mean, median

import numpy as np

from isogloss import limits
from isogloss.arrays import Codes, Integers
from isogloss.errors import listed
from isogloss.phonetics.sounds.notations import assumed, in_ipa, notation_of
from isogloss.phonetics.wordlists.names import DASHES, GAPS
from isogloss.phonetics.wordlists.readers.cells import Cells
from isogloss.schemas.phonetics.alignments import Notation
from isogloss.schemas.phonetics.wordlists import Doubt, WordListOptions

_SEPARATORS = {
    "transcriptions": re.compile(r"(?<!_)/|[,;] | ~ |\n"),
    "segmented": re.compile(r" [/~] |\n"),
    "categorical": re.compile(r" / |\n"),
}
_NOTHING = re.compile("(?!)")
_TIGHT = re.compile(r"(?<=[^\s\0_/,;])[,;/](?=[^\s\0/,;])")
"""A mark with no space beside it, which may divide two forms, or be a slip in one."""
_MOST_DOUBTS = 1000


@dataclass(frozen=True)
class Answers:
    forms: list[str]
    entries: Codes
    """Rows of a site, a word and a form."""
    cells: Integers
    """The cell that each entry is from."""
    notation: Notation
    doubts: list[Doubt]


def answers_of(cells: Cells, options: WordListOptions) -> Answers:
    """Split the cells. What is assumed goes to their notes."""
    pattern = _SEPARATORS.get("segmented" if cells.segmented else cells.kind, _NOTHING)
    if options.separator and cells.kind in _SEPARATORS:
        pattern = re.compile(re.escape(options.separator))
    named = np.flatnonzero((cells.site_codes >= 0) & (cells.word_codes >= 0))
    keys = cells.word_codes[named].astype(np.int64) * len(cells.sites) + cells.site_codes[named]
    named = named[np.argsort(keys, kind="stable")]
    texts, doubts = list(map(cells.texts.__getitem__, named.tolist())), list[Doubt]()
    distinct, kinds = _numbered(texts)
    whole = "\0".join(distinct)
    divided = bool(options.separator) or any(mark in whole for mark in "/,;~\n")
    if divided and pattern is _SEPARATORS["transcriptions"] and _TIGHT.search(whole):
        doubts = _settle_tight_marks(cells, named, texts)
        distinct, kinds = _numbered(texts)
    if signs := cells.kind == "categorical" and "+" in distinct:  # so a dash is a minus
        distinct, kinds = _numbered(["−" if text in DASHES else text for text in texts])

    flat, sizes = distinct, np.ones(len(distinct), np.int64)
    if divided:
        undivided = {*GAPS, *options.missing}
        parts = [[text] if text in undivided else pattern.split(text) for text in distinct]
        flat = list(map(str.strip, chain.from_iterable(parts)))
        sizes = np.fromiter(map(len, parts), np.int64, len(parts))
    notation: Notation = "ipa"
    if cells.kind == "transcriptions":
        notation = options.notation or notation_of([f for f in flat if f and f not in GAPS])
        cells.notes += [assumed(notation)] if notation != (options.notation or "ipa") else []
    gaps = _gaps(signs, notation) | {*options.missing}
    answered = ~np.fromiter(map(gaps.__contains__, flat), bool, len(flat))
    sizes = np.bincount(np.arange(len(sizes)).repeat(sizes)[answered], minlength=len(sizes))
    if empty := [k for k in np.flatnonzero(sizes == 0).tolist() if distinct[k]]:
        marks, total = listed([distinct[k] for k in empty]), np.isin(kinds, empty).sum()
        cells.notes.append(f"Cells with only {marks} count as gaps ({total:,} in all).")

    forms, codes = _numbered(list(compress(flat, answered.tolist())))
    counts = sizes[kinds]
    limits.check(int(counts.sum()), limits.WORDLIST_CELLS, "forms", "Use fewer words.")
    # The place in `codes` of each answer: its cell's start there, plus its rank in the cell.
    places = np.repeat(np.cumsum(sizes)[kinds] - np.cumsum(counts), counts)
    places += np.arange(len(places))
    owners = np.repeat(named, counts)
    entries = np.column_stack([cells.site_codes[owners], cells.word_codes[owners], codes[places]])
    return Answers(in_ipa(forms, notation), entries, owners, notation, doubts)


def _numbered(texts: list[str]) -> tuple[list[str], Codes]:
    """The different texts as they first appear, and which of them each text is."""
    numbers = defaultdict[str, int](count().__next__)
    codes = np.fromiter(map(numbers.__getitem__, texts), np.int32, len(texts))
    return list(numbers), codes


def _gaps(signs: bool, notation: Notation) -> set[str]:
    """In X-SAMPA, `?` is a glottal stop and `NA` a syllable."""
    own = {"ipa": GAPS, "asjp": {*GAPS, "XXX"}, "xsampa": GAPS - {"?", "NA"}}[notation]
    return {"", *own, *(() if signs else DASHES)}


def _settle_tight_marks(cells: Cells, named: Integers, texts: list[str]) -> list[Doubt]:
    """Decide what a mark with no space is, by the length of the word's other forms.

    `hus,hys` beside `hus` is two forms, and gets a space. `vri,nt` beside `vrint` is one. A slash
    always divides, and is a doubt where it seems to cut one form in two.
    """
    words, doubts = cells.word_codes[named], list[Doubt]()
    marked = {text for text in set(texts) - GAPS if _TIGHT.search(text)}
    usual: dict[int, float] = {}
    for place in [place for place, text in enumerate(texts) if text in marked]:
        if (word := int(words[place])) not in usual:
            start, end = np.searchsorted(words, [word, word + 1])
            others = [text for text in texts[start:end] if text and text not in marked]
            split = chain.from_iterable(map(_SEPARATORS["transcriptions"].split, others))
            usual[word] = median([len(form.strip()) for form in split] or [0])
        text, parts = texts[place], _TIGHT.split(texts[place])
        pieces = [
            len(p.strip()) for part in parts for p in _SEPARATORS["transcriptions"].split(part)
        ]
        joined = sum(pieces) / (len(pieces) - len(parts) + 1)
        if abs(mean(pieces) - usual[word]) <= abs(joined - usual[word]):
            texts[place] = _TIGHT.sub(" / ", text)
        elif "/" in _TIGHT.findall(text) and len(doubts) < _MOST_DOUBTS:
            site, name = cells.sites[cells.site_codes[named[place]]], cells.words[word]
            message = f"The slash in {text[:40]!r} ({name!r} at {site!r}) may cut one form in two."
            doubts.append(
                Doubt(
                    problem="separator",
                    site=site,
                    word=name,
                    form=text,
                    symbol="/",
                    message=message,
                )
            )
    return doubts
