"""Intervals hold the truth as often as they say."""

import numpy as np
import pytest

from tests.audit import simulations


@pytest.mark.parametrize("name", simulations.SCENARIOS)
def test_an_interval_holds_the_truth_and_is_not_needlessly_wide(name):
    runs = 400 if len(name) == len("Inferred, case A") else 200 if "Inferred" in name else 600
    held, bias, reach = simulations.coverage(name, runs)
    assert held >= 0.93
    assert abs(bias) < reach / 4
    assert reach < (0.075 if runs == 400 else 0.3)


@pytest.mark.parametrize("rare", [0.3, 0.03])
def test_shuffled_varieties_seldom_raise_an_alarm(rare):
    assert simulations.false_alarms(runs=150, **simulations.uneven_table(rare)) <= 0.05


def test_the_naive_estimate_misleads_where_the_corrected_one_does_not():
    rng = np.random.default_rng(0)
    audit, truth = simulations.inferred(rng, "C", labels=0)
    assert audit.result.gaps[0].sensitivity.naive.low > truth
    assert audit.result.verdict is None


def test_as_many_more_labels_as_asked_for_decide_a_gap_about_half_of_the_time():
    decided = []
    for seed in range(100):
        first = simulations.inferred(np.random.default_rng(seed), "A")[0].result
        if more := first.inference.more_labels:
            again, _ = simulations.inferred(np.random.default_rng(seed), "A", labels=300 + more)
            decided.append(again.result.verdict != "inconclusive")
    assert len(decided) > 15
    assert 0.3 < np.mean(decided) < 0.8
