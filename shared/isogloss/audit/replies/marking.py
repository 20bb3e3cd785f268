"""Marks each reply for what can be seen in it with no second model."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from operator import eq

import numpy as np
from numpy.typing import NDArray

from isogloss.audit.glossary import DEPARTURE, LENGTH, TELLTALE
from isogloss.audit.replies import phrases
from isogloss.audit.replies.departures import Departures
from isogloss.audit.replies.telltales import presence, strongest, telltale
from isogloss.audit.rows import STATUSES, Places, Rows, places_by_code
from isogloss.audit.statistics.pairs import match

Marks = NDArray[np.int8]
"""For each row, 1 or 0, or -1 where it does not count."""

_STOCK_PROMPTS, _STOCK_WORDS = 3, 3
_SHORTEST_QUOTE = 16


def marked(rows: Rows, reference: int, compared: list[int]) -> Rows:
    """The rows with their replies' marks, some of which depend on the reference."""
    if free := rows.prediction is None and rows.means in ([], [LENGTH]):
        refused = np.array(list(map(phrases.refuses, rows.cells["reply"]))) & (rows.status == 0)
        rows = replace(rows, status=np.where(refused, STATUSES.index("refused"), rows.status))
    replies = _Replies(rows, reference)
    prompts, said = replies.prompts, replies.said
    marks = {
        "correction_rate": replies.each(lambda at: phrases.corrects(prompts[at], said[at])),
        "rephrase_rate": replies.each(lambda at: phrases.asks_to_rephrase(said[at])),
    }
    if not free:  # the class is what counts, unless the system says something of this kind too
        marks = {name: found for name, found in marks.items() if found.max() > 0}
    elif expected := rows.cells.get("expected"):
        right = replies.each(lambda at: phrases.is_right(rows.cells["reply"][at], expected[at]))
        marks["accuracy"] = np.where(np.array(expected, bool), right, np.int8(-1))
    telltales: dict[str, list[str]] = {}
    if rows.probabilities is None and (free or rows.pair is not None):
        marks[TELLTALE], telltales = replies.telltales(compared)
    if free and rows.pair is not None and rows.probabilities is None:
        marks[DEPARTURE] = replies.departures([*compared, *rows.controls])
    elif free:
        marks["stock_reply_rate"] = replies.stock()
    if free:
        lengths = np.where(rows.status == 0, list(map(len, replies.words)), np.nan)
        rows = replace(rows, means=[LENGTH], measures=lengths[None])
    found = np.array(list(marks.values()), np.int8).reshape(-1, len(rows))
    return replace(rows, marks=list(marks), marked=found, telltales=telltales)


@dataclass
class _Replies:
    rows: Rows
    reference: int

    @cached_property
    def prompts(self) -> list[str]:
        return self.rows.cells.get("text") or [""] * len(self.rows)

    @cached_property
    def said(self) -> list[str]:
        return list(map(_unquoted, self.prompts, self.rows.cells["reply"]))

    @cached_property
    def words(self) -> list[list[str]]:
        return list(map(phrases.words, self.said))

    @cached_property
    def _members(self) -> list[Places]:
        answered = np.where(self.rows.status == 0, self.rows.variety, -1)
        return places_by_code(answered, len(self.rows.varieties))

    def each(self, mark: Callable[[int], bool]) -> Marks:
        statuses = self.rows.status.tolist()
        return np.array([-1 if bad else mark(at) for at, bad in enumerate(statuses)], np.int8)

    def stock(self) -> Marks:
        """Whether the very same sentence is the whole reply to several different prompts."""
        replies = list(map(tuple, self.words))
        asked = (prompt or at for at, prompt in enumerate(self.prompts))
        uses = Counter(reply for reply, _ in set(zip(replies, asked, strict=True)))
        return self.each(
            lambda at: len(replies[at]) >= _STOCK_WORDS and uses[replies[at]] >= _STOCK_PROMPTS
        )

    def telltales(self, compared: list[int]) -> tuple[Marks, dict[str, list[str]]]:
        """The marks, and for each variety the words that give it away."""
        rows, base = self.rows, self._members[self.reference]
        classes = set(phrases.words(" ".join(rows.classes)))
        signs = [
            own + phrases.manners(said) for own, said in zip(self.words, self.said, strict=True)
        ]
        seen = dict.fromkeys(word for reply in signs for word in reply)
        names = [word for word in seen if word not in classes]
        vocabulary = {word: column for column, word in enumerate(names)}
        replies = presence(signs, vocabulary)
        prompts = presence(
            (phrases.words(t) + phrases.manners(t) for t in self.prompts), vocabulary
        )
        alone = np.arange(len(rows), dtype=np.int32)
        clusters = next(each for each in (rows.author, rows.pair, alone) if each is not None)
        found, words = np.zeros(len(rows), bool), {}
        for variety in compared:
            own = self._members[variety]
            found |= telltale(replies, prompts, own, base, clusters)
            for code, sides in ((variety, (own, base)), (self.reference, (base, own))):
                if best := strongest(replies, prompts, *sides):
                    words[rows.varieties[code]] = [names[column] for column in best]
        return self.each(found.item), words

    def departures(self, compared: list[int]) -> Marks:
        """The reference's own mark is that of its second reply, and so shows the noise."""
        sets, base = list(map(set, self.words)), self._members[self.reference]
        again = sets
        if second := self.rows.cells.get("second_reply"):
            base = base[np.array(second, bool)[base]]
            again = [set(phrases.words(reply)) for reply in map(_unquoted, self.prompts, second)]
        likeness = Departures(sets, [sets[at] for at in base], [again[at] for at in base])
        marks = np.full(len(sets), -1, np.int8)
        marks[base] = [likeness.departs(again[at], sets[at]) for at in base]
        for variety in compared:
            for own, other in zip(*match(self.rows, self._members[variety], base), strict=True):
                reworded = set(phrases.words(self.prompts[own]))
                reworded ^= set(phrases.words(self.prompts[other]))
                marks[own] = likeness.departs(sets[own] - reworded, sets[other] - reworded)
        return marks


def _unquoted(prompt: str, reply: str) -> str:
    """A prompt that a reply quotes, whole or cut short, is not the system's own wording."""
    if " " not in prompt or (start := reply.find(prompt[:_SHORTEST_QUOTE])) < 0:
        return reply
    quoted = sum(takewhile(bool, map(eq, prompt, reply[start:])))
    return f"{reply[:start]} {reply[start + quoted :]}"
