"""A text as chains of words, which is how rules read it."""

import re
from collections.abc import Iterator, Mapping

_TOKEN = re.compile(r"\w[\w\u0300-\u036f\xad]*(?:['’-][\w\u0300-\u036f\xad]+)*|\n|\S")
_FINAL = frozenset(".!?…")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "prof", "vs", "sr", "sra", "mme"})


class Word:
    """A word, number or mark. `prev` and `next` lead to `EDGE` at the ends of its sentence."""

    __slots__ = ("asks", "end", "form", "next", "prev", "source", "start", "tag", "text")
    prev: "Word"
    next: "Word"

    def __init__(self, source: str, start: int, end: int, tag: str) -> None:
        self.source, self.start, self.end, self.tag = source, start, end, tag
        self.text = source[start:end]
        self.form = self.text.lower().replace("’", "'")
        self.asks = False
        """Whether its sentence ends with a question mark."""

    @property
    def first(self) -> bool:
        """Whether only marks come before it in its sentence."""
        return self.prev is EDGE or (self.prev.prev is EDGE and self.prev.tag == "PUNCT")

    @property
    def capital(self) -> bool:
        return self.text[:1].isupper()

    @property
    def name(self) -> bool:
        """Whether it is written as a name, a title or an abbreviation is."""
        if self.text == self.text.lower() or self.form.partition("'")[0] == "i":
            return False
        return not self.first or (not self.text[1:].islower() and len(self.text) > 1)

    def through(self, last: "Word") -> str:
        """The text from this word to another."""
        return self.source[self.start : last.end]

    def before(self, most: int) -> Iterator["Word"]:
        """The words before it in its sentence, nearest first."""
        word = self
        for _ in range(most):
            if (word := word.prev) is EDGE:
                return
            yield word

    def after(self, most: int) -> Iterator["Word"]:
        word = self
        for _ in range(most):
            if (word := word.next) is EDGE:
                return
            yield word


EDGE = Word("", 0, 0, "PUNCT")
EDGE.prev = EDGE.next = EDGE


def read(text: str, tags: Mapping[int, str]) -> list[Word]:
    """The words of a text. `tags` has the part of speech of the word that ends at each place."""
    words: list[Word] = []
    opening, last = 0, EDGE
    for found in _TOKEN.finditer(text):
        start, end = found.span()
        if text[start] == "\n":
            last = EDGE
            continue
        word = Word(text, start, end, tags.get(end, "X") if text[start].isalnum() else "PUNCT")
        if last is EDGE or (last.form in _FINAL and _begins_anew(word, last, words[opening])):
            opening, last = len(words), EDGE
        word.prev, word.next = last, EDGE
        if last is not EDGE:
            last.next = word
        earlier = word if word.form == "?" else EDGE
        while earlier is not EDGE and not earlier.asks:
            earlier.asks, earlier = True, earlier.prev
        words.append(last := word)
    return words


def _begins_anew(word: Word, mark: Word, opening: Word) -> bool:
    if word.start == mark.end or word.form in _FINAL:
        return False
    if mark.form != ".":
        return True
    shortened = mark.prev.form in _TITLES or (len(mark.prev.form) == 1 and mark.prev.capital)
    return not shortened and not (word.text.islower() and opening.capital)
