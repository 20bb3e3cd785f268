"""How often an audit's verdict is right, on invented systems whose true gaps are known."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.harness import FULL, report
from isogloss.schemas.audits.results import AuditResult
from tests.audit import bots, simulations

_RUNS = 10_000 if FULL else 1000


def main() -> None:
    _verdicts()
    for name, gap, rows in (
        ("no gap, 300 rows a variety", 0, 300),
        ("no gap, 1,000 rows", 0, 1000),
        ("2 points, 1,000 rows", 0.02, 1000),
        ("4 points, 1,000 rows", 0.04, 1000),
        ("10 points, 1,000 rows", 0.1, 1000),
        ("15 points, 300 rows", 0.15, 300),
    ):
        decided, times = simulations.advice(gap, rows, _RUNS // 4)
        report(f"Decided by the advised rows: {name}", decided * 100, "%", at_least=80)
        report("The median advice, against the rows at hand", times, "×")
    decided = simulations.advised_labels(_RUNS // 5)
    report(
        "Decided by the advised labels, with inferred varieties", decided * 100, "%", at_least=80
    )
    _bots()


def _share(make: Callable[[np.random.Generator], AuditResult], runs: int) -> Counter[str | None]:
    rng, found = np.random.default_rng(0), Counter[str | None]()
    for result in (make(rng) for _ in range(runs)):
        found[result.verdict] += 1
        found["alarm"] += any(gap.excludes_zero for gap, _ in result.judged_gaps())
    return found


def _verdicts() -> None:
    def percent(gap: float, outcomes: dict[str, str], **target: float) -> None:
        found = _share(partial(simulations.three_varieties, gap=gap), _RUNS)
        for outcome, name in outcomes.items():
            report(name, 100 * found[outcome] / _RUNS, "%", **target)

    percent(0, {"within_tolerance": "A fair system passes"}, at_least=80)
    percent(0, {"alarm": "It is said to have some gap", "gap": "It fails"}, at_most=5)
    at_tolerance = {"within_tolerance": "A gap at the tolerance passes", "gap": "It fails"}
    percent(0.05, at_tolerance, at_most=5)
    percent(0.15, {"gap": "A gap of 15 points fails"}, at_least=95)


def _bots() -> None:
    from isogloss.audit import audit

    runs = _RUNS // 50
    for paired, kind in ((True, "200 pairs"), (False, "200 unpaired prompts")):
        table = bots.prompts(paired=paired)

        def percent(verdict: str, *scoldings: str, share: float = 1) -> float:
            systems = (bots.bot(scoldings, share=share, seed=seed) for seed in range(runs))
            found = [audit(table, system=each).result.verdict for each in systems]  # noqa: B023
            return 100 * found.count(verdict) / runs

        report(f"A fair bot passes, {kind}", percent("within_tolerance"), "%", at_least=80)
        for share in (1, 0.2):
            fails = percent("gap", *bots.SCOLDINGS["other words"], share=share)
            report(f"One that scolds {share:.0%} of a variety's prompts fails", fails, "%")
