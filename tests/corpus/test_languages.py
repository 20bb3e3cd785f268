"""Language identification. The sentences written here are invented."""

import gzip
import json
import unicodedata

import py3langid
import pytest

from isogloss.corpus import identify, language_model
from isogloss.corpus.languages import detect, probe

SENTENCES = {
    "en": "We walked along the river in the morning and had our lunch by the bridge.",
    "de": "Wir sind am Morgen am Fluss entlang gegangen und haben an der Brücke gegessen.",
    "pt": "De manhã andámos ao longo do rio e almoçámos perto da ponte velha.",
    "ru": "Утром мы гуляли вдоль реки, а потом пообедали недалеко от старого моста.",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_the_form_of_a_text_does_not_change_its_language(language):
    text = SENTENCES[language]
    wide = text.translate({code: code + 0xFEE0 for code in range(33, 127)} | {32: 0x3000})
    hidden = [mark.join(text) for mark in "\0\x1b\x9c\u200b\xad"]
    forms = [text.upper(), wide, wide.upper(), unicodedata.normalize("NFD", text), *hidden]
    assert set(map(probe, forms)) == {probe(text)}
    assert set(identify([*forms, *(form * 100 for form in forms)])) == {language}


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    made, codes = language_model.load.__wrapped__()
    (path,) = tmp_path.rglob("weights.npy")
    path.write_bytes(path.read_bytes()[:1000])
    for _ in range(2):
        model, again = language_model.load.__wrapped__()
        assert again == codes
        assert all((ours == theirs).all() for ours, theirs in zip(model, made, strict=True))
    assert path.stat().st_size > made.weights.nbytes


def test_fifty_characters_are_needed():
    text = SENTENCES["en"]
    texts = [text[:50], text[:49], "", text[:20] + " " * 50 + "\0" * 50]
    assert identify(texts) == ["en", None, None, None]


@pytest.mark.parametrize("name", ["shami/ar", "english-city-tweets/en", "dslcc/es"])
def test_the_kernel_agrees_with_py3langid(data, name):
    with gzip.open(data / f"text/{name}.jsonl.gz") as file:
        texts = [json.loads(line)["text"] for line in list(file)[::25]]
    texts = [text for text in texts if len(probe(text)) >= 50]
    expected = [py3langid.classify(probe(text))[0] for text in texts]
    merged = {"arz": "ar", "ary": "ar", "wuu": "zh", "yue": "zh"}
    assert detect(texts) == [merged.get(code, code) for code in expected]
