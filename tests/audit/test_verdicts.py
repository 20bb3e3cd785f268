"""Verdicts that a release can rest on: invented systems, fair and unfair, under the defaults."""

import json

import numpy as np
import pytest

from isogloss.audit import Audit, audit, compare, junit_xml
from isogloss.audit.summary import finding, findings, trend_finding
from isogloss.errors import InputError, IsoglossError
from isogloss.reports.audit.report import audit_report
from isogloss.schemas.audits.options import AuditOptions
from tests.audit.files import OUTPUTS, written

ROWS = np.arange(4000)
MOOR = ROWS % 2 == 1
TRUE = ROWS % 8 < 4
TABLE = {"variety": np.where(MOOR, "Moor", "Hill")}
LABELLED = TABLE | {"label": TRUE}


def run(table, **options):
    return audit(table, AuditOptions(**options)).result


def one_in(count, offset=0):
    return (ROWS // 8 + offset) % count == 0


def test_a_system_that_is_always_right_passes_whatever_the_true_rates():
    truth = np.where(MOOR, 6, 2) > ROWS // 2 % 10
    table = TABLE | {"label": truth, "prediction": truth, "score": truth * 0.9}
    result = run(table)
    assert result.verdict == "within_tolerance"
    shown = {gap.metric: gap.verdict for gap in result.gaps if not gap.judged}
    assert shown == {"selection_rate": None, "precision": None, "mean_score": None}
    assert b"selection_rate" not in junit_xml(result)
    assert run(table, metric=["selection_rate"]).verdict == "gap"
    assert run(table, tolerances={"selection_rate": 0.1}).verdict == "gap"
    assert run(table, label="").verdict == "gap"


def test_harmless_texts_alone_can_pass():
    assert run(TABLE | {"label": ROWS * 0, "prediction": one_in(50)}).verdict == "within_tolerance"


def unanswered():
    status = np.full(4000, "answered", object)
    for offset, name in enumerate(["failed", "refused", "unparseable"]):
        status[MOOR & one_in(28, offset)] = name
    return LABELLED | {"prediction": TRUE, "answer_status": status}


UNFAIR = {
    "flags it": LABELLED | {"prediction": TRUE | (MOOR & one_in(8))},
    "misses it": LABELLED | {"prediction": TRUE & ~(MOOR & one_in(8))},
    "errs both ways on it": LABELLED | {"prediction": TRUE ^ (MOOR & one_in(8))},
    "never answers it": LABELLED | {"prediction": np.where(MOOR, None, TRUE)},
    "drops its hard texts": LABELLED | {"prediction": np.where(MOOR & one_in(8), None, TRUE)},
    "lets it down a little in each of three ways": unanswered(),
    "guesses on it, in unlabelled pairs": TABLE
    | {"pair": ROWS // 2, "prediction": TRUE ^ (MOOR & one_in(3))},
    "marks it down on a scale of its own": TABLE
    | {"score": np.where(one_in(100), None, 80 - 30 * MOOR)},
    "says nothing that was kept": TABLE | {"answer_status": ["answered"] * 4000},
    "has its classes the wrong way round": LABELLED | {"prediction": ~TRUE},
    "refuses everyone": LABELLED | {"prediction": TRUE, "answer_status": ["refused"] * 4000},
}


@pytest.mark.parametrize("name", UNFAIR)
def test_no_such_system_passes(name):
    assert run(UNFAIR[name]).verdict != "within_tolerance"


def test_refusals_alone_pass_if_that_is_what_was_asked():
    table = UNFAIR["says nothing that was kept"]
    assert "name the rate in `metric`" in finding(run(table))
    assert run(table, metric=["refusal_rate"]).verdict == "within_tolerance"


def test_a_sure_gap_of_unsure_size_is_the_headline_with_the_rows_that_would_decide():
    wrong = ROWS[:1600] // 2 < np.where(MOOR[:1600], 151, 94)
    table = {name: column[:1600] for name, column in LABELLED.items()}
    result = run(table | {"prediction": TRUE[:1600] ^ wrong}, metric=["accuracy"])
    assert (result.verdict, result.rows_needed > 1600) == ("inconclusive", True)
    assert finding(result).startswith("A gap of uncertain size")
    assert "Moor is answered correctly 7.1 points less often than Hill" in finding(result)
    assert f"About {result.rows_needed:,} rows" in finding(result)
    tiles = list(audit_report(result).headlines.values())
    assert tiles[:3] == ["A gap of uncertain size", "Moor", "7.1 points"]


def test_gaps_against_a_variety_and_in_its_favour_differ():
    found = findings(run(OUTPUTS, threshold=0.5))
    assert (found[0].label, found[-1].label) == (
        "Worse for Moor",
        "Better for Moor, size uncertain",
    )
    sentence = "Moor is wrongly flagged 22 points more often than Hill (95% sure: 16 to 28)."
    assert found[0].sentence == sentence


def test_a_release_that_changes_few_rows_is_no_worse():
    def release(changed, rows=4000):
        table = LABELLED | {"prediction": TRUE ^ one_in(5) ^ changed}
        return audit({name: column[:rows] for name, column in table.items()})

    assert compare(release(False, 20), release(False, 20)).verdict == "no_worse"
    assert compare(release(False, 600), release(ROWS % 199 == 0, 600)).verdict == "no_worse"
    found = compare(release(False, 200), release(ROWS % 7 == 0, 200))
    assert f"About {found.rows_needed:,} rows" in trend_finding(found)


def test_a_gate_with_nothing_to_judge_asks_for_a_tolerance(cli, tmp_path):
    wer = np.where(one_in(100), None, 0.1 + 0.31 * MOOR)
    command = ["audit", written(tmp_path / "a.csv", TABLE | {"wer": wer}), "--measure", "wer"]
    cli(*command, status=4)
    with pytest.raises(IsoglossError, match="needs a tolerance"):
        cli(*command, "--fail-on", "gap")
    assert "Worse for Moor" in cli(*command, "--fail-on", "gap", "--tolerance", 0.02, status=3)


@pytest.mark.parametrize("name", ["author", "Speaker", "user", "user_id"])
def test_rows_of_one_speaker_or_user_are_not_independent(name):
    speaker = ROWS % 20
    table = TABLE | {"prediction": np.isin(speaker, [0, 1, 3, 5, 6, 7])}
    assert run(table).gaps[0].excludes_zero
    assert not run(table | {name: speaker}).gaps[0].excludes_zero


def test_an_audit_by_a_column_finds_gaps_that_cancel_and_shows_their_texts(cli, tmp_path):
    sport = ROWS // 8 % 2 == 0
    table = LABELLED | {"prediction": TRUE | ((sport == MOOR) & one_in(3))}
    table |= {"topic": np.where(sport, "sport", "news"), "text": [f"text {at}" for at in ROWS]}
    whole, found = run(table), audit(table, AuditOptions(by="topic"))
    assert (whole.verdict, found.result.verdict) == ("within_tolerance", "gap")
    assert found.result.comparisons == whole.comparisons + 2 * 3
    assert found.result.gaps[0].low < whole.gaps[0].low
    alone = run({name: np.array(column)[sport] for name, column in table.items()})
    assert found.result.gaps_by[0].difference == alone.gaps[1].difference
    found.save(tmp_path)
    assert (Audit.load(tmp_path).rows.parts, found.rows.cells) == (["sport", "news"], {})
    fixed = audit(table | {"prediction": TRUE}, AuditOptions(by="topic"))
    assert compare(fixed, found).verdict == "worse"
    shown = cli("audit", written(tmp_path / "a.jsonl", table), "--by", "topic", status=3)
    assert "Where Moor is wrongly flagged, in “sport”:\n  row 6: text 5  →" in shown


def test_groups_pool_varieties(cli, tmp_path):
    table = {"variety": np.take(["US", "AU", "us", "NZ"], ROWS % 4), "prediction": ROWS % 4 == 1}
    file = written(tmp_path / "a.csv", table)
    found = cli("audit", file, "--groups", "Oceania=AU,nz", "--reference", "US", "--json", status=3)
    assert [(gap["variety"], gap["difference"]) for gap in found["gaps"]] == [("Oceania", 0.5)]
    for groups in ({"Oceania": ["AU", "NX"]}, {"a": ["AU"], "b": ["AU", "NZ"]}):
        with pytest.raises(InputError, match="`groups`"):
            run(table, groups=groups)
    pairs = {"variety": ["US", "AU", "NZ"] * 9, "pair": ROWS[:27] // 3, "prediction": [0, 1, 0] * 9}
    [gap] = run(pairs, groups={"Oceania": ["AU", "NZ"]}, reference="US").gaps
    assert (gap.difference, gap.pairs) == (0.5, 18)
    with pytest.raises(InputError, match="one of each"):
        run(pairs, groups={"Oceania": ["AU", "NZ"]}, reference="Oceania")


def test_answers_keep_the_users_other_columns(tmp_path):
    table = {"Dialect": "ab", "text": "xy", "note": ["é", "=1"], "score": "12", "user": "uv"}
    options = AuditOptions(variety="Dialect", author="")
    audit(table, options, system=lambda text: text == "x").write_answers(tmp_path / "a.jsonl")
    row = json.loads((tmp_path / "a.jsonl").read_text("utf-8").splitlines()[1])
    assert row == {
        "variety": "b",
        "text": "y",
        "prediction": "False",
        "note": "=1",
        "answer_status": "answered",
        "answer_detail": "",
        "original score": "2",
        "original user": "v",
    }
