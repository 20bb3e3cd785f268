import csv
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.clustering.pairs import condensed
from isogloss.errors import InputError
from isogloss.phonetics import (
    align,
    analyse,
    geojson,
    learn_costs,
    measure,
    read_wordlist,
    write_matrix,
)
from isogloss.phonetics.atlas import resampling
from isogloss.phonetics.atlas.matrix import local_incoherence
from isogloss.phonetics.atlas.words import words_of
from isogloss.schemas.phonetics.atlases import AnalysisOptions, DistanceOptions
from tests.phonetics import slow

AREAS = [
    ["Highfold", "Cragside", "Tarnwick", "Fellgate"],
    ["Midbridge", "Millford", "Orchard End", "Weirton"],
    ["Reedmouth", "Saltby", "Gullhaven", "Dunewell"],
]


@cache
def distance(a, b):
    return align(a, b).distance


def all_pairs(first, second):
    return [distance(a, b) for a in first for b in second]


def mean(first, second):
    return np.mean(all_pairs(first, second))


@pytest.fixture(scope="module")
def atlas(valley):
    return measure(
        read_wordlist(valley[0], coordinates=valley[1]), DistanceOptions(variants="mean")
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("rule", "combine"), [("mean", np.mean), ("closest", min)])
def test_a_distance_is_the_mean_over_shared_words(read, seed, rule, combine):
    random = np.random.default_rng(seed)
    forms = ["ta", "ˈta", "da", "tan", "ət"]
    cells = [
        [" / ".join(random.choice(forms, n)) for n in random.integers(0, 3, 4)] for _ in range(7)
    ]
    wordlist = read(
        "|a|b|c|d\n" + "".join(f"s{k}|{'|'.join(row)}\n" for k, row in enumerate(cells))
    )
    found = measure(wordlist, DistanceOptions(variants=rule))
    vectors = np.ma.masked_invalid(
        slow.word_vectors(wordlist, lambda *two: combine(all_pairs(*two)))
    )
    np.testing.assert_allclose(condensed(found.distances), vectors.mean(axis=0).filled(np.nan))
    assert condensed(found.shared_words).tolist() == vectors.count(axis=0).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_a_word_keeps_each_run_of_segments_once_and_in_order(read, seed):
    random = np.random.default_rng(seed)
    cells = [
        ["".join(random.choice(list("taˈ"), n)) for n in random.integers(0, 5, 3)]
        for _ in range(40)
    ]
    wordlist = read("|a|b|c\n" + "".join(f"s{k}|{'|'.join(row)}\n" for k, row in enumerate(cells)))
    forms = wordlist.segment()
    runs = [tuple(forms[form].tolist()) for form in range(len(forms))]
    words = words_of(wordlist, forms)
    assert len(words) == 3
    for word in words:
        own = [(s, form) for s, w, form in wordlist.entries if w == word.number and runs[form]]
        assert [runs[form] for form in word.forms] == sorted({runs[form] for _, form in own})
        assert set(word.forms) <= {form for _, form in own}
        found = zip(word.sites, word.forms[word.answers], strict=True)
        assert [(s, runs[form]) for s, form in found] == [(s, runs[form]) for s, form in own]


def test_variants_are_paired_with_their_closest(read):
    found = measure(read("|w\nA|ta / ki\nB|ki / ta\nC|ta\nD|ki / ki / da\n")).distances
    assert found[0].tolist() == pytest.approx([0, 0, 0.5, (0.5 + 0.5 + 1) / 6])


def test_alpha(read, atlas):
    complete = read("|a|b|c\nA|ta|ki|mu\nB|ta|ɡi|mu\nC|da|ɡe|no\nD|dan|ɡe|nu\n")
    expected = slow.cronbach(slow.word_vectors(complete, mean))
    assert measure(complete).summary.cronbach_alpha == pytest.approx(expected)
    with_gaps = slow.cronbach(slow.word_vectors(atlas.wordlist, mean))
    assert atlas.summary.cronbach_alpha == pytest.approx(with_gaps, abs=0.002)


def test_local_incoherence():
    points = np.array([[0.0, 0], [1, 0], [3, 0]])
    assert local_incoherence(np.abs(points[:, :1] - points[:, 0]), points) == 0
    backwards, w = np.array([[0, 3, 1], [3, 0, 2], [1, 2, 0.0]]), 2**-0.5
    ratios = [(3 + w) / (1 + 3 * w), (2 + w) / (1 + 2 * w), (3 + 2 * w) / (2 + 3 * w)]
    assert local_incoherence(backwards, points) == pytest.approx(np.mean(ratios) - 1)


def test_odd_forms_are_reported_and_abort_nothing(read):
    found = measure(read("|a|b|c\nA|ta|$$|\nB|da|ˈ|\nC|||ki\nD|ta|\u0361a|\n"))
    notes = " ".join(found.summary.notes)
    for said in ("fewer than two sites have add nothing: 'c'", "'$' ×2", "no segments"):
        assert said in notes
    assert found.distances[0, 1] == 0.5


def test_sites_with_no_word_in_common_have_no_distance(read, tmp_path):
    found = measure(read("|a|b\n=A|ta|\nB|da|ki\nC||ɡi\nD|ta|\n"))
    assert found.summary.pairs_without_distance == 2
    assert "no word in common have no distance: '=A' and 'C'" in " ".join(found.summary.notes)
    analysis = analyse(found, AnalysisOptions(reference_site="c"))
    assert analysis.left_out == ["C"]
    assert "'C'" in analysis.notes[0]
    assert [site.reference_distance for site in analysis.sites] == [None, 0.5, 0, None]
    write_matrix(found, tmp_path / "m.csv")
    assert (tmp_path / "m.csv").read_text().split()[:2] == ["site,'=A,B,C,D", "'=A,0.0,0.5,,0.0"]
    write_matrix(found, tmp_path / "m.l04")
    lines = (tmp_path / "m.l04").read_text().splitlines()[1:]
    assert lines == ["4", "=A", "B", "C", "D", "0.5", "NA", "0.5", "0.0", "0.5", "NA"]
    with pytest.raises(InputError, match="No two sites share a word"):
        analyse(measure(read("|a|b\nA|ta|\nB||ki\n")))


def test_the_analysis_finds_the_areas_and_their_words(atlas):
    analysis = analyse(atlas)
    assert sorted(cluster.sites for cluster in analysis.clusters) == sorted(AREAS)
    assert all(c.stability >= c.support > 0.9 for c in analysis.clusters)
    assert analysis.layout.variance_explained[1] > 0.9
    assert analysis.geography.correlation > 0.7
    assert analysis == analyse(atlas)

    coast = next(cluster for cluster in analysis.clusters if cluster.sites == AREAS[2])
    vectors = slow.word_vectors(atlas.wordlist, mean)
    sides = (np.array(np.triu_indices(12, 1)) >= 8).sum(axis=0)
    within, between = (np.nanmean(vectors[:, sides == count], axis=1) for count in (2, 1))
    scores = (between - within) / np.nanstd(vectors, axis=1)
    assert [word.score for word in coast.words] == pytest.approx(sorted(scores, reverse=True)[:5])
    best = coast.words[0]
    assert best.word == atlas.wordlist.words[scores.argmax()]
    assert best.forms[0].inside >= 0.5 > best.forms[0].outside


def test_resampling_weighs_the_words(atlas, monkeypatch):
    monkeypatch.setattr(resampling, "HELD_PAIRS", 150)
    vectors = np.ma.masked_invalid(slow.word_vectors(atlas.wordlist, mean))
    draws = np.random.default_rng(3).multinomial(12, np.full(12, 1 / 12), 5)
    found = resampling.resampled(atlas, np.arange(len(atlas.sites)), [], 5, 3)
    for weights, pairs in zip(draws, found, strict=True):
        expected = np.ma.average(vectors, axis=0, weights=weights)
        np.testing.assert_allclose(pairs, expected, atol=1e-6)


def test_geojson(atlas):
    *points, outline = geojson(atlas, analyse(atlas, AnalysisOptions(reference_site="Saltby")))[
        "features"
    ]
    assert points[9]["geometry"] == {"type": "Point", "coordinates": [-28.78, 45.18]}
    assert points[9]["properties"]["reference_distance"] == 0
    assert outline["geometry"]["coordinates"][0][0][1] == (-30.1, 45.42)  # turned anticlockwise
    with pytest.raises(InputError, match="Did you mean 'Saltby'"):
        analyse(atlas, AnalysisOptions(reference_site="Saltbee"))


def test_l04s_pennsylvania_matrix(data):
    folder = data / "phonetic/pennsylvania"
    found = measure(read_wordlist(folder / "PA-fon.txt"), DistanceOptions(l04=True))
    expected = np.loadtxt(folder / "PA-diff-tbl.txt", skiprows=1, usecols=range(1, 68))
    assert np.abs(found.distances - expected).max() < 1e-6


def test_ipa_and_xsampa_give_one_matrix(data):
    files = (data / f"phonetic/rnd/Nederlands-{notation}.txt" for notation in ("ipa", "xsampa"))
    ipa, xsampa = (measure(read_wordlist(file)).distances for file in files)
    np.testing.assert_allclose(ipa, xsampa)


def test_gtrp_has_frisian_low_saxon_and_limburgish(data):
    folder = data / "phonetic/gtrp-613"
    found = measure(read_wordlist(folder / "Dutch613.txt"))
    assert found.summary.comparisons == 98_108_998
    cluster = {s.site: s.cluster for s in analyse(found, AnalysisOptions(bootstrap=0)).sites}
    with (folder / "gold_numeric_106.csv").open(encoding="utf-8-sig") as file:
        gold = [(cluster[site], area) for site, area in csv.reader(file) if site in cluster]
    commonest = {np.bincount([c for c, own in gold if own == area]).argmax() for area in "0123"}
    assert len(commonest) == 4


CELLS = ["", "ta", "da / ta", "ˈ", "-", "$", "1", "5.5", "site", "word", "form", "lat", "long", "A"]


@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=5), min_size=1, max_size=6))
def test_any_table_gives_an_atlas_or_a_message(tmp_path_factory, rows):
    file = tmp_path_factory.getbasetemp() / "any.tsv"
    file.write_text("\n".join(map("\t".join, rows)), "utf-8")
    with suppress(InputError):
        wordlist = read_wordlist(file)
        found = measure(wordlist, table=learn_costs(wordlist) if len(rows) % 2 else None)
        assert np.nanmax(found.distances) <= 1
        clusters = analyse(found, AnalysisOptions(bootstrap=2)).clusters
        assert all(cluster.centre in cluster.sites for cluster in clusters)
