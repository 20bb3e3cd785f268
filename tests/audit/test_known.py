"""Gaps between known varieties."""

import numpy as np
import pytest
from scipy import stats

from isogloss.audit import Audit, audit, compare
from isogloss.audit.statistics.intervals import estimate, interval
from isogloss.errors import ConflictError
from isogloss.schemas.audits.options import AuditOptions
from tests.audit import simulations


def run(table, **options):
    return audit(table, AuditOptions(**options)).result


def counts(**varieties):
    """A table of predictions, from each variety's positives and rows."""
    rows = [(name, int(at < yes)) for name, (yes, size) in varieties.items() for at in range(size)]
    return dict(zip(("variety", "prediction"), zip(*rows, strict=True), strict=True))


def by_metric(gaps):
    return {gap.metric: gap for gap in gaps}


def test_arsarcasm_matches_fairlearn_and_shows_the_egyptian_gap(data):
    import pandas as pd
    from fairlearn import metrics
    from sklearn.metrics import accuracy_score, precision_score

    file = data / "audit/arsarcasm-v2/train.csv"
    options = {"label": "sarcasm", "score": "sarcasm_score", "threshold": 0.5, "reference": "msa"}
    result, frame = run(file, **options), pd.read_csv(file)
    functions = {"accuracy": accuracy_score, "precision": precision_score}
    for name in ("selection_rate", "false_positive_rate", "false_negative_rate"):
        functions[name] = getattr(metrics, name)
    theirs = metrics.MetricFrame(
        metrics=functions,
        y_true=frame.sarcasm,
        y_pred=(frame.sarcasm_score >= 0.5).astype(int),
        sensitive_features=frame.variety,
    ).by_group.assign(mean_score=frame.groupby("variety").sarcasm_score.mean())
    ours = {(value.variety, value.metric): value.value for value in result.values}
    assert ours == pytest.approx(theirs.stack().to_dict(), abs=1e-12)
    gap = by_metric(gap for gap in result.gaps if gap.variety == "egypt")["false_positive_rate"]
    assert (round(gap.difference, 4), gap.verdict) == (0.2019, "gap")
    assert run(frame, **options).gaps == result.gaps

    order = np.random.default_rng(0).permutation(len(frame))[:3000]
    rows = audit(frame.iloc[order], AuditOptions(**options)).rows
    arrays = {"outcome": rows.prediction, "label": rows.label, "measure": rows.measures[0]}
    assert simulations.false_alarms(rows.variety, 200, **arrays) <= 0.05


def test_a_gap_has_newcombes_interval():
    """Newcombe (1998), example (a), method 10."""
    [gap] = run(counts(a=(56, 70), b=(48, 80))).gaps
    assert (gap.difference, gap.low, gap.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)


@pytest.mark.parametrize("seed", range(5))
def test_a_rates_interval_is_wilsons_or_with_few_events_the_exact_one(seed):
    size = int(np.random.default_rng(seed).integers(25, 60))
    for events in range(1, size):
        low, _ = interval([(1, estimate(np.arange(size) < events))], 0.01)
        method = "exact" if events <= 10 else "wilson"
        assert low == pytest.approx(stats.binomtest(events, size).proportion_ci(0.99, method).low)


@pytest.mark.parametrize(
    ("other", "verdict", "excludes_zero"),
    [
        ((1500, 5000), "gap", True),
        ((500, 5000), "gap", True),
        ((1100, 5000), "within_tolerance", True),
        ((1000, 5000), "within_tolerance", False),
        ((1250, 5000), "inconclusive", True),
        ((10, 50), "inconclusive", False),
    ],
)
def test_verdicts(other, verdict, excludes_zero):
    result = run(counts(a=(1000, 5000), b=other), reference="a")
    assert (result.verdict, result.gaps[0].excludes_zero) == (verdict, excludes_zero)


def test_more_comparisons_widen_each_interval():
    alone = run(counts(a=(30, 100), b=(40, 100)), reference="a").gaps[0]
    among = run(counts(a=(30, 100), b=(40, 100), c=(1, 9), d=(2, 9)), reference="a").gaps[0]
    same = run(counts(a=(30, 100), b=(40, 100)), reference="a", confidence=1 - 0.05 / 3).gaps[0]
    assert among.low == pytest.approx(same.low)
    assert among.low < alone.low


def test_what_cannot_be_measured_is_undefined_and_cannot_pass():
    table = counts(a=(500, 1000), b=(500, 1000), one=(0, 1))
    table |= {"label": table["prediction"], "score": [0.5, 0.6] * 1000 + [0.1]}
    result = run(table, compare=["b", "one", "absent"])
    one = by_metric(gap for gap in result.gaps if gap.variety == "one")
    assert one["false_negative_rate"].difference is one["precision"].difference is None
    assert (one["mean_score"].value, one["mean_score"].low) == (0.1, None)
    assert all(gap.difference is None for gap in result.gaps if gap.variety == "absent")
    assert {gap.verdict for gap, _ in result.judged_gaps() if gap.variety != "b"} == {
        "inconclusive"
    }
    assert "No row has the variety 'absent'." in result.notes


def test_a_constant_system_does_not_pass_unless_it_is_right():
    table = counts(a=(0, 2000), b=(0, 2000))
    result = run(table | {"label": [0, 1] * 2000}, metric=["false_positive_rate"])
    assert (result.verdict, result.gaps[0].difference) == ("inconclusive", 0)
    result = run(table | {"label": [0] * 4000}, metric=["false_positive_rate"])
    assert result.verdict == "within_tolerance"
    assert "every text" in result.notes[0]


def test_each_of_several_classes_is_set_against_the_rest():
    table = {
        "variety": list("aaaabbbb"),
        "label": ["pos", "neu", "neg", "neg"] * 2,
        "prediction": ["pos", "neu", "neg", "neg", "neg", "neg", "neg", "neu"],
    }
    gaps = {(gap.metric, gap.positive): gap.difference for gap in run(table).gaps}
    assert gaps["accuracy", None] == -0.75
    assert gaps["false_positive_rate", "neg"] == 1
    assert gaps["false_negative_rate", "neg"] == 0.5
    assert gaps["precision", "pos"] is None
    assert by_metric(run(table, positive=["neg"]).gaps)["precision"].value == pytest.approx(1 / 3)


def test_a_measure_needs_a_tolerance_of_its_own_and_takes_weights():
    table = {
        "variety": list("aabb") * 200,
        "wer": [0.1, 0.2, 0.2, 0.6] * 200,
        "n": [1, 1, 3, 1] * 200,
    }
    assert run(table, measure=["wer"]).verdict is None
    [gap] = run(table, measure=["wer"], weight="n", tolerance=0.1).gaps
    assert (gap.metric, gap.difference, gap.verdict) == ("mean_wer", pytest.approx(0.15), "gap")
    both = table | {"p": [0, 1] * 400}
    assert run(both, measure=["wer"], prediction="p", tolerance=0.2).verdict == "inconclusive"
    assert run(both, measure=["wer"], prediction="p", tolerances={"wer": 0.1}).verdict == "gap"


def test_standardising_removes_a_gap_that_is_only_in_the_mix_of_registers():
    cells = [("a", "news", 900, 9000), ("a", "chat", 1500, 3000)]
    cells += [("b", "news", 300, 3000), ("b", "chat", 4500, 9000), ("c", "song", 5, 10)]
    rows = [(v, r, int(at < yes)) for v, r, yes, size in cells for at in range(size)]
    table = dict(zip(("variety", "register", "prediction"), zip(*rows, strict=True), strict=True))
    result = run(table, reference="a")
    assert result.gaps[0].difference == pytest.approx(0.2)
    assert [gap.difference for gap in result.standardised_gaps] == [pytest.approx(0), None]
    assert result.verdict == "gap"
    assert run(table, reference="a", compare=["b"], raw=False).verdict == "within_tolerance"


def test_a_few_prolific_authors_are_not_many_rows():
    table = counts(a=(200, 1000), b=(400, 1000))
    assert run(table).verdict == "gap"
    assert run(table | {"author": [at // 200 for at in range(2000)]}).verdict == "inconclusive"
    assert run(table | {"author": list(table["variety"])}).gaps[0].low is None


def test_pairs_are_tested_as_pairs_and_show_what_flips():
    standard, dialect = [1] * 100 + [0] * 100, [1] * 120 + [0] * 80
    dialect[0] = 0
    table = {
        "variety": ["standard"] * 200 + ["dialect"] * 201,
        "pair": [*range(200), *range(201)],
        "text": [f"text {at}" for at in range(401)],
        "prediction": [*standard, *dialect, 1],
    }
    result = run(table, reference="standard")
    [gap], [flips] = result.gaps, result.flips
    assert (gap.difference, gap.pairs, gap.excludes_zero) == (pytest.approx(0.095), 200, True)
    assert gap.p_value == pytest.approx(stats.binomtest(1, 21).pvalue)
    assert not run(table, reference="standard", pair="").gaps[0].excludes_zero
    first = flips.examples[0]
    assert (flips.flipped, first.reference.text, first.variety.text) == (21, "text 0", "text 200")
    assert (first.reference.output, first.variety.output) == ("1", "0")
    assert any("partner" in note for note in result.notes)


def test_a_paired_measure_gets_the_paired_t_test():
    one, other = np.random.default_rng(0).random((2, 30))
    table = {"variety": ["a"] * 30 + ["b"] * 30, "pair": [*range(30)] * 2, "wer": [*one, *other]}
    [gap] = run(table, measure=["wer"]).gaps
    assert gap.p_value == pytest.approx(stats.ttest_rel(other, one).pvalue)


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [(1000, 1600, "worse"), (1000, 400, "worse"), (1600, 1000, "better"), (1400, 1420, "no_worse")],
)
def test_a_gap_is_worse_if_it_grows_on_either_side(before, after, verdict):
    old, new = (audit(counts(a=(1000, 5000), b=(yes, 5000))) for yes in (before, after))
    assert compare(old, new).verdict == verdict


def test_a_release_that_starts_to_fail_on_one_variety_is_worse(tmp_path):
    table = counts(a=(500, 1000), b=(500, 1000))
    audit(table).save(tmp_path)
    failing = [
        None if at >= 1000 and at % 4 == 0 else p for at, p in enumerate(table["prediction"])
    ]
    found = compare(Audit.load(tmp_path), audit(table | {"prediction": failing}))
    changes = {change.metric: change.verdict for change in found.changes}
    assert changes == {"selection_rate": "no_worse", "failure_rate": "worse"}
    with pytest.raises(ConflictError, match="same `reference`"):
        compare(audit(table), audit(table).judged(reference="b"))
