"""The matcher of the lexicons, against regular expressions, and the tables themselves."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.features import pack
from isogloss.features.lexicon import place_names, read_lexicon
from isogloss.features.matching import Phrases, spelled

FORMS = ["a", "ab", "ab a", "a b *", "*bé", "ba*", "a*b", "*é*", "b *a", "*-b"]


def found(forms, text):
    phrases = Phrases.of({form: place for place, form in enumerate(forms)})
    offsets, _, starts, ends = phrases.find(pack([text]))
    return list(zip(starts[: offsets[1]].tolist(), ends[: offsets[1]].tolist(), strict=True))


@given(st.lists(st.sampled_from(FORMS), min_size=1), st.text("aAbé ,-", max_size=20))
def test_the_longest_match_from_each_word_is_found_unless_it_lies_in_another(forms, text):
    gap, hyphen = "(?:[ ,]+|[ ,]*-[ ,]*)", "[ ,]*-[ ,]*"
    parts = {"*": r"\w+", " ": gap, "-": hyphen}
    patterns = [re.compile("(?i)" + "".join(parts.get(c, c) for c in f) + r"\b") for f in forms]
    expected, reach = [], 0
    for word in re.finditer(r"\w+", text):
        matches = filter(None, (pattern.match(text, word.start()) for pattern in patterns))
        if (end := max((match.end() for match in matches), default=0)) > reach:
            expected.append((word.start(), reach := end))
    assert found(forms, text) == expected


def test_forms_are_spelled_as_texts_are_read():
    assert spelled(["G'day", "bottle-o", "*-me", "أبغى"]) == ["g day", "bottle o", "*-me", "ابغي"]
    assert spelled(["güey"], accents=False) == ["guey"]


@pytest.mark.parametrize("language", ["ar", "de", "en", "es", "fr", "pt", "ru"])
def test_every_entry_is_whole(language):
    for marker in read_lexicon(language):
        assert marker.strength in (1, 2, 3), marker
        assert marker.kind in ("word", "phrase", "spelling", "grammar"), marker
        assert marker.meaning, marker
        assert set() < set(marker.varieties) <= place_names().keys(), marker
