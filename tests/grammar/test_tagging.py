"""Words, tagged text and the tagger."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.errors import InputError
from isogloss.features import pack
from isogloss.grammar import Tagger, read_tagged, train_tagger
from isogloss.grammar.words import END, TAGS, read_words


def shown(text):
    words = read_words(pack([text]))
    return " ".join(
        "|" if own == END else words.spelling(at, at) + (f":{TAGS[tag]}" if tag >= 0 else "")
        for at, (own, tag) in enumerate(zip(words.hashes, words.tags, strict=True))
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("... !", ""),
        ("Yes, she did. Then\r\nhe left", "Yes she did | Then | he left |"),
        ("See Art. 5 and approx. two more.", "See Art 5 and approx two more |"),
        ("no capitals. at all", "no capitals | at all |"),
        ("ذهب الولد؟ نعم", "ذهب الولد | نعم |"),
        ("雨だ。行く", "雨 だ | 行 く |"),
        ("l'/DET eau_NOUN ./PUNCT Va-t/VERB", "l:DET eau:NOUN | Va:VERB t:VERB |"),
        ("and/or x/noun /NOUN a/NOUN's", "and or x noun NOUN a NOUN s |"),
    ],
)
def test_sentences_words_and_tags(text, expected):
    assert shown(text) == expected


def conllu(path, *rows):
    lines = ["\t".join([n, form, "_", tag, *"_____", misc]) for n, form, tag, misc in rows]
    path.write_text("\n".join(lines) + "\n\n", encoding="utf-8")
    return path


def test_a_treebank_is_read_as_it_is_written(tmp_path):
    file = conllu(
        tmp_path / "invented.conllu",
        *[("1-2", "do", "_", "_"), ("1", "de", "ADP", "_"), ("2", "o", "DET", "_")],
        *[("3", "و", "CCONJ", "SpaceAfter=No"), ("4", "قال", "VERB", "_")],
        *[("5-6", "Ann's", "_", "_"), ("5", "Ann", "PROPN", "_"), ("6", "'s", "PART", "_")],
        *[("7", "10 000", "NUM", "SpaceAfter=No"), ("8", ".", "PUNCT", "_")],
    )
    assert list(read_tagged(file)) == ["do/ADP وقال/VERB Ann/PROPN 's/PART 10/NUM 000/NUM ./PUNCT"]


def test_other_tag_sets_and_too_few_tags_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 1 of penn\.conllu has the tag 'NN'"):
        train_tagger(read_tagged(conllu(tmp_path / "penn.conllu", ("1", "dog", "NN", "_"))))
    with pytest.raises(InputError, match="at least 1,000 tagged words, and this text has 1"):
        train_tagger(["one/NUM word"])


def test_context_decides_and_offsets_are_into_the_text_as_sent(tagger):
    text = unicodedata.normalize("NFD", "🙂 He said that she walked to that café to be washed.")
    (words,) = tagger.tag([text])
    assert all(text[word.start : word.end] == word.text for word in words)
    assert unicodedata.normalize("NFC", words[7].text) == "café"
    assert [w.tag for w in words if w.text in ("that", "to")] == ["SCONJ", "ADP", "DET", "PART"]


def test_a_tag_in_the_text_is_kept(tagger):
    assert [word.tag for word in tagger.tag(["the gate/VERB"])[0]] == ["DET", "VERB"]


@given(st.lists(st.text("the gate.\n/X?", max_size=30) | st.text(max_size=10), max_size=4))
def test_tags_do_not_depend_on_the_other_texts_of_a_batch(tagger, texts):
    alone = [tag for text in texts for tag in tagger.tags(read_words(pack([text])))]
    assert tagger.tags(read_words(pack(texts))).tolist() == alone


def test_a_tagger_is_the_same_once_saved(tagger, tmp_path):
    tagger.save(tmp_path)
    loaded = Tagger.load(tmp_path)
    assert loaded.card == tagger.card
    assert (loaded.weights == tagger.weights).all()


def test_accuracy_on_another_part_of_a_real_treebank(data):
    tagger = train_tagger(read_tagged(data / "treebanks/pt/bosque-train.conllu.gz"), evaluate=False)
    held = list(read_tagged(data / "treebanks/pt/bosque-dev.conllu.gz"))
    assert tagger.accuracy(held) > 0.94
    assert tagger.accuracy(held, bare=True) > 0.9
