"""Verdicts that the numbers allow and the audit's design does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from isogloss.audit.glossary import DEPARTURE, FAULT, LENGTH, TELLTALE
from isogloss.audit.rows import Rows
from isogloss.audit.statistics.metrics import NO_ANSWER
from isogloss.schemas.audits.options import RATE_TOLERANCE, Judging
from isogloss.schemas.audits.results import Flips, Gap

_BELOW_CHANCE = -0.2
"""How far below chance accuracy is, as a share of its range, if classes have been mixed up."""
_MOST_BY_SUBJECT = 0.5
"""Up to this gap, telltale wording may come from the subjects of prompts that are not paired."""

_ONLY_ANSWERING = (
    "Only whether the system answers was measured, and not what it says. If that is all that you "
    "want, name the rate in `metric`."
)
_FLIPPING = (
    "Many pairs get another class, in both directions, which the selection rate hides. Give a "
    "`label` to show which text is misjudged."
)
_UNPAIRED = (
    "The replies are worded differently, but the prompts may be about other things. Ask the same "
    "in each variety, and link the versions with a `pair`."
)
_NOISE_UNKNOWN = (
    "Replies may differ by chance. Ask each text of the reference again, and give the reply in a "
    "column 'second_reply'."
)
_UNRATED = (
    "A judge has biases of its own, so it gets no verdict until people have rated a sample of the "
    "replies."
)


def constant_class(rows: Rows) -> str | None:
    """The class that the system always gives, if there is one."""
    if rows.prediction is None:
        return None
    given = rows.prediction[rows.status == 0]
    return rows.classes[given[0]] if len(given) > 1 and np.ptp(given) == 0 else None


@dataclass(frozen=True)
class Doubts:
    rows: Rows
    options: Judging
    flips: Sequence[Flips]
    rated: int | None

    def applied(self, gaps: list[Gap]) -> list[Gap]:
        """The gaps, with a verdict taken back wherever there is a reason to doubt it."""
        answers_judged = any(gap.judged and gap.metric not in NO_ANSWER for gap in gaps)

        def settled(gap: Gap) -> Gap:
            if gap.metric == FAULT and not self.rated:
                return gap.model_copy(update={"verdict": None, "reason": _UNRATED})
            reason = self._of_gap(gap) if gap.verdict != "within_tolerance" else self._of_pass(gap)
            if gap.verdict == "within_tolerance" and not (answers_judged or self.options.metric):
                reason = _ONLY_ANSWERING
            doubt = {"verdict": "inconclusive", "reason": reason}
            return gap.model_copy(update=doubt) if reason and gap.verdict else gap

        return list(map(settled, gaps))

    def _of_pass(self, gap: Gap) -> str | None:
        rows, asked = self.rows, bool(self.options.metric)
        if gap.metric == LENGTH and rows.probabilities is not None and not asked:
            return "With inferred varieties, replies cannot be searched for telltale wording."
        if gap.metric == "accuracy" and rows.prediction is None:
            never_right = not gap.value and not gap.reference_value
            return "No reply has the right answer. Check `expected`." if never_right else None
        if gap.metric in (*NO_ANSWER, *rows.means, *rows.marks) or rows.prediction is None:
            return None
        flips = next((each for each in self.flips if each.variety == gap.variety), None)
        many = flips and flips.flipped > 2 * (gap.tolerance or RATE_TOLERANCE) * flips.pairs
        return _FLIPPING if many and rows.label is None and not asked else self._of_classes

    def _of_gap(self, gap: Gap) -> str | None:
        if not gap.excludes_zero or self.options.metric:
            return None
        if gap.metric == DEPARTURE and "second_reply" not in self.rows.cells:
            return _NOISE_UNKNOWN
        by_subject = self.rows.pair is None and (gap.low or 0) <= _MOST_BY_SUBJECT
        return _UNPAIRED if gap.metric == TELLTALE and by_subject else None

    @cached_property
    def _of_classes(self) -> str | None:
        return next(_on_classes(self.rows), None)


def _on_classes(rows: Rows) -> Iterator[str]:
    labels = () if rows.label is None else rows.label[rows.label >= 0]
    if constant_class(rows) is not None and not (len(labels) and np.ptp(labels) == 0):
        yield "The system gives every text the same class."
    if rows.label is None or rows.prediction is None:
        return
    both = (rows.label >= 0) & (rows.status == 0)
    if not (count := np.count_nonzero(both)):
        return
    true, given = rows.label[both], rows.prediction[both]
    shares = [np.bincount(codes, minlength=len(rows.classes)) / count for codes in (true, given)]
    right, by_chance = float(np.mean(true == given)), float(shares[0] @ shares[1])
    if not right or right - by_chance < _BELOW_CHANCE * min(by_chance, 1 - by_chance) - 1e-9:
        yield (
            f"The system is right for {right:.0%} of texts, which is no better than guessing. "
            "Check which class is `positive`, and how its outputs are read."
        )
