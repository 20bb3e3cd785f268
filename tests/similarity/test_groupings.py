import pytest

from isogloss.errors import InputError
from isogloss.schemas.models.groupings import GroupingOptions
from isogloss.similarity import rank_groupings, read_groupings

QUICK = GroupingOptions(features="unigrams", cost=1, folds=3)
FAMILIES = {"N": ["North1", "North2", "North3"], "S": ["South1", "South2", "South3"]}
MIXED = {"a": ["North1", "South2", "North3"], "b": ["South1", "North2", "South3"]}


def test_the_planted_grouping_wins_and_an_arbitrary_one_is_no_better_than_chance(planted_corpus):
    one = {"all": [*FAMILIES["N"], *FAMILIES["S"]]}
    groupings = {"one": one, "mixed": MIXED, "families": FAMILIES}
    result = rank_groupings(planted_corpus, groupings, QUICK)
    best, mixed, single = result.candidates
    assert (result.hold_out, best.name, best.chance.macro_f1) == ("places", "families", 0.5)
    assert best.above_chance > 0.9
    assert mixed.above_chance < 0.1
    assert single.reason == "It has only one group."
    assert "Isle, West1, West2" in result.notes[1]


def test_a_place_that_stands_alone_means_holding_out_documents(planted_corpus):
    groupings = {"families": FAMILIES, "north only": {"N": ["north1", "North2", "NORTH3"]}}
    result = rank_groupings(planted_corpus, groupings, QUICK)
    assert result.hold_out == "documents"
    assert result.candidates[1].varieties == ["N", "South1", "South2", "South3"]
    assert result.candidates[1].chance.macro_f1 == 0.25


def test_a_misspelt_place_is_refused(planted_corpus):
    with pytest.raises(InputError, match="'Nort1' in the grouping 'x'"):
        rank_groupings(planted_corpus, {"x": {"N": ["Nort1"], "S": ["South1"]}}, QUICK)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_as_a_spreadsheet_saves_it(tmp_path, encoding):
    text = "place;coast;size;\r\nÉvora;East;small;\r\nFaro ;west;;\r\nBeja;east ;small;\r\n;;;\r\n"
    (tmp_path / "g.csv").write_bytes(text.encode(encoding))
    assert read_groupings(tmp_path / "g.csv") == {
        "coast": {"East": ["Évora", "Beja"], "west": ["Faro"]},
        "size": {"small": ["Évora", "Beja"]},
    }


def test_a_table_of_places_alone_is_refused(tmp_path):
    (tmp_path / "g.csv").write_text("place\nFaro\n")
    with pytest.raises(InputError, match="holds no grouping"):
        read_groupings(tmp_path / "g.csv")


def test_the_command_takes_a_table_and_the_client_a_mapping(cli, client, planted_file, tmp_path):
    rows = [f"{p},{p[0]},{'a' if p in MIXED['a'] else 'b'}" for g in FAMILIES.values() for p in g]
    (tmp_path / "g.csv").write_text("\n".join(["place,families,mixed", *rows]))
    printed = cli("groupings", tmp_path / "g.csv", planted_file, "--folds", 2, "--name", "g")
    assert printed.index("families") < printed.index("mixed")
    again = client.comparisons.groupings({"families": FAMILIES}, planted_file, folds=2).wait()
    assert again.candidates[0] == client.comparisons.get("g").candidates[0]
