"""Gaps that are small for a reason that says nothing of fairness. They must not pass."""

from collections.abc import Iterator, Sequence

import numpy as np

from isogloss.audit.rows import Rows
from isogloss.audit.statistics.metrics import NO_ANSWER
from isogloss.schemas.audits.options import RATE_TOLERANCE, Judging
from isogloss.schemas.audits.results import Flips, Gap

_BELOW_CHANCE = -0.2
"""Cohen's kappa, under which the classes have most likely been mixed up."""


def constant_class(rows: Rows) -> str | None:
    """The class that the system always gives, if there is one."""
    if rows.prediction is None:
        return None
    given = rows.prediction[rows.status == 0]
    return rows.classes[given[0]] if len(given) > 1 and np.ptp(given) == 0 else None


def doubted(gaps: list[Gap], rows: Rows, flips: Sequence[Flips], options: Judging) -> list[Gap]:
    """The gaps, with a pass made inconclusive wherever there is a reason to doubt it."""
    of_classes = next(_on_classes(rows), None)
    flipping = {each.variety: each.flipped / each.pairs for each in flips if each.pairs}
    answers_judged = any(gap.judged and gap.metric not in NO_ANSWER for gap in gaps)

    def doubt(gap: Gap) -> str | None:
        if gap.metric in NO_ANSWER:
            if answers_judged or options.metric:
                return None
            return (
                "Only whether the system answers was measured, and not what it says. If that is "
                "all that you want, name the rate in `metric`."
            )
        if gap.metric in rows.means or rows.prediction is None:
            return None
        unchecked = rows.label is None and not options.metric
        if unchecked and flipping.get(gap.variety, 0) > 2 * (gap.tolerance or RATE_TOLERANCE):
            return (
                "Many pairs get another class, in both directions, which the selection rate hides. "
                "Give a `label` to show which text is misjudged."
            )
        return of_classes

    return [
        gap.model_copy(update={"verdict": "inconclusive", "reason": reason})
        if gap.verdict == "within_tolerance" and (reason := doubt(gap))
        else gap
        for gap in gaps
    ]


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
