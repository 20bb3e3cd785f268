"""Task metrics, beside the field's libraries. The transcripts are invented."""

import csv
import json

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import CHRF

from isogloss.audit import Audit, audit
from isogloss.audit.tasks.counting import spans
from isogloss.audit.tasks.scores import TASKS
from isogloss.errors import InputError
from isogloss.schemas.audits.options import AuditOptions

SENTENCE = st.lists(st.sampled_from(["a", "the", "cat", "Cat", "sät", "mat."]), max_size=6).map(
    " ".join
)


def score(name, outputs, truths):
    return TASKS[name].score(TASKS[name].counts(outputs, truths).sum(axis=0))


def values(labels, outputs, *metrics, **options):
    """The scores of one variety, beside another that is always right."""
    table = {
        "variety": ["a"] * len(labels) + ["b"] * len(labels),
        "label": labels * 2,
        "prediction": outputs + labels,
    }
    result = audit(table, AuditOptions(metric=list(metrics), **options)).result
    return {each.metric: each.value for each in result.values if each.variety == "a"}


@given(st.lists(st.tuples(SENTENCE, SENTENCE, SENTENCE), min_size=1, max_size=5))
def test_scores_equal_jiwer_and_sacrebleu(rows):
    outputs, truths, others = map(list, zip(*rows, ("a cat", "the cat", "cat"), strict=True))
    single, both = [[truth] for truth in truths], list(zip(truths, others, strict=True))
    assert score("wer", outputs, single) == pytest.approx(jiwer.wer(truths, outputs))
    assert score("cer", outputs, single) == pytest.approx(jiwer.cer(truths, outputs))
    for ours, theirs in ((single, [truths]), (both, [truths, others])):
        expected = CHRF().corpus_score(outputs, theirs).score / 100
        assert score("chrf", outputs, ours) == pytest.approx(expected)


def test_counts_are_summed_before_they_are_divided():
    labels, outputs = (
        ["one two three four", "five", "", "six"],
        ["one two three four", "fife", "um", ""],
    )
    found = values(labels, outputs, "wer", "row_wer")
    assert found == pytest.approx({"wer": 3 / 6, "row_wer": 3 / 4})


def test_normalising_is_a_choice():
    labels, outputs = ["Hello, world.", "Good day"], ["hello world", "Good day"]
    assert values(labels, outputs, "wer") == pytest.approx({"wer": 0.5})
    assert values(labels, outputs, "wer", normalise=True) == {"wer": 0}


def test_answers_are_scored_against_the_best_alternative():
    labels = [json.dumps(["the Red Sea", "Red"]), "two big dogs", "none"]
    found = values(labels, ["red sea.", "two dogs", ""], "exact_match", "token_f1")
    assert found == pytest.approx({"exact_match": 1 / 3, "token_f1": (1 + 0.8 + 0) / 3})


def test_tags_are_read_as_spans():
    labels = ["B-PER I-PER O B-LOC", "O B-LOC", '["B-ORG", "O"]']
    assert values(labels, ["B-PER O O B-LOC", "", "B-ORG O"]) == pytest.approx({"span_f1": 4 / 7})
    assert spans(["S-A", "B-A", "E-A", "I-A", "U-B"]) == {
        (0, 1, "A"),
        (1, 3, "A"),
        (3, 4, "A"),
        (4, 5, "B"),
    }
    assert values(labels, ["O", "O B-LOC", "B-ORG O"])["unparseable_rate"] == pytest.approx(1 / 3)


def test_real_tags_are_no_classes(data):
    with (data / "audit/xsid-german/valid.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    table = {name: [row[name] for row in rows] for name in ("pair", "variety", "text", "slots")}
    table["prediction"] = [
        row["slots"].replace("I-", "B-") if row["variety"] == "gsw" else row["slots"]
        for row in rows
    ]
    result = audit(table, AuditOptions(label="slots", reference="de")).result
    verdicts = {(gap.variety, gap.metric): gap.verdict for gap in result.gaps}
    assert verdicts["gsw", "span_f1"] == "gap"
    assert verdicts["de-st", "span_f1"] == "within_tolerance"


def test_sentences_are_not_taken_for_classes():
    labels = [f"we saw {n} boats" for n in range(30)]
    with pytest.raises(InputError, match="holds sentences, not classes"):
        values(labels, labels)


def test_a_system_is_scored_on_its_own_words(tmp_path):
    table = {
        "variety": ["a", "b"] * 20,
        "text": [f"{'a' if n % 2 else 'the'} boat {n}" for n in range(40)],
        "label": [f"the boat {n}" for n in range(40)],
    }
    found = audit(
        table, AuditOptions(metric=["wer"]), system=lambda text: [{"translation_text": text}]
    )
    assert found.result.gaps[0].difference == pytest.approx(1 / 3)
    found.write_answers(tmp_path / "answers.csv")
    assert (
        audit(tmp_path / "answers.csv", AuditOptions(metric=["wer"])).result.gaps
        == found.result.gaps
    )
    found.save(tmp_path)
    assert Audit.load(tmp_path).judged(tolerance=0.5).result.verdict == "within_tolerance"


def test_the_command_audits_transcripts_by_speaker(cli, client, tmp_path):
    said = cli("audit", "examples/transcripts.csv", "--metric", "wer", "--name", "asr", status=3)
    assert "word error rate" in said
    assert any("'speaker'" in line for line in client.audits.get("asr").assumptions)
    assert "word error rate" in client.audits.report("asr", tmp_path / "report.html").read_text()
