"""The task metrics, and how a score of summed counts gets an interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from isogloss.arrays import Floats
from isogloss.audit.tasks import counting
from isogloss.audit.tasks.counting import answer_words
from isogloss.tables import column_key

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
    """`count` compares an output with one correct answer, and `score` takes sums of its counts."""

    count: Callable[[str, str], list[float]]
    score: Callable[[Sequence[float]], float] = _ratio
    width: int = 2
    """How many counts a row has."""
    errors: bool = False
    """Whether a lower score is better."""

    def counts(self, output: str, truths: Sequence[str]) -> list[float]:
        """The counts against whichever of the correct answers suits the output best."""
        found = [self.count(output, truth) for truth in truths]
        if len(found) == 1:
            return found[0]
        if self.errors:
            return min(found, key=lambda counts: counts[0] / max(counts[1], 1))
        return max(found, key=lambda counts: np.nan_to_num(self.score(counts), nan=1))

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


def _mean_wer(output: str, truth: str) -> list[float]:
    edits, words = counting.errors(output.split(), truth.split())
    return [edits / max(words, 1), 1]


TASKS = {
    "wer": Task(lambda output, truth: counting.errors(output.split(), truth.split()), errors=True),
    "row_wer": Task(_mean_wer, errors=True),
    "cer": Task(counting.errors, errors=True),
    "chrf": Task(counting.character_ngrams, _chrf, 3 * counting.CHRF_ORDERS),
    "span_f1": Task(lambda output, truth: counting.shared_spans(output.split(), truth.split())),
    "exact_match": Task(lambda output, truth: [answer_words(output) == answer_words(truth), 1]),
    "token_f1": Task(lambda *texts: [counting.token_f1(*map(answer_words, texts)), 1]),
}


def named_tasks(metrics: Sequence[str]) -> list[str]:
    """The task metrics among those that a user named."""
    return [name for name in TASKS if column_key(name) in map(column_key, metrics)]
