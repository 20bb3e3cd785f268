import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.errors import LimitError
from isogloss.phonetics import segment, to_ipa
from isogloss.schemas.phonetics.alignments import SegmentOptions


def cut(form, segmented=False, **options):
    return " ".join(segment([form], SegmentOptions(**options), segmented=segmented).texts(0))


@pytest.mark.parametrize(
    ("form", "segments"),
    [
        ("strɔːt", "s t r ɔː t"),
        ("ⁿda", "ⁿd a"),
        ("aⁿda", "a ⁿd a"),
        ("adⁿa", "a dⁿ a"),
        ("t͡sʰa", "t͡sʰ a"),
        ("t͜sa", "t͡s a"),
        ("ʦa", "t͡s a"),
        ("t_ʃr_̩n", "t͡ʃ r̩ n"),
        ("\u0361ta", "\u0361 t a"),
        ("\u0303a", "\u0303 a"),
        ("ta\u0361", "t a\u0361"),
        ("ga:", "ɡ aː"),
        ("ɪç", "ɪ ç"),
        ("tːʰ", "tʰː"),
        ("ma⁵⁵ma21", "m a ⁵⁵ m a ²¹"),
        ("ma˧˥", "m a ³⁵"),
        ("ə${X}", "ə $ { X }"),
        ("[ˈa.b\u00a0c]", "a b c"),
    ],
)
def test_forms_are_cut_into_sounds(form, segments):
    assert cut(form) == segments
    assert cut(unicodedata.normalize("NFD", form)) == segments


@pytest.mark.parametrize(
    ("options", "segments"),
    [
        ({}, "t͡sʰ áː ⁵⁵ n"),
        ({"diacritics": False}, "t͡s áː ⁵⁵ n"),
        ({"length": False}, "t͡sʰ á ⁵⁵ n"),
        ({"tone": False}, "t͡sʰ aː n"),
        ({"stress": True}, "t͡sʰ ˈáː ⁵⁵ n"),
        ({"boundaries": True}, "t͡sʰ áː ⁵⁵ . n"),
    ],
)
def test_options_keep_or_drop_marks(options, segments):
    assert cut("ˈt͡sʰáː⁵⁵.n", **options) == segments


def test_stress_counts_on_the_vowel_wherever_it_is_written():
    assert cut("aˈstra", stress=True) == cut("astrˈa", stress=True) == "a s t r ˈa"


def test_segmented_input_keeps_its_segments():
    assert cut("ts ai + ᴇ/ɛ ⁵⁵", segmented=True) == "ts ai ɛ ⁵⁵"


def test_the_inventory_counts_classes_and_marks_the_unknown():
    inventory = segment(["ˈta$", "ta", "$"]).inventory()
    assert {(s.symbol, s.kind, s.count) for s in inventory.segments} == {
        ("t", "consonant", 2),
        ("a", "vowel", 2),
        ("$", "unknown", 2),
    }
    assert [(s.symbol, s.kind, s.count, s.example) for s in inventory.ignored] == [
        ("ˈ", "stress", 1, "ˈta$")
    ]
    assert "'$' ×2" in inventory.notes()[0]


def test_users_classify_their_own_symbols():
    classes = {"$": "boundary", "Å": "vowel", "'": "diacritic", "]": "consonant"}
    found = segment(["t'Å$]"], SegmentOptions(classes=classes))
    kinds = {s.text: s.kind for s in found.segments[1:]}
    assert kinds == {"t'": "consonant", "Å": "vowel", "]": "consonant"}


@given(
    st.lists(st.text("atnsʰⁿː\u0303\u0329\u0361ˈ⁵ .$\\^]", max_size=10), min_size=1, max_size=4),
    st.fixed_dictionaries(dict.fromkeys(["diacritics", "length", "stress", "tone"], st.booleans())),
)
def test_no_symbol_is_lost_unreported(forms, options):
    inventory = segment(forms, SegmentOptions(**options)).inventory()
    found = "".join(s.symbol * s.count for s in inventory.segments + inventory.ignored)
    written = "".join(" ".join(form.split()) for form in forms)
    assert Counter(unicodedata.normalize("NFD", found)) == Counter(written)


@given(st.lists(st.text(max_size=12), max_size=4), st.booleans(), st.booleans())
def test_a_form_is_cut_as_it_would_be_alone(forms, segmented, characters):
    options = SegmentOptions(characters=characters, stress=True)
    together = segment(forms, options, segmented=segmented)
    for k, form in enumerate(forms):
        assert together.texts(k) == segment([form], options, segmented=segmented).texts(0)


@pytest.mark.parametrize(
    ("xsampa", "ipa"),
    [('"str\\A:t_h', "ˈstɹɑːtʰ"), ("v\\O_~:\\n=", "ʋɔ̃ˑn̩"), ("t_S{", "t͡ʃæ"), ("s`@_X", "ʂə̆")],
)
def test_xsampa(xsampa, ipa):
    assert to_ipa(xsampa) == unicodedata.normalize("NFC", ipa)


@pytest.mark.parametrize("form", ["ta" * 126, "a" + "\u0303" * 1_000_000], ids=["long", "marks"])
def test_overlong_forms_are_refused(form):
    with pytest.raises(LimitError, match="the form that starts"):
        segment([form])
