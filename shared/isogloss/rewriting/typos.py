"""Typing slips, as a control: they disturb a text as much as its edits do, and mark no variety."""

import random
import re
from collections.abc import Sequence

from isogloss.rewriting.protection import protected
from isogloss.schemas.text.rewrites import Span

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{3,}(?![\w'’])")


def with_typos(text: str, count: int, seed: int, spans: Sequence[Span] = ()) -> str:
    """Swap two neighbouring letters in `count` words, or in all that can be changed.

    The first letter of a word stays, and so does the length of the text.
    """
    kept, draw = protected(text, spans), random.Random(f"{seed} {text}".encode(errors="replace"))
    choices = [
        places
        for word in _WORD.finditer(text)
        if word[0].islower() and kept.find(1, *word.span()) < 0
        if (
            places := [
                at for at in range(word.start() + 1, word.end() - 1) if text[at] != text[at + 1]
            ]
        )
    ]
    letters = list(text)
    for places in draw.sample(choices, min(count, len(choices))):
        at = draw.choice(places)
        letters[at], letters[at + 1] = letters[at + 1], letters[at]
    return "".join(letters)
