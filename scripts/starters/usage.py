"""How often the lexicon's forms are used inside and outside the varieties that they mark."""

from typing import NamedTuple

import numpy as np

from isogloss.arrays import Flags, Floats
from isogloss.features import pack
from isogloss.features.matching import Phrases
from scripts.starters.rates import counts
from scripts.starters.recipes import Recipe
from scripts.starters.sources import SOURCES
from scripts.starters.texts import RIVAL, TEST_WORDS, cells, drawn

_OFFICIAL = 0.2
"""A word of official text is this much of a chance to use an everyday form."""
_USUAL_RATE = 7e-5
"""A form's rate at home is taken to be at least this, since most of the text is not casual."""
_USUAL_WORDS = 20_000
"""What is assumed of a rate counts for as much as so many words of text."""
_NEIGHBOURLY = 0.12
"""A neighbour is taken to use a form this often, against its rate at home."""
_STRAY_RATE = 3e-6
"""Travellers and quotations take any form abroad this often."""


def _hits(language: str, recipe: Recipe, forms: list[str]) -> tuple[Floats, Floats]:
    """How many rows of each variety hold each form, and how many words each variety has.

    Only sources that may give weights are counted, less the rows that test samples come from.
    """
    varieties = [*recipe.varieties.split(), RIVAL]
    phrases = Phrases.of({form: place for place, form in enumerate(forms)})
    found, sizes = np.zeros((len(forms), len(varieties))), np.zeros(len(varieties))
    for source in sorted({*recipe.trained_on.split(), *recipe.scored_on.split()} & SOURCES.keys()):
        official = SOURCES[source].register == "official"
        for variety, rows in cells(source, language).items():
            texts = [row.text for row in rows[0 if official else len(drawn(rows, TEST_WORDS)) :]]
            if texts and variety in varieties and (language, variety) != ("en", RIVAL):
                offsets, entries, _, _ = phrases.find(pack(texts))
                owners = np.repeat(np.arange(len(texts)), np.diff(offsets))
                used = np.unique(owners * len(forms) + entries[: offsets[-1]]) % len(forms)
                at, words = varieties.index(variety), sum(text.count(" ") + 1 for text in texts)
                found[:, at] += np.bincount(used, minlength=len(forms))
                sizes[at] += words * (_OFFICIAL if official else 1)
    return found, sizes


class Usage(NamedTuple):
    """Rates a word, with a row for each form."""

    home: Floats
    abroad: Floats
    """Over all other varieties but the one that uses the form most, if there are several."""
    seen: Flags
    """Whether it was seen at home at all."""
    each: Floats
    """In each variety."""


def usage(language: str, recipe: Recipe, forms: list[str], home: Flags) -> Usage:
    """`home` says which varieties (columns) each form marks. Further forms only block others."""
    found, sizes = _hits(language, recipe, forms)
    found, varieties = found[: len(home)], recipe.varieties.split()
    home = np.c_[home, np.zeros(len(home), bool)]
    seen = (found * home).sum(axis=1)
    inside = np.maximum(seen / (home @ sizes + _USUAL_WORDS), _USUAL_RATE)
    groups = np.array([np.isin([*varieties, RIVAL], own.split()) for own in recipe.neighbours])
    expected = (home @ groups.T @ groups) * _NEIGHBOURLY * inside[:, None] * _USUAL_WORDS
    each = (np.maximum(found - 1, 0) + expected) / (sizes + _USUAL_WORDS)
    abroad = ~home & (sizes > 0)
    keenest = np.where(abroad, each, -1)[:, :-1].argmax(axis=1)
    abroad[np.arange(len(home)), keenest] &= abroad.sum(axis=1) < 4
    outside = ((found * abroad).sum(axis=1) - 1) / np.maximum(abroad @ sizes, 1)
    if recipe.counts == "regional-spanish":  # which has only single words, and no accents
        words, names, rates, totals = counts(recipe.counts)
        places, counted = (
            {word: at for at, word in enumerate(words)},
            np.isin([*varieties, RIVAL], names),
        )
        columns = [names.index(variety) for variety in varieties if variety in names]
        for at, form in enumerate(forms[: len(home)]):
            if form in places and not (own := home[at, counted]).all():
                rate = each[at, counted] = np.maximum(rates[places[form]] - 3 / totals, 0)[columns]
                outside[at] = np.median(rate[~own])
                if own.any():
                    there = max(rate[own].mean(), 1e-8)
                    inside[at], seen[at] = max(there, _USUAL_RATE), there > 5 * outside[at]
                    each[at, counted] *= inside[at] / there
    return Usage(inside, np.maximum(outside - _STRAY_RATE, 0), seen > 0, each[:, :-1])
