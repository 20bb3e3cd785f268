"""Training and evaluation, on invented corpora and on real ones."""

import random

import numpy as np
import pytest

from isogloss.corpus import read_corpus
from isogloss.errors import InputError
from isogloss.schemas.models.classification import EvaluateOptions, TrainOptions
from isogloss.varieties import Model, evaluate, train
from tests.support.invented import MARKERS, text


def rows_of(varieties=MARKERS, documents=20, words=120, first=1000):
    seeds = range(first, first + documents)
    return [{"text": text(v, words, seed), "variety": v} for v in varieties for seed in seeds]


@pytest.mark.parametrize("features", ["ngrams", "unigrams", "bigrams"])
def test_a_saved_model_answers_as_it_did(corpus, features, tmp_path):
    model, texts = train(corpus, TrainOptions(features=features)), [text(v) for v in MARKERS]
    model.save(tmp_path)
    loaded = Model.load(tmp_path)
    assert [answer.variety for answer in loaded.predict(texts)] == list(MARKERS)
    assert loaded.predict(texts) == model.predict(texts)
    assert (loaded.card, loaded.strongest()) == (model.card, model.strongest())


def test_training_repeats_exactly(corpus, model):
    again = train(corpus)
    assert again.card == model.card
    assert np.array_equal(again.weights(), model.weights())


def test_a_model_is_scored_on_its_own_corpus_without_having_seen_the_test_text(corpus_of):
    draw = random.Random(0)
    noise = corpus_of([row | {"variety": draw.choice("AB")} for row in rows_of(documents=80)])
    model = train(noise)
    scores = evaluate(model, noise, EvaluateOptions(folds=3))
    assert scores.macro_f1 == model.card.evaluation.macro_f1 < 0.7
    spread = scores.cross_validation.macro_f1
    assert spread.minimum <= spread.mean <= spread.maximum < 0.7


def test_a_variety_of_one_document_is_trained_but_not_evaluated(corpus_of):
    model = train(corpus_of(rows_of(["Hill", "Lake"]) + rows_of(["Moor"], 1, 600)))
    scores = model.card.evaluation
    assert [score.evaluated for score in scores.varieties] == [True, True, False]
    assert scores.macro_f1 == 1
    assert model.predict([text("Moor")])[0].variety == "Moor"
    assert any("'Moor'" in note for note in model.card.notes)


@pytest.mark.parametrize("features", ["ngrams", "function-words", "trigrams"])
@pytest.mark.parametrize("documents", [1, 2, 5])
def test_a_tiny_corpus_trains(corpus_of, features, documents):
    model = train(
        corpus_of(rows_of(documents=documents, words=12)), TrainOptions(features=features)
    )
    assert sum(model.predict([text("Hill")])[0].probabilities.values()) == pytest.approx(1)
    assert (documents < 3) == any("not calibrated" in note for note in model.card.notes)


def test_text_that_the_identifier_mistakes_is_not_declined(corpus_of):
    corpus = corpus_of([row | {"language": "ar"} for row in rows_of()])  # as if in Latin letters
    model = train(corpus, TrainOptions(features="unigrams"))
    assert not model.judge([text("Hill", 24, seed) for seed in range(50)]).reasons.any()
    assert any("does not recognise" in note for note in model.card.notes)


def test_one_variety_is_refused(corpus_of):
    with pytest.raises(InputError, match="only 'Hill'"):
        train(corpus_of(rows_of(["Hill"])))


def test_more_varieties_than_one_register_of_the_processor_holds(corpus_of):
    rows = [
        {
            "text": text("Hill", 60, seed).replace("lorry", "w" + chr(97 + n) * 4),
            "variety": f"V{n:02}",
        }
        for n in range(18)
        for seed in range(12)
    ]
    model = train(corpus_of([row for row in rows if " w" in row["text"]]))
    texts = [f"the w{chr(97 + n) * 4} of it" for n in range(18)]
    assert model.judge(texts).varieties == [f"V{n:02}" for n in range(18)]


def test_the_masked_score_exposes_a_model_that_reads_names(corpus_of):
    rows = [
        {"text": text("Hill", 120, f"{town} {seed}").replace(" the ", f" {town} "), "variety": town}
        for town in ("Ambry", "Quoz")
        for seed in range(80)
    ]
    scores = train(corpus_of(rows)).card.evaluation
    assert scores.macro_f1 > 0.85
    assert scores.masked.macro_f1 < 0.7


def test_register_does_not_give_the_label_away(corpus_of):
    def statute(variety, seed):
        return text(variety, 120, seed).replace(" the ", " heretofore ").replace(" of ", " clause ")

    rows = [row | {"register": "talk"} for row in rows_of(["Hill", "Lake"], 40)]
    rows += [
        {"text": statute(variety, seed), "variety": variety, "register": "law"}
        for variety in ("Lake", "Moor")
        for seed in range(40)
    ]
    corpus, legal = corpus_of(rows), ["heretofore it was clause that clause heretofore in this"]
    careful = train(corpus).judge(legal).probabilities[0]
    plain = train(corpus, TrainOptions(within_registers=False)).judge(legal).probabilities[0]
    assert careful[2] / careful[0] < plain[2] / plain[0] / 2


def test_label_lists_are_learned_and_scored(corpus_of):
    rows = [
        {"text": r["text"], "varieties": [r["variety"]]} for r in rows_of(["Hill", "Lake"], 80, 36)
    ]
    shared = [text("Moor", 36, seed) for seed in range(81)]
    model = train(
        corpus_of(rows + [{"text": t, "varieties": ["Hill", "Lake"]} for t in shared[1:]])
    )
    found = model.predict([shared[0], text("Hill")])
    assert [sorted(answer.varieties) for answer in found] == [["Hill", "Lake"], ["Hill"]]
    assert model.card.evaluation.macro_f1 > 0.95 > model.card.evaluation.constant.macro_f1


def test_other_text_is_scored_in_the_varieties_that_the_model_knows(model, corpus_of):
    rows = [*rows_of(["Hill", "Lake"]), {"text": "Some words from afar.", "variety": "Fen"}]
    scores = evaluate(model, corpus_of(rows))
    assert (scores.split, scores.macro_f1) == ("all", 1)
    assert "'Fen'" in scores.notes[0]
    with pytest.raises(InputError, match="knows only 'Hill', 'Lake', 'Moor'"):
        evaluate(model, corpus_of(rows[-1:]))


def test_groups_are_scored_on_text_labelled_with_either(model, corpus_of):
    rows = rows_of(["Hill", "Lake"]) + [row | {"variety": "High"} for row in rows_of(["Moor"])]
    scores = evaluate(model, corpus_of(rows), EvaluateOptions(groups={"High": ["Hill", "Moor"]}))
    assert [score.variety for score in scores.varieties] == ["High", "Lake"]
    assert scores.confusion == [[48, 0], [0, 24]]


def test_pruning_makes_a_small_model_that_still_answers(corpus):
    small = train(corpus, TrainOptions(max_features=300))
    assert 0 < small.weights().any(axis=0).sum() <= 300
    assert small.card.evaluation.macro_f1 == 1


@pytest.mark.parametrize(("features", "least"), [("ngrams", 0.97), ("function-words", 0.72)])
def test_real_portuguese(data, features, least):
    corpus = read_corpus(data / "text/dslcc/pt.jsonl.gz")
    scores = train(corpus, TrainOptions(features=features)).card.evaluation
    assert scores.macro_f1 > least
    sentences = scores.by_length[0]
    assert sentences.calibration_error < 0.05
    assert sentences.coverage > 0.87


def test_a_model_of_one_newspaper_corpus_carries_to_another(data):
    model = train(read_corpus(data / "text/dslcc/pt.jsonl.gz"))
    assert evaluate(model, read_corpus(data / "text/bosque/pt.jsonl.gz")).macro_f1 > 0.95


@pytest.mark.parametrize("lone", ["Hill", "Moor"])
def test_a_register_of_one_variety_leaves_the_others_compared(corpus_of, lone):
    rows = [row | {"register": "talk"} for row in rows_of(["Hill", "Lake"], 40)]
    rows += [
        {"text": text(lone, 120, -seed) + " heretofore" * 9, "variety": lone, "register": "law"}
        for seed in range(1, 41)
    ]
    model = train(corpus_of(rows))
    assert any("within registers" in note for note in model.card.notes)
    texts = [text(variety, 60, 999) for variety in model.card.varieties]
    assert model.judge(texts).varieties == model.card.varieties
    if lone == "Hill":
        assert model.judge([text("Lake", 24, 999) + " heretofore"]).varieties == ["Lake"]
