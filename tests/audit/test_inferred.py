"""Inferred varieties, and their correction by a labelled sample."""

import csv
import gzip
import json

import numpy as np
import pytest

from isogloss.audit import audit
from isogloss.audit.inputs.probabilities import shift_prior
from isogloss.errors import InputError
from isogloss.schemas.audits.options import AuditOptions, CorrectionOptions
from isogloss.schemas.models.classification import Prediction, Region
from isogloss.varieties.prediction.starters import starter

OPTIONS = AuditOptions(probability={"Moor": "p"}, reference="Hill")


@pytest.fixture(scope="module")
def table():
    rng = np.random.default_rng(0)
    moor = rng.random(3000) < 0.4
    return {
        "truth": np.where(moor, "Moor", "Hill"),
        "p": 1 / (1 + 1.5 * np.exp(-2 * rng.normal(2 * moor - 1))),
        "prediction": (rng.random(3000) < 0.1 + 0.25 * moor).astype(int),
        "text": [f"=text {at}" for at in range(3000)],
    }


def label(path, table, numbers):
    path.write_text("row,variety\n" + "".join(f"{n},{table['truth'][n - 1]}\n" for n in numbers))
    return path


def test_with_no_labels_there_are_three_estimates_and_no_verdict(table):
    result = audit(table, OPTIONS).result
    found, p, y = result.gaps[0].sensitivity, table["p"], table["prediction"]
    assert result.verdict is result.gaps[0].verdict is result.gaps[0].difference is None
    assert found.naive.difference == pytest.approx(y[p > 0.5].mean() - y[p < 0.5].mean())
    weighted = np.average(y, weights=p) - np.average(y, weights=1 - p)
    assert found.weighted.difference == pytest.approx(weighted, abs=1e-6)
    assert found.linear.difference == pytest.approx(np.polyfit(p, y, 1)[0], abs=1e-6)
    assert (found.low, found.high) == (found.weighted.low, found.linear.high)


def test_the_sample_is_half_from_each_outcome_and_hides_it(table, tmp_path):
    found = audit(table, OPTIONS)
    found.write_sample(tmp_path / "sample.csv")
    with (tmp_path / "sample.csv").open() as file:
        rows = list(csv.DictReader(file))
    numbers = [int(row["row"]) for row in rows]
    assert numbers == found.result.inference.sample
    assert table["prediction"][np.array(numbers) - 1].sum() == 150
    assert rows[0] == {"row": str(numbers[0]), "text": f"'=text {numbers[0] - 1}", "variety": ""}


def test_the_draw_is_part_of_the_stored_format(table):
    assert audit(table, OPTIONS).result.inference.sample[:4] == [467, 1154, 340, 356]


def test_the_correction_is_the_stratified_regression_estimate(table, tmp_path):
    first = audit(table, OPTIONS)
    numbers = first.result.inference.sample
    [gap] = first.corrected(label(tmp_path / "a.csv", table, numbers)).result.gaps
    p, y, drawn = table["p"], table["prediction"], np.isin(np.arange(1, 3001), numbers)
    shares = []
    for stratum in (y == 0, y == 1):
        truth = table["truth"][stratum & drawn] == "Moor"
        slope = np.polyfit(p[stratum & drawn], truth, 1)[0]
        shares.append(truth.mean() + slope * (p[stratum].mean() - p[stratum & drawn].mean()))
    r, (q0, q1) = y.mean(), shares
    moor, hill = (r * a / (r * a + (1 - r) * b) for a, b in ((q1, q0), (1 - q1, 1 - q0)))
    assert (gap.difference, gap.verdict) == (pytest.approx(moor - hill, abs=1e-6), "gap")


def test_labels_add_up_and_all_of_them_give_the_known_gap(table, tmp_path):
    found = audit(table, OPTIONS)
    for expected in (300, 600):
        found = found.corrected(label(tmp_path / "a.csv", table, found.result.inference.sample))
        assert found.result.inference.labelled == expected
    [gap] = found.corrected(label(tmp_path / "a.csv", table, range(1, 3001))).result.gaps
    [known] = audit(table, AuditOptions(variety="truth")).result.gaps
    assert gap.difference == pytest.approx(known.difference)
    assert (gap.low, gap.high) == pytest.approx((known.low, known.high), abs=0.003)


def test_rows_that_were_not_drawn_give_no_verdict_unless_said_to_be_random(table, tmp_path):
    found, first_rows = audit(table, OPTIONS), label(tmp_path / "a.csv", table, range(1, 301))
    with pytest.raises(InputError, match="`random_labels`"):
        found.corrected(first_rows)
    assert found.corrected(first_rows, CorrectionOptions(random_labels=True)).result.verdict
    partly = table | {"known": [*table["truth"][:300], *[""] * 2700]}
    assert audit(partly, OPTIONS.model_copy(update={"variety": "known"})).result.verdict is None


def test_a_labeller_may_not_know(table, tmp_path):
    found = audit(table, OPTIONS)
    unsure = table | {"truth": np.where(np.arange(3000) % 20, table["truth"], "Unknown")}
    result = found.corrected(
        label(tmp_path / "a.csv", unsure, found.result.inference.sample)
    ).result
    assert ([gap.variety for gap in result.gaps], result.inference.labelled) == (["Moor"], 300)


@pytest.mark.parametrize("lines", ["9999,Hill", "1,Hill\n1,Moor", "1,"])
def test_a_sample_that_does_not_fit_is_refused(table, tmp_path, lines):
    (tmp_path / "a.csv").write_text(f"row,variety\n{lines}\n")
    with pytest.raises(InputError, match=r"a\.csv"):
        audit(table, OPTIONS).corrected(tmp_path / "a.csv")


def test_a_stray_label_is_named(table, tmp_path):
    (tmp_path / "a.csv").write_text("row,variety\n1,hill\n2,other\n3,Moorland\n")
    with pytest.raises(InputError, match=r"'Moorland' in column 'variety', row 4.*'Moor', 'Hill'"):
        audit(table, OPTIONS).corrected(tmp_path / "a.csv")


def test_declined_rows_are_reported_and_can_be_drawn(table):
    def classify(texts):
        for at, p in enumerate(table["p"]):
            shares = {"Hill": 1 - p, "Moor": p} if at % 10 else {}
            answer = {"variety": max(shares, key=shares.get, default=None), "probability": None}
            reason = None if shares else "other_language"
            yield Prediction(**answer, probabilities=shares, candidates=[], words=2, reason=reason)

    result = audit(table, classify=classify).result
    assert (result.rows, result.inference.declined) == (3000, {"other_language": 300})
    assert (result.varieties[-1].variety, result.varieties[-1].rows) == (None, 300)
    assert any(number % 10 == 1 for number in result.inference.sample)


def test_probabilities_are_shifted_to_the_tables_shares():
    rng = np.random.default_rng(0)
    even = 1 / (1 + np.exp(-2 * rng.normal(2 * (rng.random(20_000) < 0.15) - 1)))
    shifted = shift_prior(np.array([1 - even, even], np.float32), np.array([0.5, 0.5]))
    assert even.mean() > 0.28
    assert shifted[1].mean() == pytest.approx(0.15, abs=0.01)


def modelled(present, separation=3.0, **options):
    """A calibrated model of five varieties, which cannot tell AU from NZ."""
    rng, names = np.random.default_rng(0), ["AU", "GB", "IE", "IN", "NZ"]
    truth = rng.choice(present, 1500)
    signs = np.eye(4)[[0, 1, 2, 3, 0]] * separation
    seen = rng.normal(signs[[names.index(name) for name in truth]])
    odds = np.exp(seen @ signs.T)

    def classify(_):
        region = Region(name="Australasia", varieties=["AU", "NZ"], probability=0.9)
        unsure = {"variety": None, "probability": None, "reason": "not_sure", "region": region}
        for row in odds / odds.sum(axis=1, keepdims=True):
            shares = dict(zip(names, row, strict=True))
            yield Prediction(**unsure, probabilities=shares, candidates=[], words=9)

    table = {"text": truth, "prediction": rng.random(1500) < 0.2 + 0.3 * (truth == "IN")}
    return audit(table, AuditOptions(**options), classify=classify), {"truth": truth}


def test_only_varieties_that_are_there_and_can_be_told_apart_are_audited(tmp_path):
    found, table = modelled(["NZ", "GB", "GB", "GB", "IN", "IN"], 1.5)
    result = found.result
    assert (result.reference, [gap.variety for gap in result.gaps]) == ("GB", ["Australasia", "IN"])
    assert result.options.groups == {"Australasia": ["AU", "NZ"], "unknown": ["IE"]}
    assert (result.inference.declined, result.comparisons) == ({}, 2)
    corrected = found.corrected(label(tmp_path / "a.csv", table, result.inference.sample)).result
    assert [gap.verdict for gap in corrected.gaps] == ["inconclusive", "gap"]


def test_a_model_that_cannot_support_the_audit_stops_it():
    for present, options in ((["GB"], {}), (["GB", "IN"], {"reference": "IE"})):
        with pytest.raises(InputError, match="cannot tell"):
            modelled(present, **options)
    with pytest.raises(InputError, match="cannot tell"):
        modelled(["GB", "IN"], 0.3)
    kept, _ = modelled(["GB", "IN"], 0.3, groups={"GB": ["GB"], "IN": ["IN"]}, reference="GB")
    assert [gap.variety for gap in kept.result.gaps] == ["IN"]


def test_an_impossible_estimate_is_left_undefined():
    p = np.tile([0.49, 0.51], 200)
    found = audit({"p": p, "score": 0.1 + 0.8 * (p > 0.5)}, OPTIONS).result.gaps[0].sensitivity
    assert (found.linear.difference, found.high <= 0.8 + 1e-9) == (None, True)


def test_the_english_starter_finds_the_three_varieties_that_are_there(data):
    with gzip.open(data / "text/reddit-2013/en.jsonl.gz") as file:
        posts = list(map(json.loads, file))
    names = ["AU", "GB", "IN"]
    posts = [post for name in names for post in [p for p in posts if p["variety"] == name][:400]]
    rng, indian = np.random.default_rng(0), np.arange(1200) >= 800
    table = {"text": [post["text"] for post in posts], "score": rng.random(1200) / 2 + indian / 5}
    result = audit(table, AuditOptions(reference="IN"), classify=starter("en").predict).result
    assert [gap.variety for gap in result.gaps] == names[:2]
    assert all(gap.sensitivity.low < -0.2 < gap.sensitivity.high < 0 for gap in result.gaps)
