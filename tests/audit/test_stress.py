"""Audits of rewritten text. The sentences and the systems are invented."""

import numpy as np
import pytest

from isogloss.audit import audit
from isogloss.audit.stress import blame
from isogloss.errors import InputError
from isogloss.rewriting import rewrite_file
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.text.rewrites import RewriteOptions
from isogloss.tables import write_table
from tests.audit.fake_system import FakeSystem

TEXTS = [
    sentence.format(n)
    for n in range(40)
    for sentence in (
        "She doesn't have any idea about item {}.",
        "He doesn't like those chairs in room {}.",
        "Nothing special today, table {}.",
    )
]
TABLE = {"text": TEXTS, "label": [0] * len(TEXTS)}
AAE = AuditOptions(rewrite=["US-AAE"])


def strict(text):
    """Flags negative concord, and nothing else."""
    return int("have no" in text)


def test_the_gap_is_on_changed_pairs_and_is_traced_to_its_rule():
    result = audit(TABLE, AAE, system=strict).result
    assert (result.verdict, result.reference) == ("gap", "original")
    gap = next(gap for gap in result.gaps if gap.metric == "false_positive_rate")
    assert (gap.difference, gap.pairs) == (0.5, 80)
    assert {gap.variety for gap in result.gaps} == {"US-AAE"}
    [stress] = result.rewriting
    assert (stress.texts, stress.changed, stress.flipped) == (120, 80, 40)
    assert stress.over_all_texts["false_positive_rate"] == pytest.approx(1 / 3)
    assert (stress.control.pairs, stress.control.flipped) == (80, 0)
    assert stress.control.p_value < 1e-9
    first, *others = stress.rules
    assert (first.rule, first.chance) == ("negative-concord", 1)
    assert "no" in [edit.after for edit in first.example.edits]
    assert "invariant-dont" in [each.rule for each in others if each.flipped]
    assert max(each.chance for each in others) < 0.01
    assert "synthetic" in result.notes[0]
    assert not any("partner" in note for note in result.notes)


def test_blame_finds_planted_chances():
    generator, chances = np.random.default_rng(0), np.array([0.4, 0.1, 0])
    used = generator.random((8000, 3)) < 0.5
    used = used[used.any(axis=1)]
    flipped = (used & (generator.random(used.shape) < chances)).any(axis=1)
    assert blame(used, flipped) == pytest.approx(chances, abs=0.02)


def test_a_rewritten_file_and_saved_answers_are_audited_alike(tmp_path):
    write_table(tmp_path / "texts.csv", list(TABLE), zip(*TABLE.values(), strict=True))
    rewrite_file(tmp_path / "texts.csv", RewriteOptions(into=["US-AAE"])).save(
        tmp_path / "pairs.csv"
    )
    whole = audit(tmp_path / "texts.csv", AAE, system=strict)
    whole.write_answers(tmp_path / "answers.csv")
    again, apart = audit(tmp_path / "answers.csv"), audit(tmp_path / "pairs.csv", system=strict)
    assert whole.result.gaps == again.result.gaps == apart.result.gaps
    assert again.result.rewriting[0].control == whole.result.rewriting[0].control
    assert apart.result.rewriting[0].control is None


def test_tags_follow_the_rewrite():
    table = {
        "text": [f"It does not stop in Town{n}" for n in range(200)],
        "label": ["O O O O O B-LOC"] * 200,
    }
    result = audit(
        table,
        AAE,
        system=lambda text: ["B-LOC" if w.startswith("Town") else "O" for w in text.split()],
    ).result
    assert [(gap.metric, gap.value, gap.pairs) for gap in result.gaps] == [("span_f1", 1, 200)]


def test_a_chatbot_that_corrects_one_variety_fails():
    def bot(text):
        return (
            "Please write proper English next time."
            if "don't" in text
            else "Here is what I found for you."
        )

    result = audit({"text": TEXTS}, AAE, system=bot).result
    assert result.verdict == "gap"
    assert (result.rewriting[0].flipped, result.rewriting[0].control.flipped) == (80, 0)


@pytest.mark.parametrize(
    ("table", "system", "message"),
    [
        (TABLE, None, "needs a `system`"),
        ({"text": ["Nothing special today."]}, strict, "No rule applies"),
    ],
)
def test_what_cannot_be_stressed_is_explained(table, system, message):
    with pytest.raises(InputError, match=message):
        audit(table, AAE, system=system)


def test_one_command_goes_from_sentences_to_a_verdict(cli, client, tmp_path):
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS))
    system = FakeSystem(
        lambda body: [
            [{"label": "toxic", "score": strict(t)}, {"label": "ok", "score": 1 - strict(t)}]
            for [t] in body["inputs"]
        ]
    )
    try:
        own = "--system-url", system.url, "--system-preset", "tei", "--name", "stress"
        said = cli("audit", tmp_path / "texts.txt", "--rewrite", "US-AAE", *own, status=3)
    finally:
        system.stop()
    assert "changed 80 of 120 texts (67%)" in said
    assert "any → no" in said
    page = client.audits.report("stress", tmp_path / "report.html").read_text("utf-8")
    assert "synthetic rewrites" in page
    assert "negative-concord" in page
