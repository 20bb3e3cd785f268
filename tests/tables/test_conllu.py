"""Treebanks. The sentence is invented."""

import pytest

from isogloss.errors import InputError
from isogloss.tables import read_conllu


def word(number, form, upos="_", misc="_"):
    return "\t".join([number, form, "_", upos, *"_____", misc]) + "\n"


SENTENCE = (
    word("1", "Gosto", "VERB", "CorrectSpaceAfter=No")
    + word("2-3", "do")
    + word("2", "de", "ADP")
    + word("3", "o", "DET")
    + word("3.1", "gosto")
    + word("4", "mar", "NOUN", "Typo=Yes|SpaceAfter=No")
    + word("5", ".", "PUNCT")
)


def test_text_is_rebuilt_from_the_written_words(tmp_path):
    (tmp_path / "t.conllu").write_text("# newdoc id = one\n" + SENTENCE + "\n" + SENTENCE)
    first, second = read_conllu(tmp_path / "t.conllu")
    assert first.text == "Gosto do mar."
    assert [token.upos for token in first.tokens] == ["VERB", "ADP", "DET", "NOUN", "PUNCT"]
    assert (second.document, second.line) == ("one", 10)


def test_a_missing_blank_line_is_named(tmp_path):
    (tmp_path / "t.conllu").write_text(SENTENCE * 2)
    with pytest.raises(InputError, match="line 8"):
        list(read_conllu(tmp_path / "t.conllu"))
