"""Finds where rules apply, draws among those sites, and applies the edits."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from isogloss.display import Rows
from isogloss.errors import InputError
from isogloss.frames import as_texts, index_of
from isogloss.rewriting import words
from isogloss.rewriting.english.tagging import tags_by_end
from isogloss.rewriting.profiles import Profile, choose, language_code
from isogloss.rewriting.protection import protected
from isogloss.rewriting.rules import ANY, Rule
from isogloss.schemas.text.rewrites import Edit, Rewrite, RewriteOptions, Span
from isogloss.varieties.prediction.languages import SURE_LEAD, nearest_languages, other_languages

Index = Mapping[str, Sequence[Rule]]

_TEXTS_AT_ONCE = 1_000
_OTHER_LANGUAGE, _SHORT = 1.0, 20
"""How far another language must lead before a text is left alone. Short texts need more."""


class _Site(NamedTuple):
    rule: Rule
    draw: float
    """From 0 to 1, by the seed, the text, the rule and the place alone."""
    edit: Edit


def rewrite(
    texts: Iterable[str], options: RewriteOptions, spans: Sequence[Sequence[Span]] | None = None
) -> Rows[list[Rewrite]]:
    """For each text, a rewrite for each of the chosen varieties that belongs to its language.

    `spans` has each text's labelled stretches, which are moved but never changed.

    >>> options = RewriteOptions(into=["US-AAE"], language="en")
    >>> rewrite(["She doesn't have any idea."], options)[0][0].text
    "She don't have no idea."
    """
    labels, texts = index_of(texts), as_texts(texts)
    chosen, spans = choose(options.into, options.rule), _checked(texts, spans)
    wanted = tuple(dict.fromkeys(profile.language for profile in chosen))
    rewrites: list[list[Rewrite]] = [[] for _ in texts]
    for language, rows in _rows_by_language(texts, wanted, options.language):
        own = [profile for profile in chosen if profile.language == language]
        index = _by_trigger({rule: None for profile in own for rule in profile.rates})
        for at in range(0, len(rows), _TEXTS_AT_ONCE):
            batch = [texts[row] for row in rows[at : at + _TEXTS_AT_ONCE]]
            tags = tags_by_end(batch) if language == "en" else [{}] * len(batch)
            for row, text, tagged in zip(rows[at : at + len(batch)], batch, tags, strict=True):
                sites = _sites(words.read(text, tagged), index, spans[row], options.seed)
                rewrites[row] = [
                    _apply(text, p.code, _drawn(sites, p, options.density), spans[row]) for p in own
                ]
    return Rows(rewrites, labels)


def _checked(
    texts: Sequence[str], spans: Sequence[Sequence[Span]] | None
) -> Sequence[Sequence[Span]]:
    if spans is None:
        return [()] * len(texts)
    if len(spans) != len(texts):
        message = (
            f"The spans need a list for each of the {len(texts):,} texts, and have {len(spans):,}."
        )
        raise InputError("bad_span", message)
    for number, (text, own) in enumerate(zip(texts, spans, strict=True), 1):
        for start, end in own:
            if not 0 <= start < end <= len(text):
                message = (
                    f"Text {number} has {len(text):,} characters, so no span from {start} to {end}."
                )
                raise InputError("bad_span", message)
    return spans


def _rows_by_language(
    texts: Sequence[str], wanted: tuple[str, ...], given: str | None
) -> Iterator[tuple[str, list[int]]]:
    if given:
        if language_code(given) not in wanted:
            known = " and ".join(wanted)
            message = f"`language` is {given[:40]!r}, but the chosen varieties belong to {known}."
            raise InputError("other_language", message)
        yield language_code(given), list(range(len(texts)))
        return
    nearest = nearest_languages(texts, wanted).tolist() if wanted[1:] else [0] * len(texts)
    for place, language in enumerate(wanted):
        rows = [row for row, found in enumerate(nearest) if found == place]
        own = [texts[row] for row in rows]
        sure = np.where([len(text) < _SHORT for text in own], SURE_LEAD * 2, _OTHER_LANGUAGE)
        others = other_languages(own, language, sure=sure)
        yield language, [row for at, row in enumerate(rows) if at not in others]


def _by_trigger(rules: Iterable[Rule]) -> Index:
    index = defaultdict(list)
    for rule in rules:
        for trigger in rule.triggers:
            index[trigger].append(rule)
    return dict(index)


def _sites(read: list[words.Word], index: Index, spans: Sequence[Span], seed: int) -> list[_Site]:
    """Every edit that a rule proposes and nothing forbids."""
    everywhere = index.get(ANY, ())
    changes = [
        (rule, change)
        for word in read
        if everywhere or word.form in index
        for rule in (*index.get(word.form, ()), *everywhere)
        if (rule.capitals or not word.name) and (change := rule.match(word))
    ]
    if not changes:
        return []
    text = read[0].source
    kept, curly = protected(text, spans), "’" in text and "'" not in text
    key = blake2b(f"{seed} {text}".encode(errors="replace")).digest()
    sites = []
    for rule, (start, end, after) in changes:
        before, after = text[start:end], after.replace("'", "’") if curly else after
        if before != after and kept.find(1, start, end) < 0:
            digest = blake2b(f"{rule.name} {start}".encode(), digest_size=6, key=key).digest()
            edit = Edit(rule=rule.name, start=start, end=end, before=before, after=after)
            sites.append(_Site(rule, int.from_bytes(digest) / 2**48, edit))
    return sites


def _drawn(sites: list[_Site], profile: Profile, density: float) -> list[Edit]:
    """Of two edits that overlap, the one that enters at the lower density stays."""
    entering = [(s.draw / profile.rates[s.rule], s.edit) for s in sites if s.rule in profile.rates]
    edits: list[Edit] = []
    for threshold, edit in sorted(entering, key=lambda pair: pair[0]):
        at = bisect_right(edits, edit.start, key=lambda other: other.end)
        if threshold < density and (at == len(edits) or edits[at].start >= edit.end):
            edits.insert(at, edit)
    return edits


def _apply(text: str, variety: str, edits: list[Edit], spans: Sequence[Span]) -> Rewrite:
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.start], edit.after]
        done = edit.end
    shifts = list(accumulate((len(e.after) - len(e.before) for e in edits), initial=0))
    moved = []
    for start, end in spans:
        shift = shifts[bisect_right(edits, start, key=lambda edit: edit.end)]
        moved.append((start + shift, end + shift))
    return Rewrite(variety=variety, text="".join(pieces) + text[done:], edits=edits, spans=moved)
