from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.errors import InputError
from isogloss.phonetics import (
    UNIT,
    Atlas,
    Costs,
    align,
    align_all,
    align_many,
    align_pairs,
    cost_matrix,
    measure,
    phonetic_costs,
    segment,
)
from isogloss.phonetics.alignment.pairwise import FormComparer
from isogloss.schemas.phonetics.alignments import AlignOptions
from tests.phonetics.slow import best_alignment


def rows(found):
    return ["".join(getattr(c, side) or "-" for c in found.columns) for side in ("first", "second")]


@pytest.mark.parametrize(("other", "plain", "sensitive"), [("strɔət", 3, 3), ("strɔɐt", 3, 4)])
def test_the_papers_examples(other, plain, sensitive):
    assert align("strodə", other, AlignOptions(method="plain")).cost == plain
    found = align("strodə", other)
    assert (found.cost, found.length, found.distance) == (sensitive, 7, sensitive / 7)


def test_the_columns_are_those_of_table_5():
    found = align("strodə", "strɔɐt")
    assert rows(found) == ["stro-də", "strɔɐt-"]
    assert [(c.operation, c.cost) for c in found.columns[2:]] == [
        ("match", 0),
        ("substitution", 1),
        ("insertion", 1),
        ("substitution", 1),
        ("deletion", 1),
    ]


@pytest.mark.parametrize(
    ("first", "second", "cost"),
    [
        ("fir", "fiə", 1),
        ("fit", "fiə", 2),
        ("fir", "fia", 2),
        ("ma⁵⁵", "man", 2),
        ("ma⁵⁵", "ma²¹", 1),
        ("$", "a", 1),
        ("$", "⁵", 2),
        ("ɡã", "ga\u0303", 0),
        ("$$", "$%", 1),
    ],
)
def test_what_may_align(first, second, cost):
    assert align(first, second).cost == align(second, first).cost == cost


def test_ties_go_to_the_longest_with_late_gaps():
    assert align("tk", "kt").length == 3
    assert rows(align("att", "at")) == ["att", "at-"]


@pytest.mark.parametrize(
    ("normalise", "divisor"),
    [("alignment", 4), ("longer", 3), ("mean", 2.5), ("sum", 5), ("none", 1)],
)
def test_normalisations(normalise, divisor):
    options = AlignOptions(normalise=normalise)
    assert align("sta", "an", options).distance == 3 / divisor
    forms = segment(["sta", "an"])
    comparer = FormComparer(forms, cost_matrix(forms.segments), normalise)
    assert comparer.distances(np.arange(2))[0, 1] == 3 / divisor


def test_like_sounds_settle_a_tie_unless_other_forms_of_the_word_do():
    assert rows(align("aksa", "aʃa")) == ["aksa", "a-ʃa"]
    (found,) = align_all([("aksa", "aʃa")], among=["aʃsa", "aʃθa", "aʃta", "aʃfa"])
    assert (rows(found), found.cost) == (["aksa", "aʃ-a"], 2)


@pytest.mark.parametrize(
    "spellings",
    [
        "ɡ̊o g̥o", "tʲʰo tʰʲo", "o̝̰ o̰̝", "t͡sʷʰo ʦʰʷo tsʰʷo", "ʤo dʒo", "ŋ̍ ŋ̩", "y̑ y̯", "oɫ ol̴",
        "γα ɣɑ", "t’o tʼo", "lo˨˩˦ lo²¹⁴ lo214 lo₂₁₄", "lo21-35 lo²¹⁻³⁵",
    ],
)  # fmt: skip
def test_two_spellings_of_one_sound_cost_nothing(spellings):
    first, *others = spellings.split()
    assert [align(first, other).cost for other in others] == [0] * len(others)


@pytest.mark.parametrize(
    ("first", "second", "options", "cost"),
    [
        ("tʃo", "ko", {}, 2),
        ("lo²¹⁻³⁵", "lo³ˀ⁵", {}, 1),
        ("baʊ", "baw", {}, 1),
        ("ʀaʔt", "ɾat", {"merge": {"ʀ": "ɾ", "ɾ": "r", "ʔ": ""}}, 0),
        ("ɪ̃ːx", "ẽːɣ", {"merge": {"ɪ": "e", "e": "ɪ"}}, 1),
        ("tʰaːk", "taɡ", {"diacritic_cost": 0.25, "length_cost": 0.5}, 1.75),
        ("ãː", "a", {"diacritic_cost": 0.25, "length_cost": 0.5}, 0.75),
        ("ãː", "a", {"length_cost": 0.5}, 1),
        ("strat", "srot", {"only": "vowels"}, 1),
        ("stratə", "srot", {"only": "consonants"}, 1),
    ],
)
def test_what_counts_and_how_much(first, second, options, cost):
    assert align(first, second, AlignOptions(**options)).cost == cost


def test_phonetic_costs_give_one_distance_in_alignments_and_stored_matrices(read, tmp_path):
    atlas = measure(read("|one\nOak|mɛlk\nElm|mɛləkə\nYew|mɔuk\n"), table=phonetic_costs())
    atlas.save(tmp_path)
    found = align("mɛlk", "mɛləkə", table=phonetic_costs())
    assert [c.operation for c in found.columns if not c.cost] == ["match"] * 4
    assert Atlas.load(tmp_path).word_matrix(0)[0, 1] == atlas.distances[0, 1]
    assert atlas.distances[0, 1] == pytest.approx(found.distance)


def test_a_list_stored_by_the_first_release_keeps_its_rules(read):
    new = read("|one|two\nOak|ʧaj|kʷʰa\nElm|tʃai|kʰʷa\n")
    old = replace(new, summary=new.summary.model_copy(update={"sound_rules": 1}), _last_cut={})
    assert measure(new).distances[0, 1] == pytest.approx(1 / 6)
    assert measure(old).distances[0, 1] == pytest.approx((4 / 5 + 1 / 2) / 2)


@given(st.lists(st.text("aəitnr$⁵", min_size=1, max_size=6), min_size=1, max_size=6))
def test_a_multiple_alignment_keeps_each_form_and_has_no_empty_column(forms):
    found = align_many(forms).rows
    assert ["".join(filter(None, row)) for row in found] == forms
    assert all(map(any, zip(*found, strict=True)))


def test_a_form_needs_a_segment():
    with pytest.raises(InputError, match="no segments"):
        align("ˈ", "a")


def check_kernels(texts, seed, step):
    forms = segment(texts)
    random, size = np.random.default_rng(seed), len(forms.segments)
    values = np.triu(random.integers(0, UNIT // step + 1, (size, size)) * step, 1)
    costs = Costs(values + values.T, cost_matrix(forms.segments).allowed)
    first, second = np.triu_indices(len(texts))
    paths = align_pairs(forms, costs, first, second)
    square = FormComparer(forms, costs, "alignment").distances(np.arange(len(texts)))
    for k, (a, b) in enumerate(zip(first, second, strict=True)):
        cost, length = best_alignment(forms[a], forms[b], costs)
        assert (paths.cost[k], paths.length[k]) == (cost, length)
        assert square[a, b] == square[b, a] == cost / (length * UNIT)
        upper, lower = paths.columns(k).T
        assert (list(upper[upper > 0]), list(lower[lower > 0])) == (list(forms[a]), list(forms[b]))
        assert costs.allowed[upper, lower].all()


@given(
    st.lists(st.text("aəitnr$", min_size=1, max_size=7), min_size=1, max_size=5),
    st.integers(0, 1000),
    st.sampled_from([1, UNIT // 10, UNIT // 2]),
)
def test_the_kernels_equal_the_obvious_aligner(texts, seed, step):
    check_kernels(texts, seed, step)


@pytest.mark.parametrize(("count", "longest"), [(70, 5), (3, 31), (3, 33), (2, 140)])
def test_many_forms_and_long_ones(count, longest):
    random = np.random.default_rng(count)
    sizes = [longest, *random.integers(1, longest + 1, count - 1)]
    check_kernels(sorted("".join(random.choice(list("aətn"), n)) for n in sizes), 1, UNIT // 2)


def test_symbols_outside_the_chart_have_phonetic_costs_too():
    assert align("水\0a", "火a", table=phonetic_costs()).length == 3
