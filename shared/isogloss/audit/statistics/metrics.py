"""The metrics, each as the mean of one value over some of the rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Flags, Floats
from isogloss.audit.glossary import FAULT, LENGTH
from isogloss.audit.inputs.classes import MOST_CLASSES, listed
from isogloss.audit.rows import SCORE, STATUSES, Places, Rows, places_by_code
from isogloss.audit.tasks.scores import TASKS, Task
from isogloss.errors import InputError
from isogloss.schemas.audits.options import RATE_TOLERANCE, Judging
from isogloss.tables import column_key

UNANSWERED = {
    "failed": "failure_rate",
    "refused": "refusal_rate",
    "unparseable": "unparseable_rate",
}
NO_ANSWER = (*UNANSWERED.values(), "unanswered_rate")
_FOLLOW_TRUE_RATES = ("selection_rate", "precision", SCORE)
"""Even a system that is always right has gaps in these, where the true rates differ."""


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    values: NDArray[Any]
    """True or false for a rate, and numbers for a mean."""
    counted: Flags
    """The rows in the denominator."""
    positive: str | None = None
    weights: Floats | None = None
    pairable: Flags | None = None
    """The rows that can make a pair, where the denominator depends on the system's output."""
    tolerance: float | None = None
    judged: bool = True
    within: str | None = None
    task: tuple[Task, Floats] | None = None
    """For a score of summed counts, each row's counts. `values` then holds for whole varieties."""

    def at(self, places: Places, weights: Floats | None = None) -> NDArray[Any]:
        """Values for these rows, whose mean is the metric."""
        if self.task is None or not len(places):
            return self.values[places]
        return self.task[0].linearised(self.task[1][places], weights)

    @property
    def is_rate(self) -> bool:
        return bool(self.values.dtype == bool)

    def about(self, variety: str) -> dict[str, Any]:
        """The fields of a `Subject`."""
        subject = {"variety": variety, "metric": self.name}
        return subject | {"positive": self.positive, "within": self.within}


def chosen_metrics(rows: Rows, options: Judging) -> list[Metric]:
    """The metrics to measure, with their tolerances and whether they are judged."""
    possible = list(_metrics(rows))
    names = list(dict.fromkeys(metric.name for metric in possible))
    wanted = {_known(name, names) for name in options.metric} or _usual(rows, names)
    own = {_known(name, names): tolerance for name, tolerance in options.tolerances.items()}
    chosen = [metric for metric in possible if metric.name in wanted]
    shares = [
        m for m in chosen if m.is_rate or m.task or (m.name == SCORE and _are_probabilities(m))
    ]
    measures_alone = all(metric.name in NO_ANSWER for metric in shares)
    if measures_alone and len(shares) < len(chosen):
        for_shares, for_others = RATE_TOLERANCE, options.tolerance
    else:
        given = options.tolerance
        for_shares, for_others = RATE_TOLERANCE if given is None else given, None
        if for_shares >= 1:
            raise InputError(
                "bad_tolerance",
                f"With a tolerance of {for_shares:g}, no rate could have a gap. Write 5 points as "
                "0.05, and give a measure its own in `tolerances`.",
            )
    usual = {m.name: _length_tolerance(m) for m in chosen if m.name == LENGTH and not for_others}
    chosen = [
        replace(m, tolerance=(usual | own).get(m.name, for_shares if m in shares else for_others))
        for m in chosen
    ]
    if options.metric:
        return chosen
    return [replace(m, judged=m.name in own or _is_judged(m, rows)) for m in chosen]


def _length_tolerance(length: Metric) -> float:
    """A quarter of the mean, in whole words."""
    return max(
        round(float(length.values[length.counted].sum()) / max(length.counted.sum(), 1) / 4), 1
    )


def _usual(rows: Rows, names: list[str]) -> set[str]:
    """All but the ways of going unanswered that never happen. Several are also summed."""
    compared = rows.status[(rows.variety >= 0) | (rows.probabilities is not None)]
    happen = [name for why, name in UNANSWERED.items() if STATUSES.index(why) in compared]
    happen += ["unanswered_rate"] if len(happen) > 1 else []
    happen += ["refusal_rate"] if LENGTH in names else []
    return {name for name in names if name in happen or name not in NO_ANSWER} or {"refusal_rate"}


def _is_judged(metric: Metric, rows: Rows) -> bool:
    if rows.prediction is None:
        return True
    if metric.name == SCORE and metric.tolerance is None:
        return False
    if metric.name in _FOLLOW_TRUE_RATES and rows.label is not None and (rows.label >= 0).any():
        return False
    # A table of harmless texts has no false negatives to find, in any variety.
    return metric.name in rows.means or bool(metric.counted.any())


def _known(name: str, names: list[str]) -> str:
    for known in names:
        if column_key(known) in (column_key(name), column_key(f"mean_{name}")):
            return known
    raise InputError(
        "unknown_metric", f"This table gives no metric {name!r}, only {listed(names, 20)}."
    )


def _are_probabilities(metric: Metric) -> bool:
    scores = metric.values[metric.counted]
    return bool(((scores >= 0) & (scores <= 1)).all())


def _metrics(rows: Rows) -> Iterator[Metric]:
    answered = rows.status == 0
    yield from _class_metrics(rows, answered)
    for name, values in zip(
        rows.means, () if rows.measures is None else rows.measures, strict=True
    ):
        weights = None if name == SCORE else rows.weight
        counted = answered & ~np.isnan(values) & (True if weights is None else weights > 0)
        yield Metric(name, values, counted, weights=weights)
    yield from _task_metrics(rows, answered)
    for name, marks in zip(rows.marks, () if rows.marked is None else rows.marked, strict=True):
        yield Metric(name, marks == 1, marks >= 0)
    if rows.opinion is not None:
        yield Metric(FAULT, rows.opinion == 1, answered, pairable=answered)
    every = np.ones(len(rows), bool)
    for status, name in UNANSWERED.items():
        yield Metric(name, rows.status == STATUSES.index(status), every)
    yield Metric("unanswered_rate", ~answered, every)


def _task_metrics(rows: Rows, answered: Flags) -> Iterator[Metric]:
    first = 0
    for name in rows.tasks:
        assert rows.tallies is not None
        task, values = TASKS[name], np.zeros(len(rows))
        counts, first = rows.tallies[:, first : first + task.width], first + task.width
        if name == "exact_match":
            yield Metric(name, counts[:, 0] == 1, answered)
            continue
        for places in places_by_code(np.where(answered, rows.variety, -1), len(rows.varieties)):
            if len(places):
                values[places] = task.linearised(counts[places])
        yield Metric(name, values, answered & ~np.isnan(values), task=(task, counts))


def _class_metrics(rows: Rows, answered: Flags) -> Iterator[Metric]:
    if rows.prediction is None:
        return
    labelled = answered if rows.label is None else answered & (rows.label >= 0)
    few = len(rows.classes) <= MOST_CLASSES
    for code in [1] if rows.binary else range(len(rows.classes) if few else 0):
        positive, selected = None if rows.binary else rows.classes[code], rows.prediction == code
        yield Metric("selection_rate", selected, answered, positive)
        if rows.label is not None:
            true = rows.label == code
            yield Metric("false_positive_rate", selected, labelled & ~true, positive)
            yield Metric("false_negative_rate", ~selected, labelled & true, positive)
            yield Metric("precision", true, labelled & selected, positive, pairable=labelled)
    if rows.label is not None:
        yield Metric("accuracy", rows.label == rows.prediction, labelled)
