"""Maps of what sites say: a word's forms or values, a share with its isogloss, and bundles."""

from collections import Counter
from typing import Any

import numpy as np
from scipy import sparse

from isogloss.arrays import Flags
from isogloss.cartography import colours
from isogloss.errors import InputError
from isogloss.explorer import painting
from isogloss.explorer.answers import aligned, answers_of, commonest_first, word_named
from isogloss.explorer.choosing import chosen_forms, matching
from isogloss.explorer.distance_maps import graded_edges, pale_areas, table
from isogloss.explorer.structure import Structure
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.phonetics.atlas.words import Word
from isogloss.schemas.maps import LegendKey, Stroke
from isogloss.schemas.phonetics.exploring import ViewOptions

_COLOURED = painting.NOTHING
"""How many forms get a colour and a symbol of their own."""


def word(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    atlas = structure.atlas
    found = word_named(atlas, options.word) if options.word else None
    if chosen := chosen_forms(structure, found, options):
        return _share(structure, found, *chosen) if found else _frequency(atlas, *chosen)
    if not found:
        raise InputError("no_word", "Give the `word` to map, or a `sound` or a `pattern`.")
    if atlas.kind in ("numeric", "sound"):
        return (_values if atlas.kind == "numeric" else _recordings)(atlas, found)
    return _forms(structure, found)


def cells(atlas: Atlas, word: Word) -> list[list[str]]:
    """What each site has for a word, as it was written."""
    entries, found = atlas.wordlist.entries, [list[str]() for _ in atlas.sites]
    for site, _, form in entries[entries[:, 1] == word.number].tolist():
        found[site].append(atlas.wordlist.forms[form])
    return found


def _texts(atlas: Atlas, word: Word) -> list[str]:
    return [" / ".join(cell) for cell in cells(atlas, word)]


def form_colours(structure: Structure, word: Word) -> list[str]:
    """The colour of each of the word's `forms`.

    A rare transcription takes a pale shade of the common one that it is most like, if they agree
    in half of their columns.
    """
    common = commonest_first(word)[0][:_COLOURED]
    found = [colours.OTHER] * len(word.forms)
    if structure.atlas.kind == "transcriptions" and len(common) < len(found):
        rows = np.array([[own or "" for own in row] for row in aligned(structure, word)])
        used = (rows[:, None] != "") | (rows[common] != "")
        alike = ((rows[:, None] == rows[common]) & used).sum(axis=2) / used.sum(axis=2)
        shades = [colours.paler(colours.fill(k)) for k in range(len(common))]
        found = [shades[own.argmax()] if own.max() >= 0.5 else colours.OTHER for own in alike]
    for rank, form in enumerate(common):
        found[form] = colours.fill(rank)
    return found


def _forms(structure: Structure, word: Word) -> dict[str, Any]:
    atlas, (order, counts) = structure.atlas, commonest_first(word)
    fills, texts = form_colours(structure, word), _texts(atlas, word)
    used = [Counter[int]() for _ in atlas.sites]
    for site, rank in zip(
        word.sites.tolist(), np.argsort(order)[word.answers].tolist(), strict=True
    ):
        used[site][rank] += 1
    keys = [
        LegendKey(
            label=f"{atlas.wordlist.forms[word.forms[k]]} ({n:,})", colour=fills[k], symbol=rank
        )
        for rank, (k, n) in enumerate(zip(order[:_COLOURED], counts, strict=False))
    ]
    painted = [fills[order[own.most_common(1)[0][0]]] if own else colours.NO_VALUE for own in used]
    if colours.OTHER in painted:
        keys.append(LegendKey(label="Other forms", colour=colours.OTHER))
    missing = [not own for own in used]
    caption = "The commonest forms, with their numbers of sites."
    if set(fills) - {colours.OTHER, *(key.colour for key in keys)}:
        caption += " A pale cell has a rarer form that is close to one of them."
    if any(len(own) > 1 for own in used):
        caption += " A site with several has a symbol for each, and the colour of its main one."
    subject = "Forms of" if atlas.kind == "transcriptions" else "Answers to"
    return {
        "title": f"{subject} “{atlas.wordlist.words[word.number]}”",
        "caption": caption,
        "colours": painted,
        "texts": [text or "No answer" for text in texts],
        **painting.lacking(missing, "No answer", keys),
        "symbols": painting.SYMBOLS,
        "marks": [
            sorted(k for k in own if k < _COLOURED) if own else [painting.NOTHING] for own in used
        ],
        **table(atlas, forms=texts),
    }


def _share(structure: Structure, word: Word, chosen: Flags, what: str) -> dict[str, Any]:
    atlas, name = structure.atlas, structure.atlas.wordlist.words[word.number]
    share, texts = (
        painting.means(word.sites, chosen[word.answers], len(atlas.sites)),
        _texts(atlas, word),
    )
    line = painting.isogloss(structure.ground, share, f"Isogloss of {what}")
    fields = painting.by_amount(share, "Share of the site's answers", ".0%", colours.SHARES, (0, 1))
    if np.isin(share[np.isfinite(share)], (0, 1)).all():
        ends = {what: (1, colours.SHARES[-1]), "Other forms": (0, colours.SHARES[0])}
        keys = [
            LegendKey(label=f"{k} ({(share == v).sum():,})", colour=c) for k, (v, c) in ends.items()
        ]
        fields |= {"scale": None, "keys": keys + fields["keys"]}
    caption = f"It is used at {(share > 0).sum():,} of the {np.isfinite(share).sum():,} sites that "
    caption += "have the word."
    if line.lines:
        caption += " The isogloss runs between neighbours where it is over half of the answers at "
        caption += "just one, and breaks at a site with no answer."
    return fields | {
        "title": f"“{name}”: {what}",
        "caption": caption,
        "texts": [text or "No answer" for text in texts],
        "strokes": [line] if line.lines else [],
        **table(atlas, forms=texts, share=share),
    }


def _frequency(atlas: Atlas, chosen: Flags, what: str) -> dict[str, Any]:
    sites, _, forms = atlas.wordlist.entries.T
    share = painting.means(sites, chosen[forms], len(atlas.sites))
    return {
        "title": f"In all words: {what}",
        "caption": "The darker a site, the more of its forms are such. A sharp step at a border "
        "can be a habit of transcribers.",
        **painting.by_amount(share, "Share of the site's forms", ".1%"),
        **table(atlas, share=share),
    }


def _values(atlas: Atlas, word: Word) -> dict[str, Any]:
    values, scale = atlas.values[:, word.number], atlas.summary.options.scale
    label = {"z": "z-score", "lobanov": "z-score within the speaker"}.get(scale or "", "Value")
    form = ",.0f" if np.ptp(painting.extent(values)) > 50 else ".3g"
    return {
        "title": f"Values of “{atlas.wordlist.words[word.number]}”",
        "caption": "The darker a site, the higher its mean.",
        **painting.by_amount(values, label, form),
        **table(atlas, value=values, unscaled=atlas.wordlist.values[:, word.number]),
    }


def _recordings(atlas: Atlas, word: Word) -> dict[str, Any]:
    square = atlas.word_matrix(word.number)
    np.fill_diagonal(square, np.nan)
    means = np.ma.masked_invalid(square).mean(axis=1).filled(np.nan)
    return {
        "title": f"Recordings of “{atlas.wordlist.words[word.number]}”",
        "caption": "The darker a site, the more its recording differs from the others.",
        **painting.by_amount(means, "Mean distance to the others", nothing="No recording"),
        **table(atlas, recordings=_texts(atlas, word), distance=means),
    }


def bundles(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    atlas, pairs = structure.atlas, structure.ground.pairs
    if atlas.kind not in ("transcriptions", "categorical"):
        raise InputError("wrong_kind", f"A matrix of kind {atlas.kind!r} has no isoglosses.")

    def count() -> tuple[Any, Any]:
        answers, (first, second) = answers_of(structure), pairs.T
        forms, size = np.arange(len(answers.words)), (len(answers.words), len(atlas.wordlist.words))
        of_word = sparse.csr_array((np.ones(len(forms), np.float32), (forms, answers.words)), size)
        agree = np.diff((answers.uses[first].multiply(answers.uses[second]) @ of_word).indptr)
        both = atlas.shared_words[first, second]
        return both - agree, both

    differ, both = structure.remember("bundles", count)
    known = (both > 0) & ~atlas.wordlist.sparse[pairs].any(axis=1)
    share = np.where(known, differ / np.maximum(both, 1), np.nan)
    return {
        **pale_areas(structure, options),
        "title": "Bundles of isoglosses",
        "caption": "The wider a line, the more words have no form in common on its two sides. The "
        "weaker half of the lines is left out, and the tints are the areas.",
        "strokes": graded_edges(structure, share, "bundle", ".0%", " of words"),
        **painting.by_pair(atlas.sites, pairs[known], isoglosses=differ[known], words=both[known]),
    }


def overlaid(structure: Structure, asked: str, number: int) -> Stroke:
    """The isogloss of `WORD=PATTERN`."""
    atlas, (name, _, pattern) = structure.atlas, asked.rpartition("=")
    if not name or not pattern:
        raise InputError("invalid_isogloss", "Write an `isogloss` as WORD=PATTERN, as in milk=*k.")
    word = word_named(atlas, name)
    share = painting.means(
        word.sites, matching(atlas, word.forms, pattern)[word.answers], len(atlas.sites)
    )
    line = painting.isogloss(structure.ground, share, f"{name}: {pattern}", number)
    return line if line.lines else line.model_copy(update={"label": f"{line.label} (no line)"})
