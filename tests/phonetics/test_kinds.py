"""Answers, numbers and ready matrices. The tables written here are invented."""

import json
import zipfile

import numpy as np
import pytest

from isogloss.errors import InputError
from isogloss.phonetics import Atlas, measure, read_wordlist, write_matrix
from isogloss.schemas.phonetics.atlases import DistanceOptions
from isogloss.schemas.phonetics.wordlists import WordListOptions


def pairs(wordlist, **options):
    square = measure(wordlist, DistanceOptions(**options)).distances
    return pytest.approx(square[np.triu_indices(len(square), 1)].tolist(), nan_ok=True)


ANSWERS = "site|cart|lane\nOak|wain / wain / dray|loke\nElm|wain|twitten\nYew|dray|?\n"


def test_answers_are_the_same_or_different(read):
    wordlist = read(ANSWERS, kind="categorical")
    assert pairs(wordlist) == [(1 / 3 + 1) / 2, 2 / 3, 1]
    assert pairs(wordlist, weighted=True) == [(1 - 2 / 3 * 2 / 5 + 1) / 2, 1 - 1 / 3 * 3 / 5, 1]
    assert pairs(wordlist, merge={"dray": "wain"}) == [0.5, 0, 0]
    assert "`kind` to categorical" in read(ANSWERS).summary.notes[-1]


def test_a_dash_beside_a_plus_is_an_answer(read):
    assert pairs(read("site|a|b\nOak|+|-\nElm|−|–\nYew|-|+\n", kind="categorical")) == [0.5, 1, 0.5]
    long = "Language_ID|Parameter_ID|Value\nOak|a|+\nElm|a|-\n"
    assert pairs(read(long)) == [1]


def test_a_dataset_is_read_from_the_table_that_its_metadata_names(written, tmp_path):
    described = {"tables": [{"url": "ratings.csv", "dc:conformsTo": "x#ValueTable"}]}
    metadata = written(json.dumps(described), "StructureDataset-metadata.json")
    written("Language_ID,Parameter_ID,Value\nOak,a,mɛ\nElm,a,me\n", "ratings.csv")
    with zipfile.ZipFile(tmp_path / "forms.csv.zip", "w") as archive:
        archive.writestr("forms.csv", "Language_ID,Parameter_ID,Form\nOak,a,mɛ\nElm,a,me\n")
    assert pairs(read_wordlist(metadata)) == [1]
    assert pairs(read_wordlist(tmp_path)) == [1]
    assert pairs(read_wordlist(tmp_path / "forms.csv.zip")) == [0.5]
    metadata.unlink()
    assert pairs(read_wordlist(tmp_path)) == [0.5]


def test_numbers_differ_by_their_mean_absolute_difference(read):
    text = "site|sex|age|lat|lon|a|b|c\n"
    text += "Oak|f|31|52|5|1|10|7\nElm|m|70|53|5|2|30|7\nYew|f|9|52|6|3|NA|7\n"
    wordlist = read(text + "Total|||||6|40|21\n", kind="numeric")
    assert (wordlist.words, wordlist.points[2].tolist()) == (["a", "b", "c"], [6, 52])
    assert pairs(wordlist) == [7, 1, 0.5]
    assert pairs(wordlist, scale="z") == [(1 + 2**0.5) / 3, 1, 0.5]


def test_formants_are_scaled_within_each_speaker(read):
    vowels = {"i": (300, 2300), "a": (800, 1300), "u": (350, 800)}
    text = "site|speaker|vowel|token|F1|F2\n" + "".join(
        f"{site}|{speaker}|{vowel}|1|{f1 * size}|{f2 * size}\n"
        for site, speaker, size in [("Oak", 1, 1), ("Oak", 2, 1.3), ("Elm", 1, 1.2)]
        for vowel, (f1, f2) in vowels.items()
    )
    wordlist = read(text, kind="numeric")
    assert measure(wordlist).summary.options.scale == "lobanov"
    assert pairs(wordlist) == [0]
    assert pairs(wordlist, scale="none") == [0.05 * np.mean(list(vowels.values()))]
    with pytest.raises(InputError, match="`kind` to numeric"):
        read(text)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("|Oak|Elm Hill|Yew\nOak|0|1|2\nElm Hill|1|0|3\nYew|2|3|0\n", None),
        ("Distances\n\nsite|Oak|Elm.Hill|Yew\nyew|2|3|-\nOak|-|1|2\nElm Hill|1|-|3\n", None),
        (";Oak;Elm Hill;Yew\nOak;;;\nElm Hill;1,0;;\nYew;2,0;3,0;\n", None),
        ("|Oak|Elm Hill|Yew\nOak|0|1|2\nElm Hill||0|3\nYew|||0\n", None),
        ("|Oak|Elm Hill\nElm Hill|1\nYew|2|3\n", None),
        ("# by hand\n3\nOak\nElm Hill\nYew\n1\n2\n3\n", None),
        ("Oak\nElm Hill|1\nYew|2|3\n", "matrix"),
        ("Oak|0\nElm Hill|1|0\nYew|2|3|0\n", "matrix"),
        ("Oak|Elm Hill|Yew\n0|1|2\n1|0|3\n2|3|0\n", "matrix"),
        ("a,b,d\nOak,Elm Hill,1\nYew,Oak,2\nElm Hill,Yew,3\n", "matrix"),
    ],
)
def test_every_shape_of_matrix(read, text, kind):
    wordlist = read(text, kind=kind)
    assert [site.lower() for site in wordlist.sites] == ["oak", "elm hill", "yew"]
    assert pairs(wordlist) == [1, 2, 3]


@pytest.mark.parametrize("ending", ["csv", "l04", "xlsx"])
def test_a_written_matrix_is_read_back_with_its_gaps(read, tmp_path, ending):
    atlas = measure(read("|one|two\n=Oak|ta|\nElm, Upper|da|ki\nYew||ɡi\n"))
    write_matrix(atlas, tmp_path / f"out.{ending}")
    measure(read_wordlist(tmp_path / f"out.{ending}")).save(tmp_path)
    again = Atlas.load(tmp_path)
    assert (again.kind, again.sites, again.words) == ("matrix", atlas.sites, [])
    np.testing.assert_array_equal(again.distances, atlas.distances)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("|A|B\nA|0|1\nB|2|0\n", {}, "from 'A' to 'B' is 1. The other way round it is 2"),
        ("|A|B\nA|0|-1\nB|-1|0\n", {}, "from 'A' to 'B' is -1"),
        ("|A|B\nA|1|.5\nB|.5|1\n", {}, "similarities"),
        ("|A|B|C\nA|0|1|1\nB|1|0|1\nD|1|1|0\n", {}, "'C', 'D' heads a row or a column"),
        ("3\nA\nB\nC\n1\n2\n", {}, "3 distances"),
        ("site|one\nA|ta\nB|da\n", {"kind": "matrix"}, "not a"),
        ("site|p|q\nA|410|1980\nB|560|NA\n", {}, "`kind` to numeric"),
        ("site|item|value\nA|a|410.5\nB|a|560\n", {}, "`kind` to numeric"),
        ("site|p|q\nA|1|0\nB|0|0\nC|1|1\n", {}, "to categorical for codes"),
        ("site|p|q\nA|yes|no\nB|no|yes\n", {}, "`kind` to categorical"),
        ("site|feature|answer\nA|a|B\nB|a|C\n", {}, "`kind` to categorical"),
        ("site|p\nA|1.5\nB|2\nC|2x\n", {"kind": "numeric"}, "'2x' in column 'p', row 4"),
        ("site|a\nA|ta\nB|da\n", {"kind": "numeric"}, "Check `kind`"),
    ],
)
def test_what_the_method_cannot_measure_is_refused(read, text, options, cause):
    with pytest.raises(InputError, match=cause):
        read(text, **options)


def test_an_option_of_another_kind_is_refused(read):
    with pytest.raises(InputError, match="`weighted` is for 'categorical'"):
        pairs(read(ANSWERS), weighted=True)
    with pytest.raises(InputError, match="`l04` is for 'transcriptions'"):
        pairs(read(ANSWERS, kind="categorical"), l04=True)


@pytest.mark.parametrize("kind", ["transcriptions", "categorical"])
def test_the_distances_of_the_words_average_to_the_whole(valley, kind):
    atlas = measure(read_wordlist(valley[0], options=WordListOptions(kind=kind)))
    squares = np.array([atlas.word_matrix(k) for k in range(len(atlas.wordlist.words))])
    np.testing.assert_allclose(np.nanmean(squares, axis=0), atlas.distances)
    np.testing.assert_allclose(atlas.pair_distances(7, 2), squares[:, 7, 2])


@pytest.mark.parametrize(
    ("file", "kind", "options", "oracle", "alpha"),
    [
        ("pennsylvania-lexical/PA-lex.txt", "categorical", {}, "identity", 0.738),
        ("pennsylvania-lexical/PA-lex.txt", "categorical", {"weighted": True}, "weighted", 0.783),
        ("ewave/StructureDataset-metadata.json", None, {}, "identity", 0.967),
        ("ewave/values.csv", None, {"weighted": True}, "weighted", 0.949),
        ("nsp-vowels/means.txt", "numeric", {}, "raw", 0.914),
        ("nsp-vowels/means.txt", "numeric", {"scale": "z"}, "z", 0.935),
    ],
)
def test_gabmaps_matrices_are_reproduced(data, file, kind, options, oracle, alpha):
    path = data / "phonetic" / file
    atlas = measure(
        read_wordlist(path, options=WordListOptions(kind=kind)), DistanceOptions(**options)
    )
    theirs = read_wordlist(path.with_name(f"{oracle}.l04"))
    assert atlas.sites == theirs.sites
    np.testing.assert_allclose(atlas.distances, theirs.matrix, rtol=0, atol=1e-6)
    assert atlas.summary.cronbach_alpha == pytest.approx(alpha, abs=0.05)


def test_real_formants_get_lobanovs_scaling(data):
    options = WordListOptions(kind="numeric", site="Talker")
    atlas = measure(read_wordlist(data / "phonetic/nsp-vowels/vowels.csv", options=options))
    assert (len(atlas.sites), len(atlas.words)) == (48, 22)
    assert atlas.summary.mean_distance == pytest.approx(0.238460, abs=1e-6)


@pytest.mark.parametrize("kind", ["transcriptions", "categorical"])
def test_a_row_of_counts_is_no_site_though_a_site_may_be_called_sum(read, kind):
    wordlist = read(ANSWERS + "Sum|wain|loke\nTotal|4|3\n", kind=kind)
    assert wordlist.sites == ["Oak", "Elm", "Yew", "Sum"]
    assert "Rows of totals were left out: 'Total'." in wordlist.summary.notes
