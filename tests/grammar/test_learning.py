"""Grammars, through the library."""

import json
import unicodedata
from collections import Counter

import numpy as np
import pytest

from isogloss.corpus import read_corpus, split
from isogloss.errors import InputError
from isogloss.features import pack
from isogloss.grammar import Grammar, density, features_for, leak_notes, learn, learn_features
from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.text.grammars import ConstructionQuery, GrammarOptions
from isogloss.varieties import train

SENTENCE = "The farmer is after mending the old gate near the mill."


def corpus_of(folder, texts):
    path = folder / "invented.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return read_corpus(path, labelled=False)


def lexical(grammar):
    return {s.filler for c in grammar.constructions() for s in c.slots if s.kind == "LEX"}


@pytest.mark.parametrize("method", ["association", "frequency"])
def test_counts_and_examples_are_those_of_the_text(village, tagger, method):
    grammar = learn(village, GrammarOptions(method=method), tagger=tagger)
    listed, text = list(grammar.constructions()), " ".join(village.texts())
    assert [c.count for c in listed] == grammar.transform(village).to_scipy().sum(0).A1.tolist()
    assert [c.count for c in listed] == sorted((c.count for c in listed), reverse=True)
    assert len({c.notation for c in listed}) == len(listed) == grammar.card.constructions
    assert all(grammar.card.slots.values())
    assert all(len(e.split()) == len(c.slots) and e in text for c in listed for e in c.examples)
    assert any("is after" in match.text for match in grammar.match([SENTENCE])[0])


def test_mdl_chooses_the_threshold_and_pruning_compresses(village, grammar):
    best = min(grammar.card.thresholds, key=lambda trial: trial.compression)
    assert grammar.card.options.threshold == best.threshold
    pruned = learn(village, GrammarOptions(prune=True))
    assert pruned.card.compression == grammar.card.pruned_compression
    assert pruned.card.compression.ratio < grammar.card.compression.ratio
    assert {row.tobytes() for row in pruned.slots} < {row.tobytes() for row in grammar.slots}


def test_content_words_can_be_kept_out_of_lex_slots(village, tagger, grammar, tagged_grammar):
    topical = {"gate", "farmer", "washed", "wooden", "mending", "walked"}
    for full, tags in ((grammar, None), (tagged_grammar, tagger)):
        plain = learn(village, GrammarOptions(content_words=False), tagger=tags)
        assert lexical(full) & topical
        assert lexical(plain)
        assert not lexical(plain) & topical


def test_matches_agree_with_counts_and_point_into_the_text_as_sent(grammar):
    text = unicodedata.normalize("NFD", f"Café 🙂!\n{SENTENCE} {SENTENCE}")
    (matches,), counts = grammar.match([text]), grammar.transform(pack([text]))
    assert Counter(m.construction for m in matches) == dict(
        zip(counts.columns.tolist(), counts.counts.tolist(), strict=True)
    )
    assert matches
    assert all(f" {m.text} " in f" {SENTENCE[:-1]} " for m in matches)
    assert all(text[m.start : m.end] == m.text for m in matches)


def test_no_line_is_cut_short(grammar):
    clause = SENTENCE[:-1].lower() + " "
    totals = [grammar.transform(pack([clause * n])).counts.sum() for n in (2, 3, 20_002)]
    assert totals[2] == totals[0] + 20_000 * (totals[1] - totals[0])


def test_texts_without_words_have_empty_rows(grammar, tagged_grammar):
    for own in (grammar, tagged_grammar):
        assert len(own.transform(pack([]))) == 0
        assert own.transform(pack(["", "?!", "\ud800"])).offsets.tolist() == [0] * 4
        assert own.match(["", "one"]) == [[], []]


def test_searching(tagged_grammar):
    query = ConstructionQuery(search='lex:"needs" VERB', length=3, kind="SYN")
    found = list(tagged_grammar.constructions(query))
    assert found
    assert all(len(c.slots) == 3 and 'LEX:"needs"' in c.notation for c in found)
    nouns = next(c for c in tagged_grammar.classes() if c.name == "NOUN")
    assert "the" not in nouns.members


def test_tagged_text_gives_a_grammar_that_also_reads_raw_text(village, tagger, tmp_path):
    lines = [
        " ".join(f"{word.text}/{word.tag}" for word in words)
        for words in tagger.tag([s for text in village.texts() for s in text.split(". ")])
    ]
    grammar = learn(corpus_of(tmp_path, lines))
    assert grammar.card.word_classes == "tagged"
    assert not any("/" in example for own in grammar.examples for example in own)
    raw, tagged = grammar.match(["She mended the gate", "She/PRON mended/VERB the/DET gate/NOUN"])
    assert [m.construction for m in raw] == [m.construction for m in tagged] != []
    with pytest.raises(InputError, match="tags such as 'NN'"):
        learn(corpus_of(tmp_path, ["dogs/NN bark/VB " * 6000]))


@pytest.mark.parametrize(
    "text",
    [
        "Far too short.",
        " ".join(f"w{n}" for n in range(12_000)),
        "\n".join(f"yes w{n}" for n in range(12_000)),
    ],
    ids=["short", "no repeats", "two words a line"],
)
@pytest.mark.parametrize("method", ["association", "frequency"])
def test_too_little_text_says_how_much_is_needed(tmp_path, text, method):
    with pytest.raises(InputError, match="at least 10,000 words") as caught:
        learn(corpus_of(tmp_path, [text]), GrammarOptions(method=method))
    assert caught.value.code == "too_little_text"


def test_a_long_corpus_is_sampled_and_says_so(village):
    card = learn(village, GrammarOptions(max_words=12_000)).card
    assert 12_000 <= card.words < 12_200
    assert "of the 150 documents" in card.notes[0]


def test_learning_repeats_and_survives_saving(village, grammar, tagged_grammar, tmp_path):
    assert learn(village).spec == grammar.spec != tagged_grammar.spec
    for own in (grammar, tagged_grammar):
        own.save(tmp_path)
        loaded = Grammar.load(tmp_path)
        assert (loaded.spec, loaded.card) == (own.spec, own.card)
        assert list(loaded.constructions()) == list(own.constructions())
        assert loaded.match([SENTENCE]) == own.match([SENTENCE])


@pytest.mark.parametrize("name", ["slots", "classes", "domains", "ending_classes", "class_counts"])
def test_arrays_out_of_range_are_refused(grammar, tmp_path, name):
    grammar.save(tmp_path)
    with np.load(tmp_path / "grammar.npz") as stored:
        arrays = dict(stored)
    np.savez(tmp_path / "grammar.npz", **arrays | {name: arrays[name] + 10**6})
    with pytest.raises(InputError, match="damaged"):
        Grammar.load(tmp_path)


def test_a_classifiers_grammar_never_sees_held_out_text(village, grammar):
    fitted = split(village).fitted
    own = learn_features(village, GrammarOptions())
    assert own.card.words == village.words[fitted].sum()
    assert features_for(own, village, fitted) is own
    assert features_for(own, village, village.all[20:]).card.words == village.words[20:].sum()
    assert features_for(grammar, village, fitted) is grammar
    assert leak_notes(grammar, village, fitted)
    assert not leak_notes(own, village, fitted)


def test_density_is_matches_per_word_against_the_average(village, grammar):
    found = density(grammar, village)
    for own in found.varieties:
        documents = np.flatnonzero(village.labels == village.varieties.index(own.variety))
        matches = sum(map(len, grammar.match(village.texts(documents))))
        assert own.matches_per_thousand == pytest.approx(1000 * matches / own.words)
    assert sum(own.difference for own in found.varieties) == pytest.approx(0, abs=1e-9)
    assert found.varieties[0].difference > 0


@pytest.mark.system
def test_an_independent_german_grammar_beats_function_words(data):
    grammar = learn(read_corpus(data / "text/official-texts/de.jsonl.gz"))
    laws = read_corpus(data / "text/legislation-de/de.jsonl.gz")
    options = TrainOptions(features="function-words", sample_words=1000, cost=10)
    words, constructions = (train(laws, options, features=own).card for own in (None, grammar))
    assert constructions.evaluation.weighted_f1 >= max(0.9, words.evaluation.weighted_f1)
