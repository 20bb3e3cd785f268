"""How often a reply is unlike the reference's reply to the same content."""

from collections import Counter
from collections.abc import Sequence
from math import log, sqrt
from statistics import fmean

_SHARE = 0.25
"""Where a reply departs, on the way from an unrelated reply to a second reply to the same text."""


class Departures:
    """Likeness is the cosine between two sets of words, in which rare words weigh more."""

    def __init__(
        self, replies: Sequence[set[str]], firsts: list[set[str]], seconds: list[set[str]]
    ) -> None:
        """The reference's replies are `firsts`, and `seconds` when it is asked again."""
        uses = Counter(word for reply in replies for word in reply)
        self._rarest = (1 + log(len(replies) + 1)) ** 2
        self._weights = {w: (1 + log((len(replies) + 1) / (n + 1))) ** 2 for w, n in uses.items()}
        half = len(firsts) // 2
        unrelated = fmean([*map(self._likeness, firsts, firsts[half:] + firsts[:half])] or [0])
        again = fmean([*map(self._likeness, firsts, seconds)] or [1])
        self._least = unrelated + _SHARE * (again - unrelated) - 1e-9

    def departs(self, reply: set[str], reference: set[str]) -> bool:
        return self._likeness(reply, reference) < self._least

    def _likeness(self, one: set[str], other: set[str]) -> float:
        if not one or not other:
            return float(one == other)
        return self._mass(one & other) / sqrt(self._mass(one) * self._mass(other))

    def _mass(self, words: set[str]) -> float:
        return sum(self._weights.get(word, self._rarest) for word in words)
