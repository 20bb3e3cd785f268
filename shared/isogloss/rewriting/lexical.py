"""Swapping words and spellings, by the `swap` column of the starter models' lexicons.

That column names a concept, and may add a gender and flags. The rows of a concept list their forms
in the same order, and a noun is swapped only for one of its own gender. A `kept` word is never
replaced, since it has another sense. A `noun` is replaced only after a determiner, since it can
also be a verb or an adjective. An `invariable` noun has one form for both numbers.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from isogloss.features.lexicon import lexicon_rows
from isogloss.rewriting.rules import Change, Rule, forms, swap
from isogloss.rewriting.words import Word

_DESCRIPTIONS = {
    "spelling": "Words are spelt as in this variety.",
    "vocabulary": "A word gives way to this variety's word for the same thing.",
}
_SINGULAR = forms(
    "o do no ao pelo um num este esse meu teu seu nosso a da na à pela uma numa minha sua nossa "
    "el del al un mi tu su la una le du au ce mon ton son votre notre une the"
)
_PLURAL = forms(
    "os dos nos aos pelos uns meus seus nossos as das nas los unos mis tus sus las les des mes"
)
_ELIDING = forms("le la de ce cet que je ne a an")
"""In French and English these change with the sound that follows."""
_VOWEL = re.compile("[aeiouhéèê]")


class _Entry(NamedTuple):
    forms: list[str]
    varieties: list[str]
    kind: str
    flags: frozenset[str]

    @property
    def gender(self) -> frozenset[str]:
        return self.flags & {"m", "f", "n"}


class _Swap(NamedTuple):
    old: list[str]
    new: str
    after: frozenset[str] | None
    """The words that it must follow, if any."""


def _swaps(language: str, variety: str) -> Iterator[tuple[str, _Swap]]:
    concepts = defaultdict(list)
    for row in lexicon_rows(language):
        if row.get("swap"):
            concept, *flags = row["swap"].split()
            entry = _Entry(
                row["entry"].split("/"), row["varieties"].split(), row["kind"], frozenset(flags)
            )
            concepts[concept].append(entry)
    for entries in concepts.values():
        used = [entry for entry in entries if variety in entry.varieties]
        own = min(used, key=lambda entry: len(entry.varieties), default=None)
        for other in entries:
            if (
                not own
                or variety in other.varieties
                or "kept" in other.flags
                or other.gender != own.gender
            ):
                continue
            kind = "spelling" if "spelling" in (own.kind, other.kind) else "vocabulary"
            yield from ((kind, found) for found in _by_form(other, own))


def _by_form(old: _Entry, new: _Entry) -> Iterator[_Swap]:
    if "invariable" in old.flags:  # its determiner tells its number
        for form, after in zip(new.forms, (_SINGULAR, _PLURAL), strict=False):
            yield _Swap(old.forms[0].split(), form, after)
        return
    replacements = new.forms * 2 if "invariable" in new.flags else new.forms
    for form, replacement in zip(old.forms, replacements, strict=False):
        yield _Swap(form.split(), replacement, _SINGULAR | _PLURAL if "noun" in old.flags else None)


def _match(swaps: dict[str, list[_Swap]], language: str, word: Word) -> Change | None:
    for old, new, after in swaps[word.form]:
        found = [word, *word.after(len(old) - 1)]
        if [each.form for each in found] != old or (after and word.prev.form not in after):
            continue
        in_name = (
            found[-1].next.name or word.prev.name or word.text.isupper() or word.tag == "PROPN"
        )
        elides = language in ("fr", "en") and word.prev.form in _ELIDING
        if (word.capital and in_name) or (
            elides and bool(_VOWEL.match(new)) != bool(_VOWEL.match(word.form))
        ):
            return None
        return swap(word, new, found[-1])
    return None


def lexical_rules(language: str, variety: str) -> list[Rule]:
    """The rules `spelling` and `vocabulary`, as far as the lexicon has swaps for them."""
    kinds: dict[str, dict[str, list[_Swap]]] = defaultdict(lambda: defaultdict(list))
    for kind, found in _swaps(language, variety):
        kinds[kind][found.old[0]].append(found)
    rules = []
    for kind, swaps in kinds.items():
        shown = next(s for own in swaps.values() for s in own if not s.after)
        example, match = (" ".join(shown.old), shown.new), partial(_match, dict(swaps), language)
        rules.append(
            Rule(
                kind,
                _DESCRIPTIONS[kind],
                example,
                frozenset(swaps),
                match,
                capitals=language == "de",
            )
        )
    return rules
