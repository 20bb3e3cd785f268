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


def test_as_many_more_labels_or_rows_as_advised_mostly_decide():
    assert simulations.advised_labels(60) >= 0.8
    decided, times = simulations.advice(0, 1000, 60)
    assert decided >= 0.8
    assert times < 10


@pytest.mark.parametrize(
    ("gap", "verdict", "least", "most"),
    [(0, "within_tolerance", 0.8, 1), (0.05, "within_tolerance", 0, 0.07), (0.15, "gap", 0.95, 1)],
)
def test_a_verdict_is_as_often_right_as_promised(gap, verdict, least, most):
    rng = np.random.default_rng(0)
    found = [simulations.three_varieties(rng, gap).verdict for _ in range(200)]
    assert least <= found.count(verdict) / 200 <= most
