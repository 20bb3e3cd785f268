"""What a rule is, and the changes that rules are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from isogloss.rewriting.words import Word

FOLDER = Path(__file__).parents[1] / "bundled" / "rewriting"
"""The data that rules need."""


class Change(NamedTuple):
    start: int
    end: int
    after: str


Match = Callable[[Word], Change | None]

ANY = "*"
"""The trigger of a rule that looks at every word."""


@dataclass(frozen=True, eq=False)
class Rule:
    """Proposes a change at a word whose form is one of `triggers`."""

    name: str
    description: str
    example: tuple[str, str]
    triggers: frozenset[str]
    match: Match
    ewave: int | None = None
    capitals: bool = False
    """Whether it sees words with a capital, which German nouns have. It must then tell names."""


def rule(
    on: str | Iterable[str], before: str, after: str, *, ewave: int | None = None
) -> Callable[[Match], Rule]:
    """Make a rule of a function, which names it, and describes it in its docstring."""

    def make(match: Match) -> Rule:
        name, triggers = match.__name__.replace("_", "-"), forms(on) if isinstance(on, str) else on
        return Rule(name, match.__doc__ or "", (before, after), frozenset(triggers), match, ewave)

    return make


def forms(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def pairs(listed: str) -> dict[str, str]:
    """A mapping from `old:new`, with spaces between the pairs."""
    return dict(pair.split(":") for pair in listed.split())


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def swap(word: Word, new: str, last: Word | None = None) -> Change:
    """Put `new` in place of a word, or of the words up to `last`, with the same opening capital."""
    capital = word.capital and (word.first or word.form != "i")
    return Change(word.start, (last or word).end, capitalised(new) if capital else new)


def drop(word: Word) -> Change:
    """Leave a word out. If it has the sentence's capital, the next word takes that."""
    if word.capital:
        return swap(word, word.next.text, word.next)
    return Change(word.start, word.next.start, "")
