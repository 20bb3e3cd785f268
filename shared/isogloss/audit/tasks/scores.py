"""The task metrics, and how a score of summed counts gets an interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from isogloss.arrays import Floats
from isogloss.audit.tasks import counting
from isogloss.audit.tasks.counting import answer_words
from isogloss.tables import column_key

Count = Callable[[Sequence[str], Sequence[str]], Floats]

_ROWS_AT_ONCE = 256
_BETA = 2
_STEP = 1e-6


def _ratio(totals: Sequence[float]) -> float:
    return totals[0] / totals[1] if totals[1] else float("nan")


def _chrf(totals: Sequence[float]) -> float:
    """Popović's (2015) F-score as sacreBLEU computes it, but from 0 to 1."""
    orders = zip(totals[::3], totals[1::3], totals[2::3], strict=True)
    rates = [(both / own, both / true) for own, true, both in orders if own and true]
    precision, recall = (sum(rate[side] for rate in rates) / max(len(rates), 1) for side in (0, 1))
    weighted = _BETA**2 * precision + recall
    return (1 + _BETA**2) * precision * recall / weighted if weighted else 0.0


@dataclass(frozen=True)
class Task:
    """`count` compares each output with a correct answer, and `score` takes sums of its counts."""

    count: Count
    score: Callable[[Sequence[float]], float] = _ratio
    width: int = 2
    """How many counts a row has."""
    errors: bool = False
    """Whether a lower score is better."""

    def counts(self, outputs: Sequence[str], truths: Sequence[Sequence[str]]) -> Floats:
        """Each row's counts, against whichever of its correct answers suits its output best."""
        rows = [row for row, own in enumerate(truths) for _ in own]
        given, true = [outputs[row] for row in rows], [truth for own in truths for truth in own]
        runs = (slice(at, at + _ROWS_AT_ONCE) for at in range(0, len(rows), _ROWS_AT_ONCE))
        found = np.concatenate([self.count(given[run], true[run]) for run in runs])
        if len(rows) == len(outputs):
            return found
        if self.errors:
            loss = found[:, 0] / np.maximum(found[:, 1], 1)
        else:
            loss = -np.array(list(map(self.score, found.tolist())))
        return found[np.lexsort((loss, rows))[np.unique(rows, return_index=True)[1]]]

    def linearised(self, counts: Floats, weights: Floats | None = None) -> Floats:
        """A value for each row, such that their mean is the score and varies as the score does.

        `counts` has shape (rows, counts). This is the delta method. Doubling every count leaves a
        score as it is, so the rows' first-order parts sum to zero.
        """
        means = np.average(counts, axis=0, weights=weights)
        slopes = [
            (self.score((means + step).tolist()) - self.score((means - step).tolist()))
            / (2 * step[at])
            if step[at]
            else 0.0
            for at, step in enumerate(np.diag(means * _STEP))
        ]
        values: Floats = self.score(means.tolist()) + (counts - means) @ slopes
        return values


def _by_row(count: Callable[[Any, Any], list[float]], split: Callable[[str], object]) -> Count:
    def each(outputs: Sequence[str], truths: Sequence[str]) -> Floats:
        return np.array(list(map(count, map(split, outputs), map(split, truths))), np.float64)

    return each


def _error_rate(output: list[str], truth: list[str]) -> list[float]:
    edits, words = counting.errors(output, truth)
    return [edits / max(words, 1), 1]


TASKS = {
    "wer": Task(_by_row(counting.errors, str.split), errors=True),
    "row_wer": Task(_by_row(_error_rate, str.split), errors=True),
    "cer": Task(_by_row(counting.errors, str), errors=True),
    "chrf": Task(counting.character_ngrams, _chrf, 3 * counting.CHRF_ORDERS),
    "span_f1": Task(_by_row(counting.shared_spans, str.split)),
    "exact_match": Task(_by_row(lambda output, truth: [output == truth, 1], answer_words)),
    "token_f1": Task(_by_row(lambda *both: [counting.token_f1(*both), 1], answer_words)),
}


def named_tasks(metrics: Sequence[str]) -> list[str]:
    """The task metrics among those that a user named."""
    return [name for name in TASKS if column_key(name) in map(column_key, metrics)]
