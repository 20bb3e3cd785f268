"""Turns counts of words into evidence for the varieties that use them most.

Only evidence for a variety is kept. That a word is rare in one says more of its sources than of it.
"""

import csv
import gzip
import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats, Singles
from isogloss.features import pack
from isogloss.features.matching import Vocabulary
from isogloss.varieties.prediction.stacking import Scorer
from scripts.starters.recipes import Recipe
from scripts.starters.sources import SOURCES
from scripts.starters.texts import DATA, RIVAL, cells, drawn

SMOOTHING = 2e-7
"""Added to both rates of a ratio."""
_PSEUDO_COUNT = 10
_THRESHOLD, _OWN_THRESHOLD = 0.7, 1.3
"""Only what a log ratio has above this counts, since small differences are of topic and source."""
_COMMON, COUNTED_WORDS = 5_000, 200_000
_LARGE = 50_000_000
_OFFENSIVE = re.compile(
    r"n[iy]+g+|n[iy]+[ck]+a|n[iy]+q|b+i+t+c+h|biotch|^hoe|^thot|f+u+[ck]+|^fck|^mf|sh[iy]+t|pus+y|"
    r"^dick|^ass+(es)?$|^azz|fag|dyke|slut|whore|damn|ratchet|ghetto"
)
"""Slurs and swearing must not pass for a sign of African American English."""

Keys = NDArray[np.uint32]


@cache
def counts(source: str) -> tuple[list[str], list[str], Floats, Floats]:
    """The words, the varieties, each word's rate in each, and the size of each in tokens."""
    folder = DATA / "lexical" / source
    with gzip.open(folder / "words.tsv.gz", "rt", encoding="utf-8") as file:
        (_, *names), *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    words, table = [row[0] for row in rows], np.array([row[1:] for row in rows], np.float64)
    if source == "twitteraae":
        table = table[:, [names.index("aae"), names.index("white")]]
        return words, ["US-AAE", "US"], table / table.sum(axis=0), table.sum(axis=0)
    totals = dict(map(str.split, (folder / "totals.tsv").read_text("utf-8").splitlines()))
    names, table = [*names, "AR"], np.c_[table, table[:, names.index("UY")]]  # AR has no counts
    sizes = np.array([totals["UY" if name == "AR" else name] for name in names], np.float64)
    return words, names, table / sizes, sizes


@cache
def _outside_evidence(source: str, varieties: str) -> tuple[Keys, Floats]:
    """For words of a large count, the log of their rate in each variety over their usual rate."""
    words, names, rates, sizes = counts(source)
    if source == "twitteraae":
        usual = np.where([bool(_OFFENSIVE.search(word)) for word in words], 1, rates[:, 1])
    else:
        usual = rates[:, (sizes >= _LARGE) & ~np.isin(names, ["US", "AR"])].mean(axis=1)
    extra = SMOOTHING + _PSEUDO_COUNT / sizes
    ratios = np.c_[np.log((rates + extra) / (usual[:, None] + extra)), np.zeros(len(words))]
    ratios = ratios[:, [names.index(v) if v in names else -1 for v in varieties.split()]]
    offsets, keys = Vocabulary.keys_of(pack(words))
    single = np.diff(offsets) == 1
    return keys[offsets[:-1][single]], ratios[single] - _THRESHOLD


@cache
def _cell_counts(source: str, language: str, variety: str) -> tuple[Keys, Floats]:
    """Each word's sum, over sites or authors, of the root of its count."""
    rows = drawn(cells(source, language)[variety], COUNTED_WORDS)
    offsets, keys = Vocabulary.keys_of(pack([row.text for row in rows]))
    groups = np.unique([row.group for row in rows], return_inverse=True)[1]
    pairs, repeats = np.unique(np.repeat(groups, np.diff(offsets)) << 32 | keys, return_counts=True)
    keys, which = np.unique(pairs.astype(np.uint32), return_inverse=True)
    return keys, np.bincount(which, np.sqrt(repeats))


def _own_evidence(
    language: str, varieties: list[str], sources: list[str]
) -> tuple[Keys, Floats, Floats]:
    """For words of the sources, the log of their count over what the other varieties would have,
    in the same register or in any, whichever is more. Then each word's count in everyday text."""
    names, registers = [*varieties, RIVAL], sorted({SOURCES[s].register for s in sources})
    found = [
        (
            registers.index(SOURCES[source].register),
            names.index(v),
            *_cell_counts(source, language, v),
        )
        for source in sources
        for v in cells(source, language)
        if v in names
    ]
    keys = np.unique(np.concatenate([own for _, _, own, _ in found]))
    seen = np.zeros((len(registers), len(names), len(keys)), np.float32)
    for register, variety, own, values in found:
        seen[register, variety, keys.searchsorted(own)] += values
    sizes = seen.sum(axis=2, keepdims=True)
    others, rest = (own.sum(axis=1, keepdims=True) - own for own in (seen, sizes))
    rates = np.maximum(others / np.maximum(rest, 1), others.sum(axis=0) / rest.sum(axis=0))
    ratios = np.log((seen.sum(axis=0) + 1) / ((rates * sizes).sum(axis=0) + 1))
    everyday = [name != "official" or len(registers) == 1 for name in registers]
    return keys, ratios[:-1].T - _OWN_THRESHOLD, seen[everyday].sum(axis=(0, 1))


def rate_scorer(language: str, recipe: Recipe, sources: list[str], kinship: Singles) -> Scorer:
    """Each word's evidence, less what a word of the sources' everyday text has on average."""
    seen, ratios, usual = _own_evidence(language, recipe.varieties.split(), sources)
    parts = [
        (seen, ratios),
        *([_outside_evidence(recipe.counts, recipe.varieties)] if recipe.counts else []),
    ]
    telling = [own[ratios.max(axis=1) >= 0.375] for own, ratios in parts]
    keys = np.unique(np.concatenate([seen[usual.argsort(kind="stable")[-_COMMON:]], *telling]))
    table = np.zeros((len(keys), len(parts), ratios.shape[1]), np.float32)
    for term, (own, ratios) in enumerate(parts):
        kept = np.isin(own, keys)
        table[keys.searchsorted(own[kept]), term] = np.rint(np.maximum(ratios[kept], 0) * 4) / 4
    textless = ~table[:, 0].any(axis=0)
    table[:, 0, textless] = table[:, 0] @ kinship[:, textless]
    kept = np.isin(seen, keys)
    table -= np.average(table[keys.searchsorted(seen[kept])], axis=0, weights=usual[kept])
    return Scorer(Vocabulary.of(keys), table)
