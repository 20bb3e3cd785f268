"""What lies behind a map: a word's forms, the words of a pair of sites, and recordings."""

from itertools import islice, product

import numpy as np

from isogloss.errors import InputError, NotFoundError
from isogloss.explorer.answers import aligned, commonest_first, word_named
from isogloss.explorer.structure import Structure
from isogloss.explorer.word_maps import cells, form_colours
from isogloss.phonetics.alignment.aligning import alignments
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.schemas.phonetics.exploring import (
    PairEvidence,
    RecordingOptions,
    SiteForms,
    WordEvidence,
    WordForm,
    WordForms,
)

_MOST_ALIGNED = 25
"""Of the pairs of variants that two sites have for one word."""


def word_forms(structure: Structure, name: str) -> WordForms:
    atlas, forms = structure.atlas, []
    word = word_named(atlas, name)
    if atlas.kind in ("transcriptions", "categorical"):
        rows = aligned(structure, word) if atlas.kind == "transcriptions" else None
        fills, written = form_colours(structure, word), atlas.wordlist.forms
        forms = [
            WordForm(
                form=written[word.forms[k]],
                sites=count,
                colour=fills[k],
                segments=rows[k] if rows else None,
            )
            for k, count in zip(*commonest_first(word), strict=True)
        ]
    sites = [
        SiteForms(site=s, forms=f) for s, f in zip(atlas.sites, cells(atlas, word), strict=True)
    ]
    return WordForms(word=atlas.wordlist.words[word.number], sites=sites, forms=forms)


def pair_evidence(atlas: Atlas, first: str, second: str) -> PairEvidence:
    a, b, wordlist = atlas.site(first), atlas.site(second), atlas.wordlist
    distances = atlas.pair_distances(a, b)
    order = np.argsort(-distances, stable=True)[: np.isfinite(distances).sum()].tolist()
    given = [(wordlist.form_numbers(a, word), wordlist.form_numbers(b, word)) for word in order]
    pairs, found = [list[tuple[int, ...]]() for _ in given], []
    if atlas.kind == "transcriptions" and given:
        spoken = atlas.priced[0].lengths > 0
        pairs = [
            list(islice(product(*([f for f in own if spoken[f]] for own in both)), _MOST_ALIGNED))
            for both in given
        ]
        firsts, seconds = zip(*(pair for own in pairs for pair in own), strict=True)
        found = alignments(*atlas.priced, firsts, seconds, atlas.summary.options.normalise)
    remaining = iter(found)
    words = [
        WordEvidence(
            word=wordlist.words[word],
            first=[wordlist.forms[form] for form in left],
            second=[wordlist.forms[form] for form in right],
            distance=distances[word],
            alignments=list(islice(remaining, len(own))),
        )
        for word, (left, right), own in zip(order, given, pairs, strict=True)
    ]
    distance = None if np.isnan(atlas.distances[a, b]) else atlas.distances[a, b]
    return PairEvidence(first=atlas.sites[a], second=atlas.sites[b], distance=distance, words=words)


def recording(atlas: Atlas, asked: RecordingOptions) -> bytes:
    if not (sound := atlas.wordlist.sound):
        raise InputError("wrong_kind", f"A matrix of kind {atlas.kind!r} has no recordings.")
    takes = atlas.wordlist.form_numbers(atlas.site(asked.site), atlas.word(asked.word))
    if asked.take > len(takes):
        message = f"{asked.site!r} has {len(takes) or 'no'} recordings of {asked.word!r}."
        raise NotFoundError("no_recording", message)
    return sound.wav(takes[asked.take - 1])
