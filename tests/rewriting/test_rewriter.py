"""What holds for every rule. The sentences are invented."""

import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.errors import InputError
from isogloss.rewriting import list_varieties, rewrite
from isogloss.rewriting.typos import with_typos
from isogloss.schemas.text.rewrites import RewriteOptions

VARIETIES = list_varieties().varieties
EVERY = [variety.code for variety in VARIETIES]
ENGLISH = [variety.code for variety in VARIETIES if variety.language == "en"]
SENTENCES = sorted({rule.example[0] for variety in VARIETIES for rule in variety.rules})
PIECES = st.sampled_from([*SENTENCES, "\n", '"', "Ana", "12", "e\u0301", "🙂", "\ud800", "\r\n"])
TEXTS = st.lists(PIECES, max_size=6).map(" ".join)


def english(texts, **options):
    return rewrite(texts, RewriteOptions(**{"into": ENGLISH, "language": "en"} | options))


@given(TEXTS, st.sampled_from(["en", "pt", "es", "de", "fr"]))
def test_the_edits_are_the_whole_difference(text, language):
    for found in rewrite([text], RewriteOptions(into=EVERY, language=language))[0]:
        rebuilt = text
        for edit in reversed(found.edits):
            assert rebuilt[edit.start : edit.end] == edit.before != edit.after
            rebuilt = rebuilt[: edit.start] + edit.after + rebuilt[edit.end :]
        assert rebuilt == found.text


@given(st.lists(TEXTS, max_size=4))
def test_a_text_is_rewritten_alike_in_any_company(texts):
    assert english(texts[::-1])[::-1] == [english([text])[0] for text in texts]
    assert [own[:1] for own in english(texts)] == english(texts, into=ENGLISH[:1])


@given(TEXTS, st.floats(0.05, 1))
def test_a_higher_density_only_adds_edits(text, density):
    for few, many in zip(english([text], density=density)[0], english([text])[0], strict=True):
        assert set(few.edits) <= set(many.edits)


def test_a_rule_applies_at_its_rate_and_by_its_seed():
    texts = [f"Those {n} days were odd. We were late." for n in range(400)]
    first, second = (english(texts, into=["US-AAE"], seed=seed) for seed in (0, 1))
    assert 0.53 < sum("We was" in own[0].text for own in first) / 400 < 0.67
    assert first != second


@pytest.mark.parametrize(
    "kept",
    [
        '"she doesn\'t have the key"',
        "“she doesn't have the key”",
        "'she does not have the key'",
        "`she is a cat`",
        "\n```\nshe has a key\n```\n",
        "<code>she has a key</code>",
        '<a title="she has a key">',
        "color(the value)",
        "{she has a key}",
        "{{ the user }}",
        "[the name here]",
        "https://example.org/those-days/she/has?were=my",
        "@himself #themselves my@example.org",
        "Those Were The Days",
    ],
)
def test_quotations_code_links_placeholders_and_titles_stay(kept):
    found = english([f"He doesn't like {kept} at all."])[0]
    assert all(kept in each.text for each in found)
    assert found[0].text.startswith("He don't")


def test_real_text_keeps_its_numbers_and_names(data):
    with gzip.open(data / "text/reddit-2013/en.jsonl.gz", "rt", encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line, _ in zip(file, range(800), strict=False)]
    edits = 0
    for text, own in zip(texts, english(texts, into=["US-AAE", "IN", "HK", "IE"]), strict=True):
        for found in own:
            edits += len(found.edits)
            assert re.findall(r"\d+", found.text) == re.findall(r"\d+", text)
            assert all(name in found.text for name in re.findall(r"(?<=[a-z] )[A-Z][a-z]+", text))
    assert edits > 1000


def test_a_span_moves_and_is_never_changed():
    text = "She does not know those people from Oslo."
    spans = [[(18, 30), (36, 40)]]
    [[found]] = rewrite([text], RewriteOptions(into=["US-AAE"]), spans)
    assert found.text == "She don't know those people from Oslo."
    assert [found.text[start:end] for start, end in found.spans] == ["those people", "Oslo"]
    with pytest.raises(InputError, match="no span from 36 to 99"):
        rewrite([text], RewriteOptions(into=["US-AAE"]), [[(36, 99)]])


def test_another_language_is_left_alone():
    texts = ["Der Zug ist heute leider wieder nicht gekommen.", "ok", "It isn't here."]
    assert [len(own) for own in rewrite(texts, RewriteOptions(into=["en-us-aae"]))] == [0, 1, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"into": ["NG-PCM"]}, "no rules for 'NG-PCM', only for US-AAE"),
        ({"into": ["IN"], "rule": ["aint-for-be"]}, "no rule 'aint-for-be'"),
        ({"into": ["IN"], "language": "de"}, "belong to en"),
    ],
)
def test_a_wrong_choice_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        rewrite(["Hello."], RewriteOptions(**options))


def test_typos_fall_on_as_many_plain_words_as_asked():
    text = 'Maria bought 250 green apples from "that small market" today'
    found = with_typos(text, 2, 0, [(17, 22)])
    changed = {old for old, new in zip(text.split(), found.split(), strict=True) if old != new}
    assert len(changed) == 2
    assert changed <= {"bought", "apples", "from", "today"}
    assert sorted(found) == sorted(text)
