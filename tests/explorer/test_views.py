"""What the explorer shows of an invented atlas of nine sites, in three columns."""

import numpy as np
import pytest

from isogloss import phonetics
from isogloss.change import study_change, wording
from isogloss.clustering.pairs import condensed
from isogloss.errors import InputError
from isogloss.explorer import AtlasExplorer, ChangeExplorer, painting
from isogloss.explorer.geojson import geojson
from isogloss.phonetics.atlas.grouping import noisy_distances
from isogloss.reports.atlas.report import atlas_report
from isogloss.schemas.phonetics.atlases import AnalysisOptions
from isogloss.schemas.phonetics.wordlists import WordListOptions
from tests.support.invented_change import write_study

GRID = """site,longitude,latitude,house,milk,go
W1,9.0,50.0,huːs,mɛlk,ɡaːn
W2,9.0,50.3,huːs,mɛlk,ɡaːn
W3,9.0,50.6,ˈhuːs,mɛlk,ɡaːn
M1,9.5,50.0,haus,mɛlk,ɡaːn
M2,9.5,50.3,haus,mɛlk / mɪlx,ɡaːn
M3,9.5,50.6,haus,,ɡaːn
E1,10.0,50.0,haus,mɪlx,ɡeːən
E2,10.0,50.3,haus,mɪlx,ɡeːən
E3,10.0,50.6,hɔus,mɪləx,ɡeːn
"""


@pytest.fixture(scope="module")
def explore(tmp_path_factory):
    def run(text, **options):
        (file := tmp_path_factory.mktemp("atlas") / "list.csv").write_text(text, "utf-8")
        wordlist = phonetics.read_wordlist(file, options=WordListOptions(**options))
        return AtlasExplorer(phonetics.measure(wordlist))

    return run


@pytest.fixture(scope="module")
def grid(explore):
    return explore(GRID)


def column(shown, name):
    return [row[shown.columns.index(name)] for row in shown.rows]


def course(explorer, shown):
    """The longitudes and latitudes along a map's last line, from its GeoJSON."""
    line = geojson(explorer.ground, shown)["features"][-1]
    assert line["properties"]["kind"] == "isogloss"
    return np.vstack(line["geometry"]["coordinates"]).T


@pytest.mark.parametrize(
    "choice",
    [{"form": ["huːs"]}, {"form": ["ˈhuːs"]}, {"sound": "uː"}, {"pattern": "?u:*|nothing"}],
)
def test_an_isogloss_runs_between_the_sites_that_differ(grid, choice):
    shown = grid.map(word="house", **choice)
    assert column(shown, "share") == [1] * 3 + [0] * 6
    east, north = course(grid, shown)
    assert east == pytest.approx(9.25, abs=0.02)
    assert north.min() < 50 < 50.6 < north.max()


def test_no_answer_is_not_a_share_of_zero_and_breaks_the_line(grid):
    shown = grid.map(word="milk", form=["mɛlk"])
    assert column(shown, "share") == [1, 1, 1, 1, 0.5, None, 0, 0, 0]
    assert shown.colours[5] != shown.colours[6]
    assert list(map(bool, shown.marks)) == [k == 5 for k in range(9)]
    assert course(grid, shown)[1].max() == pytest.approx(50.45, abs=0.01)


def test_a_words_forms_are_aligned_and_a_column_can_be_mapped(grid):
    found = grid.word("MILK")
    assert [(form.form, form.sites) for form in found.forms] == [
        ("mɛlk", 5),
        ("mɪlx", 3),
        ("mɪləx", 1),
    ]
    assert found.forms[0].segments == ["m", "ɛ", "l", None, "k"]
    assert [site.forms for site in found.sites[4:6]] == [["mɛlk", "mɪlx"], []]
    gaps = grid.map(word="milk", sound="-", column=4)
    assert column(gaps, "share") == [1] * 5 + [None, 1, 1, 0]
    shown = grid.map(word="milk")
    assert shown.marks[3:] == [[0], [0, 1], [painting.NOTHING], [1], [1], [2]]
    assert len(set(shown.colours)) == 4


def test_bundles_count_the_words_with_no_form_in_common(grid):
    rows = {frozenset(row[:2]): row[2:] for row in grid.map(show="bundles").rows}
    pairs = ("W1", "W2"), ("W2", "W3"), ("W1", "M1"), ("M1", "E1"), ("M2", "E2"), ("M3", "E3")
    expected = [[0, 3], [0, 3], [1, 3], [2, 3], [1, 3], [2, 2]]
    assert [rows[frozenset(pair)] for pair in pairs] == expected


def test_the_evidence_for_a_pair_adds_up_to_its_distance(grid):
    for first, second in ("W1", "E3"), ("M2", "E3"), ("M3", "W1"):
        found = grid.alignments(first, second)
        distances = [word.distance for word in found.words]
        assert distances == sorted(distances, reverse=True)
        assert np.mean(distances) == pytest.approx(found.distance)
        for word in found.words:
            assert np.mean([own.distance for own in word.alignments]) == pytest.approx(
                word.distance
            )


def test_areas_are_those_of_the_analysis_and_have_their_marks(grid):
    areas = grid.areas(clusters=3).areas
    analysis = phonetics.analyse(grid.structure.atlas, AnalysisOptions(clusters=3, bootstrap=0))
    assert [area.sites for area in areas] == [cluster.sites for cluster in analysis.clusters]
    west = next(area for area in areas if "W1" in area.sites)
    assert dict(west.forms[0]) == {"word": "house", "form": "huːs", "inside": 1, "outside": 0}
    assert all(mark.inside > 0.5 for area in areas for mark in area.forms)


def test_a_site_with_few_words_names_no_area(explore):
    rows = {"A": "pa", "B": "pi", "C": "sun", "D": "son"}
    text = "site," + ",".join(f"w{k}" for k in range(12)) + "\n"
    text += "".join(f"{site}{f',{form}' * 12}\n" for site, form in rows.items())
    found = explore(text + "Thin,pa" + "," * 11 + "\n")
    assert found.ground.basis == "layout"
    for count in (1, 2, 5):
        assert "Thin" not in [area.centre for area in found.areas(clusters=count).areas]


def test_numbers_map_their_values_and_mark_areas(explore):
    found = explore("site,a,b\nA,300,5\nB,310,6\nC,800,5\nD,790,\n", kind="numeric")
    assert column(found.map(word="b"), "value") == [5, 6, 5, None]
    marks = [area.values[0] for area in found.areas(clusters=2).areas]
    assert sorted((m.word, m.inside, m.outside) for m in marks) == [
        ("a", 305, 795),
        ("a", 795, 305),
    ]
    with pytest.raises(InputError, match="no isoglosses"):
        found.map(show="bundles")


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"word": "hous"}, "Did you mean 'house'"),
        ({"word": "house", "form": ["hut"]}, "It has 'haus'"),
        ({"word": "house", "sound": "q"}, "No form has the segment"),
        ({"word": "house", "sound": "h", "column": 30}, "columns"),
        ({"form": ["haus"]}, "Give `word` too"),
        ({"isogloss": ["house"]}, "WORD=PATTERN"),
        ({"area": 9}, "There are 3 areas"),
    ],
)
def test_what_cannot_be_mapped_is_refused(grid, options, refusal):
    with pytest.raises(InputError, match=refusal):
        grid.map(**options)


def test_noisy_clustering_agrees_with_l04(data):
    folder = data / "phonetic" / "germany-matrix"
    ours, theirs = (
        phonetics.measure(
            phonetics.read_wordlist(folder / name, options=WordListOptions(kind="matrix"))
        )
        for name in ("Germany.differences.txt", "noisy-cophenetic.l04")
    )
    order = [theirs.site(name) for name in ours.sites]
    found = condensed(noisy_distances(ours, np.arange(len(order))))
    expected = condensed(theirs.distances[np.ix_(order, order)])
    assert np.corrcoef(found, expected)[0, 1] > 0.995
    assert found.mean() == pytest.approx(expected.mean(), rel=0.01)
    report = atlas_report(ours, phonetics.analyse(ours, AnalysisOptions(clusters=25, bootstrap=20)))
    assert "with noise added" in report.finding
    assert len(AtlasExplorer(ours).map(clusters=25).keys) == 25


def test_a_study_of_change_says_where_and_shows_its_alignments(tmp_path):
    forms, sites = write_study(tmp_path, sites=24)
    study = study_change(forms, sites=sites)
    finding = wording.finding(study.summary)
    assert "Convergence is greatest in the south" in finding
    assert "most towards the standard in south (" in finding
    found, own = ChangeExplorer(study), study.summary.sites[3]
    assert column(found.map(show="convergence"), "convergence")[3] == pytest.approx(own.convergence)
    words = found.alignments(site=own.site).forms
    assert np.mean([word.divergence for word in words]) == pytest.approx(own.divergence)
    assert "".join(each.older or "" for each in words[0].columns) == words[0].older
    one = found.map(show="distance", word=words[0].word)
    assert column(one, "distance")[3] == words[0].distance
