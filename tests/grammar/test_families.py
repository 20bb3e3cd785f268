"""Slots that are named by their words, names kept out, and families with their rates."""

import random

import numpy as np
import pytest
from scipy import sparse

from isogloss.corpus import read_corpus
from isogloss.grammar import Grammar, learn
from isogloss.grammar.rates import Tally
from isogloss.schemas.text.grammars import GrammarOptions

PLACES = ["Great Ayton", "Thornton", "New Quay", "Bill"]


def test_a_slot_is_named_by_words_that_fill_it(village, tagged_grammar):
    texts = village.texts()
    seen = {}
    for match in (match for own in tagged_grammar.match(texts) for match in own):
        seen.setdefault(match.construction, set()).add(match.text.lower().replace(",", ""))
    for construction in list(tagged_grammar.constructions())[:300]:
        filled = zip(*map(str.split, seen[construction.id]), strict=False)
        for slot, words in zip(construction.slots, filled, strict=True):
            assert set() < set(slot.words) <= set(words)


@pytest.mark.parametrize("tagged", [False, True])
def test_no_name_is_matched_without_content_words(village, tagger, tagged, tmp_path):
    draw = random.Random(0)
    texts = [f"{text} We went to {draw.choice(PLACES)} in the cart." for text in village.texts()]
    corpus, tags = read_corpus({"text": texts}, labelled=False), tagger if tagged else None

    def names(content_words):
        learn(corpus, GrammarOptions(content_words=content_words), tagger=tags).save(tmp_path)
        asked = [f"We went to {place} in the cart." for place in (*PLACES, "thornton", "Oslo")]
        matched = " ".join(m.text for own in Grammar.load(tmp_path).match(asked) for m in own)
        return set(matched.lower().split()) - {"we", "went", "to", "in", "the", "cart"}

    assert "thornton" in names(True)
    assert not names(False)


def test_intervals_hold_when_a_few_documents_have_most_uses():
    draw, words = np.random.default_rng(0), np.full(60, 2_000.0)
    counts = draw.poisson(draw.gamma(0.7, 4 / 0.7, (60, 2_000)))
    tally = Tally.of(sparse.csr_matrix(counts.astype(float)), words, np.ones((60, 1), bool))
    low, high = tally.interval()
    assert ((low < 2_000) & (high > 2_000)).mean() == pytest.approx(0.95, abs=0.025)


def test_families_show_the_planted_grammar(cli, client, letters, village, tmp_path):
    client.models.train(letters, name="g", features="constructions").wait()
    found = client.models.strongest("g", 4)
    assert {family.variety for family in found.families} == set(village.varieties)
    members = [(f.variety, column) for f in found.families for column in f.constructions]
    assert len(set(members)) == len(members) > 2 * len(found.families)
    texts = dict.fromkeys(village.varieties, "")
    for text, label in zip(village.texts(), village.labels, strict=True):
        texts[village.varieties[label]] += text
    for family in found.families:
        own = family.rates[family.variety]
        assert own.low < own.per_million < own.high
        assert own.per_million > np.mean([rate.per_million for rate in family.rates.values()])
        assert all(e.before + e.match + e.after in texts[family.variety] for e in family.examples)
    assert "words" in found.to_frame()
    printed = cli("features", "g")
    assert "needs" in printed
    assert "after" in printed
    page = client.models.report("g", tmp_path / "report.html").read_text("utf-8")
    assert str(found.families[0].examples[0]) in page
