"""Readable names for fillers and constructions, in the paper's notation."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from isogloss.grammar.slots.lexicon import KINDS, Lexicon
from isogloss.grammar.slots.usage import IN_A_NAME, MEMBERS, MORE, Usage
from isogloss.grammar.words import TAGS
from isogloss.schemas.text.grammars import Slot, WordClass


class Notation:
    """Names a slot by the words that fill it, and a class by its commonest members.

    A grammar of release 0.1.0 has no `usage`, so its slots take the names of their classes.
    """

    def __init__(
        self, lexicon: Lexicon, spellings: Sequence[str], used: Iterable[int], usage: Usage | None
    ) -> None:
        self._lexicon, self._spellings, self._usage = lexicon, spellings, usage
        self.classes = {
            filler: self._class(filler) for filler in used if 0 < filler < lexicon.firsts[2]
        }

    def slots(self, construction: int, fillers: Sequence[int]) -> list[Slot]:
        return [self._slot(*pair) for pair in self._filled(construction, fillers)]

    def plain(self, construction: int, fillers: Sequence[int]) -> Iterator[str]:
        """Each slot as its words alone."""
        for filler, forms in self._filled(construction, fillers):
            yield self._listed(forms) if self._words(forms) else self._slot(filler, []).filler

    def _filled(self, construction: int, fillers: Sequence[int]) -> list[tuple[int, list[int]]]:
        names = (
            self._usage.slot_names[construction].tolist() if self._usage else [[]] * len(fillers)
        )
        return [pair for pair in zip(fillers, names, strict=True) if pair[0]]

    def _slot(self, filler: int, forms: list[int]) -> Slot:
        if (found := self.classes.get(filler)) is None:
            word = self._spellings[filler - self._lexicon.firsts[2]]
            return Slot(kind="LEX", filler=word, words=[word])
        words = self._words(forms)
        name = self._name(filler, forms) if words else found.name
        return Slot(kind=found.kind, filler=name, words=words, word_class=found.name)

    def _class(self, filler: int) -> WordClass:
        if self._usage and self._usage.members[filler, 0] >= 0:
            members, name = self._usage.members[filler], self._usage.class_names[filler]
        else:
            lexicon = self._lexicon
            domain, syn = divmod(filler - 1, lexicon.class_count)
            in_domain = lexicon.domains == domain - 1
            own = np.flatnonzero((lexicon.classes == syn) & (in_domain | (domain == 0)))
            if domain and not len(own):  # a tag that is none of these words' commonest
                own = np.flatnonzero(in_domain)
            members, name = own[:MEMBERS], own[:IN_A_NAME]
        return WordClass(
            kind=KINDS[filler > self._lexicon.class_count],
            name=self._name(filler, name.tolist()),
            members=self._words(members.tolist()),
        )

    def _words(self, forms: list[int]) -> list[str]:
        return [self._spellings[form] for form in forms if form >= 0]

    def _listed(self, forms: list[int]) -> str:
        return "/".join(self._words(forms) + ["…"] * (MORE in forms))

    def _name(self, filler: int, forms: list[int]) -> str:
        name = "{" + self._listed(forms) + "}"
        if not self._lexicon.tagger:
            return name
        domain, syn = divmod(filler - 1, self._lexicon.class_count)
        return f"{name}[{TAGS[syn]}]" if domain else TAGS[syn]


def written(slots: Iterable[Slot]) -> str:
    """A construction, such as `[SYN:NOUN — LEX:"give" — SYN:PRON]`."""
    parts = (f'LEX:"{s.filler}"' if s.kind == "LEX" else f"{s.kind}:{s.filler}" for s in slots)
    return f"[{' — '.join(parts)}]"
