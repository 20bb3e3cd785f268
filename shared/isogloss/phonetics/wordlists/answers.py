"""From the text of cells to forms: their notation, their variants, and the signs of a gap."""

import re
from dataclasses import dataclass
from itertools import chain
from statistics import mean, median

import numpy as np

from isogloss import limits
from isogloss.arrays import Codes, Integers
from isogloss.errors import listed
from isogloss.phonetics.sounds.notations import assumed, in_ipa, notation_of
from isogloss.phonetics.wordlists.cells import Cells
from isogloss.phonetics.wordlists.names import DASHES, GAPS
from isogloss.schemas.phonetics.alignments import Notation
from isogloss.schemas.phonetics.wordlists import Doubt, WordListOptions

_SEPARATORS = {
    "transcriptions": re.compile(r"(?<!_)/|[,;] | ~ |\n"),
    "segmented": re.compile(r" [/~] |\n"),
    "categorical": re.compile(r" / |\n"),
}
_NOTHING = re.compile("(?!)")
_TIGHT = re.compile(r"(?<=[^\s_/,;])[,;/](?=[^\s/,;])")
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
    named = named[np.lexsort((cells.site_codes[named], cells.word_codes[named]))]
    texts, doubts = list(map(cells.texts.__getitem__, named.tolist())), list[Doubt]()
    distinct = dict.fromkeys(texts)
    if pattern is _SEPARATORS["transcriptions"] and _TIGHT.search("\n".join(distinct)):
        doubts = _settle_tight_marks(cells, named, texts)
        distinct = dict.fromkeys(texts)
    if cells.kind == "categorical" and "+" in distinct:  # so a dash is a minus, and no gap
        texts = ["−" if text in DASHES else text for text in texts]
        distinct = dict.fromkeys(texts)
    numbers = {text: number for number, text in enumerate(distinct)}
    kinds = np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))

    answers = [
        list(map(str.strip, pattern.split(text))) if pattern.search(text) else [text]
        for text in numbers
    ]
    notation: Notation = "ipa"
    if cells.kind == "transcriptions":
        notation = options.notation or notation_of([*{*chain.from_iterable(answers)} - GAPS - {""}])
        cells.notes += [assumed(notation)] if notation != (options.notation or "ipa") else []
    gaps = _gaps(cells.kind == "categorical" and "+" in numbers, notation) | {*options.missing}
    answers = [
        [] if text in gaps else own if gaps.isdisjoint(own) else [f for f in own if f not in gaps]
        for text, own in zip(numbers, answers, strict=True)
    ]
    if marks := [text for text, found in zip(numbers, answers, strict=True) if text and not found]:
        count = np.isin(kinds, [numbers[mark] for mark in marks]).sum()
        cells.notes.append(f"Cells with only {listed(marks)} count as gaps ({count:,} in all).")

    flat = list(chain.from_iterable(answers))
    forms = {form: number for number, form in enumerate(dict.fromkeys(flat))}
    sizes = np.fromiter(map(len, answers), np.int64, len(answers))
    counts = sizes[kinds]
    limits.check(int(counts.sum()), limits.WORDLIST_CELLS, "forms", "Use fewer words.")
    # The place in `flat` of each answer: its cell's start there, plus its rank in the cell.
    starts = np.repeat(np.cumsum(sizes)[kinds] - np.cumsum(counts), counts)
    codes = np.fromiter(map(forms.__getitem__, flat), np.int32, len(flat))
    owners = np.repeat(named, counts)
    entries = (
        cells.site_codes[owners],
        cells.word_codes[owners],
        codes[starts + np.arange(len(starts))],
    )
    return Answers(in_ipa([*forms], notation), np.column_stack(entries), owners, notation, doubts)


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
