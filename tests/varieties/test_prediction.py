"""What a model answers: probabilities, candidates, declining and explanations."""

import unicodedata

import numpy as np
import pytest

from isogloss.corpus import read_corpus
from isogloss.errors import InputError
from isogloss.features import Counts, pack
from isogloss.schemas.models.classification import Prediction, PredictOptions, TrainOptions
from isogloss.varieties import starter, train
from isogloss.varieties.linear.weights import Scores
from isogloss.varieties.prediction import explanation
from isogloss.varieties.prediction.calibration import Calibration, HeldOut, softmax
from isogloss.varieties.prediction.conformal import ConformalPredictor
from tests.support.images import ROOT
from tests.support.invented import MARKERS, text

VAGUE = "It was the time when they would write about this."


def ask(model, sentence, **options):
    return model.predict([sentence], PredictOptions(**options))[0]


def simulated(seed, count=6000):
    """Margins whose true log-odds are 1 times the margin at 10 words, and 4 times at 100."""
    random = np.random.default_rng(seed)
    words, margins = (
        random.choice([10, 100], count).astype(np.int32),
        random.normal(size=(count, 3)),
    )
    logits = margins * np.where(words == 10, 1, 4)[:, None] + random.gumbel(size=(count, 3))
    return margins.astype(np.float32), words, np.eye(3, dtype=bool)[logits.argmax(axis=1)]


@pytest.fixture(scope="module")
def calibration():
    margins, words, truth = simulated(0)
    held = HeldOut(Scores(margins, np.ones(len(words)), words), truth, np.zeros(len(words)), 100)
    return Calibration.fit(held, 0)


def test_calibration_recovers_the_slope_of_each_length(calibration):
    assert calibration.slope(np.array([10, 100])) == pytest.approx([1, 4], rel=0.1)


@pytest.mark.parametrize("level", [0.8, 0.9, 0.99])
@pytest.mark.parametrize("prior", [None, {"a": 8, "b": 1, "c": 1}])
def test_candidates_cover_at_the_level(calibration, level, prior):
    margins, words, truth = simulated(1, 20_000)
    frame = ConformalPredictor.of(
        list("abc"), calibration, PredictOptions(level=level, prior=prior)
    )
    p = frame.of_varieties(calibration, margins, words)
    covered = (p >= frame.floors[calibration.band(words), None])[truth]
    weights = truth @ (list(prior.values()) if prior else [1, 1, 1])
    assert np.average(covered, weights=weights) == pytest.approx(level, abs=0.015)


def test_an_answer_is_a_valid_prediction(model):
    answer = ask(model, text("Hill"), explain=True)
    assert Prediction.model_validate_json(answer.model_dump_json()) == answer
    assert (answer.variety, answer.candidates, answer.words) == ("Hill", ["Hill"], 60)


def test_counts_from_the_wire_give_the_same_answers(model):
    texts = [text("Lake"), VAGUE, ""]
    counts = Counts.from_bytes(model.features.transform(pack(texts)).to_bytes())
    assert model.predict(texts, features=counts) == model.predict(texts)
    assert model.predict([]) == []


def test_a_prior_follows_bayes_rule(model):
    plain = ask(model, VAGUE).probabilities
    answer = ask(model, VAGUE, prior={"Hill": 3, "Lake": 1}, level=0.999)
    odds = answer.probabilities["Hill"] / answer.probabilities["Lake"]
    assert odds == pytest.approx(3 * plain["Hill"] / plain["Lake"])
    assert answer.probabilities["Moor"] == 0
    assert "Moor" not in answer.candidates


def test_groups_sum_probabilities(model):
    plain = ask(model, VAGUE).probabilities
    expected = {"High": plain["Hill"] + plain["Moor"], "Lake": plain["Lake"]}
    found = ask(model, VAGUE, groups={"High": ["Hill", "Moor"]}).probabilities
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"prior": {"Fen": 1}}, "unknown_variety"),
        ({"prior": {"Hill": 0}}, "empty_prior"),
        ({"groups": {"A": ["Hill"], "B": ["Hill"]}}, "overlapping_groups"),
        ({"centre": {"Fen": 0.1}}, "unknown_variety"),
    ],
)
def test_a_question_that_does_not_fit_the_model_is_refused(model, options, code):
    with pytest.raises(InputError) as raised:
        ask(model, VAGUE, **options)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("sentence", "reason", "language"),
    [
        ("", "no_words", "en"),
        ("12 + 3 😀", "no_words", "en"),
        ("the", "too_little_evidence", "en"),
        ("Gestern sind wir mit dem Fahrrad an den See gefahren.", "other_language", "de"),
        ("La casa è grande e bella.", "other_language", "it"),
        ("今天天气很好。", "other_language", "zh"),
        ("Вчера мы ездили на озеро. " * 2000, "other_language", "ru"),
    ],
    ids=lambda value: value[:12],
)
def test_declining(model, sentence, reason, language):
    answer = ask(model, sentence)
    assert (answer.variety, answer.probability) == (None, None)
    assert (answer.reason, answer.language) == (reason, language)
    assert (ask(model, sentence, decline=False).variety is None) == (reason == "no_words")


def test_unfamiliar_text_is_flagged_and_still_answered(model):
    strange = ask(model, "Quarterly dividends exceeded every forecast despite volatile markets.")
    assert strange.unfamiliar
    assert strange.variety is not None
    assert model.judge([text("Hill", 100, -seed) for seed in range(100)]).unfamiliar.mean() < 0.2


def test_centring_corrects_a_register_that_leans(model):
    truth = [variety for variety in MARKERS for _ in range(20)]
    texts = [
        text(variety, 36, -seed) + " Robot lekker braai bakkie."
        for seed, variety in enumerate(truth)
    ]
    centred = model.judge(texts, PredictOptions(centre=model.centre(texts))).probabilities
    assert model.judge(texts).probabilities[:, 2].mean() > 0.5
    assert (np.array(list(MARKERS))[centred.argmax(axis=1)] == truth).mean() > 0.85
    with pytest.raises(InputError, match="20 texts or more"):
        model.centre(texts[:3])


def test_spans_point_into_the_text_as_sent(model):
    sent = unicodedata.normalize("NFD", "😀 Café  naïveté,\r\nthe lor\xadry was there.")
    strongest = ask(model, sent, explain=True, decline=False).spans[0]
    assert sent[strongest.start : strongest.end] == strongest.text == "lor\xadry"
    assert strongest.weight > 0


def test_a_long_text_is_explained_a_window_at_a_time(model, monkeypatch):
    sent = unicodedata.normalize("NFD", "It was the café. " * 30 + "The lorry was there.")
    whole = ask(model, sent, explain=True).spans[0]
    monkeypatch.setattr(explanation, "_WINDOW", 120)
    first, again = (a.spans[0] for a in model.predict([sent, sent], explain=True))
    assert (first.start, first.text) == (whole.start, "lorry")
    assert first.weight == again.weight == pytest.approx(whole.weight, rel=0.1)


@pytest.mark.parametrize("features", ["starter", "ngrams", "bigrams", "constructions"])
def test_texts_are_explained_together_as_they_are_alone(features, monkeypatch):
    letters = read_corpus(ROOT / "examples/village_letters.csv")
    own = (
        starter("en") if features == "starter" else train(letters, TrainOptions(features=features))
    )
    odd = ["", "G'day mate, this arvo, this arvo!", "?", "cafe\u0301 😀 do the needful", "One"]
    texts = [*odd, *letters.texts()[:6], *odd]
    monkeypatch.setattr(explanation, "_BATCH", 1000)

    def spans(answers):
        return [
            sorted((s.start, s.text, s.construction, s.marker, s.weight) for s in answer.spans)
            for answer in answers
        ]

    together = spans(own.predict(texts, explain=True, decline=False))
    alone = spans(ask(own, sent, explain=True, decline=False) for sent in texts)
    assert sum(map(len, together)) > 30
    for found, expected in zip(together, alone, strict=True):
        assert [span[:4] for span in found] == [span[:4] for span in expected]
        assert [span[4] for span in found] == pytest.approx([s[4] for s in expected], abs=1e-4)


def test_half_a_surrogate_pair_does_not_break_an_explanation(model):
    answer = ask(model, "\ud800 lorry \ud800", explain=True, decline=False)
    assert Prediction.model_validate_json(answer.model_dump_json()).spans[0].start == 2


def test_the_weights_of_tokens_add_up_to_the_log_odds(model, monkeypatch):
    own, sentence = model.classifier, "The truck, and the truck, had petrol."
    scores = own.linear.read(own.features, pack([sentence]))
    logits = own.calibration.logits(scores.margins, scores.words)[0]
    resting = own.calibration.logits(own.linear.bias[None], scores.words)[0]
    first, second = np.argsort(-softmax(logits[None])[0])[:2]
    moved = (logits - resting)[first] - (logits - resting)[second]
    monkeypatch.setattr(explanation, "_FAINT", 0)
    spans = ask(model, sentence, explain=True).spans
    assert sum(span.weight for span in spans) == pytest.approx(moved, abs=0.05)


def test_strongest_features_are_readable(model):
    for variety, features in model.strongest(3).varieties.items():
        assert [feature.name in MARKERS[variety].split() for feature in features] == [True] * 3
