"""Scores that hold in production, on invented corpora with planted traps."""

import random

import pytest

from isogloss.corpus import read_corpus
from isogloss.reports.varieties import similarity_report
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.similarity import Evidence, compare
from isogloss.varieties import train
from tests.support import invented


def columns(rows, *names):
    return dict(zip(("text", "variety", *names), zip(*rows, strict=True), strict=True))


def habit(name):
    """Some words that only one author or source uses."""
    draw = random.Random(name)
    return " ".join("".join(draw.choices("bcdfgkmpaeiou", k=6)) for _ in range(3))


def test_the_headline_is_the_score_on_rows(client, cli, tmp_path):
    rows = [(invented.text(v, 6, n), v) for v in invented.MARKERS for n in range(500)]
    scores = client.models.train(columns(rows), name="posts", folds=2).wait().evaluation
    assert scores.rows.median_words == 6
    # One word in six is a marker, so a third of the rows have none, and two in three of those fail.
    assert scores.rows.accuracy == pytest.approx(0.77, abs=0.07)
    assert scores.accuracy > 0.95 > 0.85 > scores.cross_validation.rows_macro_f1.maximum
    page = client.models.report("posts", tmp_path / "report.html").read_text("utf-8")
    assert f"right answer for {scores.rows.accuracy:.0%} of {scores.rows.samples} rows" in page
    assert "Of 1,500 rows" in page
    assert cli("evaluate", "posts").startswith("Scores on your own rows")


def test_authors_do_not_pass_for_varieties():
    rows = [
        (f"{invented.text('Hill', 12, f'{author} {n}')} {habit(author)}", "AB"[author % 2], author)
        for author in range(60)
        for n in range(12)
    ]
    card = train(read_corpus(columns(rows, "author"))).card
    assert card.evaluation.rows.accuracy < 0.75
    assert "Rows with the same 'author'" in card.notes[0]
    leaky = read_corpus(columns(rows, "author"), options=CorpusOptions(group=""))
    assert train(leaky).card.evaluation.rows.accuracy > 0.95


def test_too_few_groups_are_named_as_the_cause():
    rows = [
        (invented.text(v, 30, n), v, f"{v}.example") for v in invented.MARKERS for n in range(9)
    ]
    card = train(read_corpus(columns(rows, "site"))).card
    assert card.evaluation is None
    assert "too few groups to score 'Hill', 'Lake', 'Moor'" in card.notes[1]


def test_a_model_of_several_sources_is_modest_on_a_new_one():
    """A topic marks A in three sources and B in the fourth, so it is right three times in four."""
    rows = [
        (f"{invented.text('Hill', 12, f'{s}{v}{n}')} {habit((v == 'A') != (s == 'd'))}", v, s)
        for s, size in {"a": 200, "b": 200, "c": 200, "d": 20}.items()
        for v in "AB"
        for n in range(size)
    ]
    new = [f"{invented.text('Hill', 12, n)} {habit(True)}" for n in range(20)]
    model, unaware = (train(read_corpus(columns(rows, name))) for name in ("source", "other"))
    assert model.card.evaluation.rows.accuracy > 0.9
    assert model.card.unseen[0].length == "document"
    assert model.card.unseen[0].accuracy == pytest.approx(0.75, abs=0.03)
    assert not unaware.card.unseen
    sure, too_sure = (m.judge(new).probabilities.max(axis=1).mean() for m in (model, unaware))
    assert sure < 0.8
    assert too_sure > 0.9


def test_varieties_with_a_source_each_are_warned_of():
    rows = [(invented.text(v, 30, n), v, v) for v in invented.MARKERS for n in range(9)]
    card = train(read_corpus(columns(rows, "source"))).card
    assert not card.unseen
    assert any("may know the source and not the variety" in note for note in card.notes)


def test_a_mistyped_label_changes_no_finding():
    rows = [(invented.text(v, 60, n), v) for v in invented.MARKERS for n in range(60)]

    def compared(rows):
        corpus = read_corpus(columns(rows))
        return compare(Evidence.of(train(corpus), corpus))

    slip = (invented.text("Hill", 60, "slip"), "Hilll")
    clean, found = compared(rows), compared([*rows, slip])
    assert found.unevaluated == ["Hilll"]
    assert (found.uniqueness[-1].variety, found.uniqueness[-1].rank) == ("Hilll", None)
    kept = found.to_frame().drop(index="Hilll", columns="Hilll")
    assert kept.to_numpy() == pytest.approx(clean.to_frame().to_numpy(), abs=0.02)
    assert "Hilll" not in similarity_report(found).finding
    assert similarity_report(compared([*rows[:120], slip])).finding.startswith("With two varieties")
