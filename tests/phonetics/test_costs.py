import numpy as np
import pytest

from benchmarks import bdpa
from isogloss.errors import InputError
from isogloss.phonetics import (
    CostTable,
    align,
    learn_costs,
    phonetic_costs,
    read_costs,
    read_wordlist,
)
from isogloss.phonetics.alignment.consensus import align_by_consensus
from isogloss.phonetics.atlas import pmi
from isogloss.schemas.phonetics.costs import CostFileOptions

TABLE = """,a,e,t,g,-
a,0,.25,.9,.9,.5
e,.25,0,.9,.9,.5
t,.9,.9,0,.4,.6
g,.9,.9,.4,0,.6
-,.5,.5,.6,.6,0
"""


def cost(table, first, second):
    names = ["-", *table.summary.segments]
    return table.values[names.index(first), names.index(second)]


def test_a_table_weighs_the_columns(written):
    found = align("taɡ", "ge", table=read_costs(written(TABLE)))
    assert [column.cost for column in found.columns] == [0.4, 0.25, 0.6]
    assert (found.cost, found.distance) == (1.25, 1.25 / 3)


def test_segments_that_a_table_lacks(written):
    table = read_costs(written(TABLE))
    assert align("ãː", "e", table=table).cost == 0.25
    assert align("tʰ", "t", table=table).cost == 0.25  # the least that any difference costs
    assert align("x", "t", table=table).cost == align("x", "k", table=table).cost == 0.6


def test_one_triangle_in_another_order_with_decimal_commas(written):
    text = "x;-;a;e\ne;0,5;0,25;0\n-;0;;\na;0,5;0;\n"
    table = read_costs(written(text))
    assert table.values.tolist() == [[0, 0.5, 0.5], [0.5, 0, 0.25], [0.5, 0.25, 0]]


def test_a_band_of_high_costs_can_forbid(written):
    table = read_costs(written(TABLE), CostFileOptions(forbid_above=0.7))
    assert (cost(table, "t", "-"), cost(table, "a", "e")) == (1, 0.25 / 0.6)
    assert np.isnan(cost(table, "a", "t"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (",a,e\na,0,1\ne,1,0\n", "no_gap"),
        (",a,-\ne,0,1\n-,1,0\n", "not_square"),
        ("a,-,sound\n,0,-\n,1,a\n", "not_square"),
        (",a,-\na,0,-1\n-,-1,0\n", "invalid_cost"),
        (",a,-\na,0,\n-,,0\n", "invalid_cost"),
        (",a,-\na,0,much\n-,1,0\n", "not_a_number"),
        (",g,ɡ,-\ng,0,0,1\nɡ,0,0,1\n-,1,1,0\n", "repeated_segment"),
    ],
)
def test_bad_tables_name_their_cause(written, text, code):
    with pytest.raises(InputError) as caught:
        read_costs(written(text))
    assert caught.value.code == code


@pytest.fixture
def shifted(read):
    """Invented: half of the sites have k for t, which the IPA chart would not suggest."""
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list(s)) for s in ("tdps", "aiu") * 3) for _ in range(900)]
    rows = [[f"s{n}", *(w.replace("t", "k") if n % 2 else w for w in words)] for n in range(6)]
    return read("\n".join(map("|".join, [["", *(f"w{n}" for n in range(900))], *rows])))


def test_a_regular_correspondence_becomes_cheap_but_not_free(shifted):
    table = learn_costs(shifted)
    assert 0 < cost(table, "t", "k") < cost(table, "t", "d") / 2
    assert (table.values == table.values.T).all()
    assert (table.values.min(), table.values.max()) == (0, 1)
    assert (table.summary.settled, table.summary.enough_data) == (True, True)


def test_sampling_the_pairs_of_a_large_atlas_changes_little(shifted, monkeypatch):
    whole = learn_costs(shifted).values
    monkeypatch.setattr(pmi, "_MOST_PAIRS", 600)
    assert 0 < np.abs(learn_costs(shifted).values - whole).max() < 0.05


@pytest.mark.parametrize("text", ["|w\nA|a\nB|a\n", "|w\nA|$\nB|⁵\n", "|w|v\nA|ta|i\nB|da|\n"])
def test_too_little_data_is_said(read, text):
    table = learn_costs(read(text))
    assert not table.summary.enough_data
    assert "too little data" in table.summary.notes[0]
    assert np.isfinite(table.values).all()


@pytest.mark.parametrize("name", ["costs.csv", "costs.xlsx"])
def test_learned_costs_survive_export_and_saving(read, tmp_path, name):
    table = learn_costs(read('|w|v\nA|tãː⁵⁵#|=a+\nB|"ⁿd,a|@ʃç\n', notation="ipa"))
    table.write(tmp_path / name)
    table.save(tmp_path)
    for other in (read_costs(tmp_path / name), CostTable.load(tmp_path)):
        assert other.summary.segments == table.summary.segments
        assert (other.values == table.values).all()


def test_costs_learned_from_gtrp_follow_phonetics(data):
    table = learn_costs(read_wordlist(data / "phonetic/gtrp-613/Dutch613.txt"))
    assert cost(table, "r", "ʀ") < cost(table, "s", "z") < cost(table, "k", "p")
    assert cost(table, "e", "ɛ") < cost(table, "i", "u")
    assert cost(table, "ə", "-") < cost(table, "p", "-")


def test_held_out_gold_alignments(data, tmp_path):
    right = []
    for files in bdpa.read(data / "phonetic/bdpa/msa").values():
        table, held_out = bdpa.learned(files, tmp_path), [gold for gold in files if gold.held_out]
        right += bdpa.pairwise(held_out, table, aligner=align_by_consensus)
    assert len(right) == 26_016
    assert np.mean(right) >= 0.96


def test_the_bundled_costs_on_gold_alignments_that_they_never_saw(data):
    groups = bdpa.read(data / "phonetic/bdpa/msa").values()
    held_out = [gold for files in groups for gold in files if gold.held_out]
    assert np.mean(bdpa.pairwise(held_out)) >= 0.93
    assert np.mean(bdpa.pairwise(held_out, phonetic_costs())) >= 0.96
    assert np.mean(bdpa.multiple(held_out, phonetic_costs())) >= 0.96
