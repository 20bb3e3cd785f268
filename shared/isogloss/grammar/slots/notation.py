"""Readable names for fillers and constructions, in the paper's notation."""

from collections.abc import Iterable, Sequence

import numpy as np

from isogloss.grammar.slots.lexicon import KINDS, Lexicon
from isogloss.grammar.words import TAGS
from isogloss.schemas.text.grammars import Slot, WordClass

_MEMBERS, _IN_A_NAME = 20, 3


class Notation:
    """Names the fillers of a lexicon. A class with no name is called by its commonest members."""

    def __init__(self, lexicon: Lexicon, spellings: Sequence[str], used: Iterable[int]) -> None:
        self._lexicon, self._spellings = lexicon, spellings
        self.classes = {
            filler: self._class(filler) for filler in used if 0 < filler < lexicon.firsts[2]
        }

    def slot(self, filler: int) -> Slot:
        if found := self.classes.get(filler):
            return Slot(kind=found.kind, filler=found.name)
        return Slot(kind="LEX", filler=self._spellings[filler - self._lexicon.firsts[2]])

    def _class(self, filler: int) -> WordClass:
        lexicon = self._lexicon
        domain, syn = divmod(filler - 1, lexicon.class_count)
        in_domain = lexicon.domains == domain - 1
        own = np.flatnonzero((lexicon.classes == syn) & (in_domain | (domain == 0)))
        if domain and not len(own):  # a tag that is none of these words' commonest
            own = np.flatnonzero(in_domain)
        members = [self._spellings[form] for form in own[:_MEMBERS].tolist()]
        name = "{" + "/".join(members[:_IN_A_NAME]) + "}"
        if lexicon.tagger:
            name = f"{name}[{TAGS[syn]}]" if domain else TAGS[syn]
        return WordClass(kind=KINDS[domain > 0], name=name, members=members)


def written(slots: Iterable[Slot]) -> str:
    """A construction, such as `[SYN:NOUN — LEX:"give" — SYN:PRON]`."""
    parts = (f'LEX:"{s.filler}"' if s.kind == "LEX" else f"{s.kind}:{s.filler}" for s in slots)
    return f"[{' — '.join(parts)}]"
