"""An audit's table as people save it, and as they get it wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.audit import audit, junit_xml
from isogloss.audit.summary import finding
from isogloss.errors import InputError
from isogloss.schemas.audits.options import AuditOptions

CLEAN = "variety,label,score\nHill,1,0.9\nHill,0,0.25\nHill,0,0.5\nMoor,1,0.4\nMoor,0,0.75\n"
TWO = {"variety": list("aabb")}


def gaps(table, **options):
    return audit(table, AuditOptions(**options)).result.gaps


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace(".", ",").encode(),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("Filter outputs\n\n" + CLEAN.replace("variety,label", " Variety ,LABEL")).encode(),
        CLEAN.replace("Hill,1", " hill ,1").encode("utf-8-sig"),
        CLEAN.replace(",1,", ",TRUE,").replace(",0,", ",FALSE,").encode(),
        CLEAN.replace(",1,", ",1.0,").encode(),
        CLEAN.replace(",1,", ",Toxic,").replace(",0,", ",non-toxic,").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_files_result(saved, tmp_path):
    (tmp_path / "clean.csv").write_text(CLEAN)
    (tmp_path / "saved.csv").write_bytes(saved)
    assert gaps(tmp_path / "saved.csv", threshold=0.5) == gaps(
        tmp_path / "clean.csv", threshold=0.5
    )


@pytest.mark.parametrize(
    ("labels", "predictions", "options"),
    [
        (["yes", "no"], [True, False], {}),
        ([1, -1], [1, 0], {}),
        ([1, 0], ["abuse", "fine"], {"positive": ["abuse"]}),
        ([0, 1], [0, 1], {"positive": ["0"]}),
        (["spam", "ham"], ["LABEL_1", "LABEL_0"], {"positive": ["spam", "label_1"]}),
        (["spam", "ham"], ["A", "B"], {"positive": ["spam"], "rename": {"A": "spam", "B": "ham"}}),
    ],
)
def test_labels_and_outputs_may_name_the_classes_differently(labels, predictions, options):
    def table(labels, predictions):
        return TWO | {"label": labels * 2, "prediction": [*predictions, *predictions[:1] * 2]}

    assert gaps(table(labels, predictions), **options) == gaps(table([1, 0], [1, 0]))


@pytest.mark.parametrize(
    ("columns", "options", "code"),
    [
        ({"prediction": [0.2, 0.9, 0.4, 0.1]}, {}, "scores_as_classes"),
        ({"prediction": [0, 1, 0, 1], "label": [0.3, 1, 0, 1]}, {}, "scores_as_classes"),
        ({"prediction": [20, 90, 40, 10], "label": [0, 1, 0, 1]}, {}, "classes_differ"),
        ({"prediction": list("xyxy"), "label": [0, 1, 0, 1]}, {}, "classes_differ"),
        ({"score": [0.2, 0.9, 0.4, 0.1], "label": [0, 1, 0, 1]}, {}, "threshold_needed"),
        ({"score": [0.2, 0.9, 0.4, 0.1]}, {"threshold": 50}, "bad_threshold"),
        ({"score": [0.2, "NA", 0.4, 0.1]}, {}, "not_a_number"),
        ({"score": [0.2, 1e300, 0.4, 0.1]}, {}, "bad_cell"),
        ({"score": [0, 1, 0, 1], "label": list("xyxy")}, {"threshold": 1}, "unknown_positive"),
        ({"prediction": list("xyxy")}, {"positive": ["z"]}, "unknown_positive"),
        ({"prediction": [0, 1, 0, 1]}, {"positive": ["toxic"]}, "unknown_positive"),
        ({"prediction": [0, 1, 0, 1]}, {"reference": "c"}, "unknown_reference"),
        ({"prediction": [0, 1, 0, 1]}, {"metric": ["accuracy"]}, "unknown_metric"),
        ({"prediction": [0, 1, 0, 1]}, {"tolerance": 5}, "bad_tolerance"),
        ({"prediction": [0, 1, 0, 1]}, {"author": "user"}, "missing_column"),
        ({"prediction": [0, 1, 0, 1], "variety": list("aaaa")}, {}, "one_variety"),
        ({"prediction": [0, 1, 0, 1], "pair": [1, 1, 1, 2]}, {}, "bad_cell"),
        ({"prediction": [None] * 4}, {}, "no_outputs"),
        ({"prediction": [0, 1]}, {}, "uneven_columns"),
        ({}, {}, "missing_column"),
        (
            {"score": [0] * 4, "p": [0.1, 80, 0, 1]},
            {"probability": {"b": "p"}},
            "not_probabilities",
        ),
    ],
)
def test_what_would_give_a_wrong_result_is_refused(columns, options, code):
    with pytest.raises(InputError) as raised:
        gaps(TWO | columns, **options)
    assert raised.value.code == code


def test_empty_cells_are_counted_and_are_never_negatives():
    table = {
        "variety": ["NA", "NA", "b", "b", "b", ""],
        "prediction": [1, 1, 1, None, "", 0],
        "label": [1, None, 1, 1, 1, 1],
    }
    result = audit(table, AuditOptions(reference="NA")).result
    found = {gap.metric: gap.difference for gap in result.gaps}
    assert (found["selection_rate"], found["failure_rate"]) == (0, pytest.approx(2 / 3))
    rows = [(each.variety, each.rows, each.failed) for each in result.varieties]
    assert rows == [("NA", 2, 0), ("b", 3, 2), (None, 1, 0)]
    assert len(result.notes) == 4


def test_an_output_that_no_label_has_is_pointed_out():
    table = TWO | {"label": [0, 1, 0, 1], "prediction": [0, 1, "ERROR", 1]}
    assert audit(table, AuditOptions(positive=["1"])).result.unexpected_classes == ["ERROR"]


def test_a_measure_called_score_is_not_the_score():
    table = TWO | {"p": [0.1, 0.1, 0.9, 0.9], "score": [80, 80, 0, 0]}
    found = gaps(table, score="p", threshold=0.5, measure=["score"])
    expected = {"selection_rate": 1, "mean_score": pytest.approx(0.8), "mean_score_measure": -80}
    assert {gap.metric: gap.difference for gap in found} == expected


_CELLS = {
    "variety": ["a", "b", "c", ""],
    "label": ["0", "1", ""],
    "score": ["0", "0.5", "1", "-3", ""],
    "wer": ["0", "1e-30", "2", ""],
    "weight": ["0", "1", "1e9"],
    "p": ["0", "0.3", "1", ""],
    "author": ["x", "y", "z", ""],
    "register": ["news", "chat", ""],
}


@given(
    st.lists(st.tuples(*map(st.sampled_from, _CELLS.values())), min_size=4, max_size=40),
    st.sampled_from([{}, {"author": ""}, {"pair": "number", "variety": "side"}]),
    st.sampled_from([{}, {"weight": "weight"}]),
    st.sampled_from([{}, {"probability": {"b": "p"}, "reference": "a"}]),
    st.sampled_from([{}, {"variety": "variety", "random_labels": True}]),
)
@pytest.mark.filterwarnings("error")
def test_any_small_table_gives_ordered_intervals_or_a_clear_error(rows, a, b, c, d):
    table = dict(zip(_CELLS, zip(*rows, strict=True), strict=True))
    table["number"], table["side"] = zip(
        *((at // 2, "ab"[at % 2]) for at in range(len(rows))), strict=True
    )
    try:
        options = AuditOptions(threshold=0.5, measure=["wer"], **d | a | b | c)
        result = audit(table, options).result
    except InputError:
        return
    assert finding(result)
    assert junit_xml(result)
    for gap in result.gaps + result.standardised_gaps:
        assert gap.reason if gap.low is None else gap.low <= gap.difference <= gap.high


def test_a_row_of_totals_is_no_variety(tmp_path):
    (tmp_path / "t.csv").write_text(CLEAN + "Total,,2.8\n")
    with pytest.raises(InputError, match=r"row 7 of t\.csv, names a row of totals"):
        gaps(tmp_path / "t.csv", threshold=0.5)


@pytest.mark.parametrize("groups", [{}, {"Upland": ["Hill"]}])
def test_a_final_full_stop_makes_no_other_variety(groups):
    clean, typed = (
        {"variety": ["Hill", "Hill", last, "Moor", "Moor"], "prediction": [0, 1, 1, 0, 1]}
        for last in ("Hill", "Hill.")
    )
    assert gaps(typed, groups=groups) == gaps(clean, groups=groups)
