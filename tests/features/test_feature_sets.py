"""The feature sets, against slow and obvious versions."""

import unicodedata
from collections import Counter
from itertools import groupby, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.errors import InputError
from isogloss.features import Counts, feature_set, featurize, pack, tokenize
from isogloss.features.masking import blanked, masked
from isogloss.features.texts import pieces, places_as_sent, unpack
from isogloss.schemas.text.features import FeatureSpec
from isogloss.varieties.stored_features import load_feature_set

SPECS = [
    FeatureSpec(name="ngrams"),
    FeatureSpec(name="function-words", language="en"),
    *(FeatureSpec(name=name) for name in ("unigrams", "bigrams", "trigrams")),
]
every_set = pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
texts = st.text("abAB é1Яяبَ.,-\n 😀", max_size=40)


def words_of(text):
    tokens = tokenize(pack([text]))
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def plain_words(text):
    runs = groupby(text, lambda character: unicodedata.category(character)[0] in "LNM")
    words = ("".join(run).lstrip("\u064e") for inside, run in runs if inside)
    return [word for word in words if word]


@given(texts)
def test_words_are_runs_of_letters_digits_and_marks(text):
    text = unicodedata.normalize("NFC", text)
    assert words_of(text) == plain_words(text)


def test_marks_and_single_letters_stay():
    assert words_of("كَتَبَ a l'eau, я 東京") == ["كَتَبَ", "a", "l", "eau", "я", "東", "京"]


@given(texts)
def test_ngrams_are_the_distinct_runs_of_characters_and_words(text):
    text = unicodedata.normalize("NFC", text)
    padded = " ".join(["", *text.split(), ""])
    runs = {padded[at : at + n] for n in range(1, 6) for at in range(len(padded) - n + 1)}
    words = [word.lower() for word in plain_words(text)]
    pairs = set(pairwise(words))
    expected = len(runs) + len(set(words)) + len(pairs)
    assert expected - 1 <= len(featurize(SPECS[0], [text]).columns) <= expected  # hashes may clash


@pytest.mark.parametrize(("name", "order"), [("unigrams", 1), ("bigrams", 2), ("trigrams", 3)])
@given(text=texts)
def test_word_ngrams_are_counted(name, order, text):
    words = [word.lower() for word in plain_words(unicodedata.normalize("NFC", text))]
    expected = Counter(zip(*(words[at:] for at in range(order)), strict=False))
    counts = featurize(FeatureSpec(name=name), [text]).counts
    assert counts.tolist() == list(expected.values())


@every_set
@given(batch=st.lists(texts, max_size=5))
def test_a_text_has_the_same_features_in_any_batch_and_on_the_wire(spec, batch):
    together = Counts.from_bytes(featurize(spec, batch).to_bytes())
    alone = [featurize(spec, [text]).to_schema().rows[0] for text in batch]
    assert together.to_schema().rows == alone


@every_set
def test_the_ways_of_writing_one_text_agree(spec):
    plain = 'The café of "São Tomé" is ours'
    forms = [unicodedata.normalize("NFD", plain), "\ufeffThe  café\nof «São To\xadmé» is ours "]
    first, *others = featurize(spec, [plain, *forms]).to_schema().rows
    assert first.columns
    assert others == [first, first]


@every_set
@given(text=texts)
def test_occurrences_are_what_is_counted(spec, text):
    text = unicodedata.normalize("NFC", text + " the end")
    found = feature_set(spec).occurrences(pack([text]))
    assert set(found.columns.tolist()) == set(featurize(spec, [text]).columns.tolist())
    assert (found.starts <= found.ends).all()
    assert found.ends.max(initial=0) <= len(text)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("ngrams", [85, 28880245, 390379, 612658]),
        ("unigrams", [4, 62381, 13951, 22111]),
        ("bigrams", [3, 25902, 9607, 6097]),
        ("trigrams", [2, 42314, 29748, 12566]),
    ],
)
def test_hashing_is_part_of_the_stored_format(name, columns):
    found = featurize(FeatureSpec(name=name), ["Ó «мир», 2 كَتَبَ"]).columns.tolist()
    assert [len(found), sum(found), found[0], found[-1]] == columns


@pytest.mark.parametrize("language", ["ar", "de", "en", "es", "fr", "pt", "ru"])
def test_function_words_are_named_and_kept_with_a_model(language, tmp_path):
    features = feature_set(FeatureSpec(name="function-words", language=language))
    word = features.names([40], [])[40]
    features.save(tmp_path)
    counts = load_feature_set(features.spec, tmp_path).transform(pack([f"{word} qqq {word}"]))
    assert (counts.columns.tolist(), counts.counts.tolist()) == ([40], [2])


def test_a_language_with_no_word_list_is_told_what_works():
    with pytest.raises(InputError, match="use ngrams"):
        feature_set(FeatureSpec(name="function-words", language="xx"))


def test_hashed_columns_are_named_from_text():
    features, batch = feature_set(FeatureSpec(name="bigrams")), pack(["Mind the  gap"])
    names = features.names(features.transform(batch).columns, [batch])
    assert sorted(names.values()) == ["mind the", "the gap"]


def test_damaged_counts_are_refused():
    whole = featurize(SPECS[2], ["one two"]).to_bytes()
    for payload in (b"", whole[:-1], whole[:-16] + b"\xff" * 16):
        with pytest.raises(InputError, match="not a whole batch"):
            Counts.from_bytes(payload)


def test_masking_takes_out_capitalised_words_and_numbers():
    batch = pack(["", "em São Paulo, às 20h30", "Иван пишет", "iPhone"])
    assert [text.split() for text in unpack(masked(batch))] == [
        [],
        ["em", ",", "às"],
        ["пишет"],
        ["iPhone"],
    ]


def test_blanking_agrees_with_slicing_strings():
    chance = np.random.default_rng(0)
    texts = [
        "".join(chance.choice([*"aé ж,語😀 "], size)) for size in chance.integers(30, size=200)
    ]
    batch, rows = pack(texts), np.flatnonzero(chance.random(len(texts)) < 0.5)
    tokens = tokenize(batch)
    chosen = chance.random(len(tokens.starts)) < 0.5
    for row, text in zip(rows, unpack(blanked(batch, rows, tokens, chosen)), strict=True):
        letters = list(texts[row])
        for token in range(*tokens.offsets[row : row + 2]):
            for place in range(tokens.starts[token], tokens.ends[token]) if chosen[token] else ():
                letters[place] = " " * len(letters[place].encode())
        assert text == "".join(letters)


@given(st.lists(texts, max_size=8), st.integers(1, 60))
def test_pieces_hold_every_text_once(batch, size):
    packed = pack(batch)
    assert [text for piece in pieces(packed, size) for text in unpack(piece)] == unpack(packed)


@given(st.text("ae \u0301\u0323\u1100\u1161\u11a8\u0958\u212b\u0f73é", max_size=12))
def test_places_lead_back_from_nfc_to_the_text_as_sent(text):
    places, normal = places_as_sent(text), unicodedata.normalize("NFC", text)
    assert len(places) == len(normal) + 1
    for at in np.flatnonzero(np.diff(places)) + 1:
        assert unicodedata.normalize("NFC", text[: places[at]]) == normal[:at]


@pytest.mark.parametrize("name", ["ngrams", "unigrams", "function-words"])
@pytest.mark.parametrize(
    ("plain", "styled"),
    [
        ('¿Qué es eso, fin? It\'s "so"', "¿ Ｑｕé es eso ,ﬁn ? It ’s « so » "),
        ("والله لا اعرف هذا", "ﻭﷲ ﻻ اَعْـــرِف ﻫﺬﺍ"),
    ],
)
def test_the_second_tokeniser_passes_over_typography(name, plain, styled):
    spec = FeatureSpec(name=name, language="ar", version=2)
    first, second = featurize(spec, [plain, styled]).to_schema().rows
    assert first == second


@given(st.text("aAß ﷲﻻﬃ£,'1ـَ😀", max_size=30))
def test_words_only_reads_what_an_obvious_cleaning_leaves(text):
    plain = unicodedata.normalize("NFKC", text).casefold().translate({0x640: None, 0x64E: None})
    plain = "".join(c if c.isalpha() or c == "£" else " " for c in plain)
    features = feature_set(FeatureSpec(version=2, words_only=True))
    found, expected = (features.transform(pack([t])).columns.tolist() for t in (text, plain))
    assert found == expected
    assert set(features.occurrences(pack([text])).columns.tolist()) == set(found)


@pytest.mark.parametrize("name", ["ngrams", "bigrams"])
def test_the_second_tokeniser_rejoins_split_contractions(name):
    def same(first, second, version=2):
        rows = featurize(FeatureSpec(name=name, version=version), [first, second]).to_schema().rows
        return rows[0] == rows[1]

    assert same("De l río (a l mar) y de l", "Del río (al mar) y del")
    assert not same("de l río", "del río", version=1)
    for apart in ("de l'eau", "casa l uno", "verde l uno", "a la mar", "a L uno", "e l río"):
        assert not same(apart, apart.replace(" ", "", 1))
