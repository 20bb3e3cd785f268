import json
import unicodedata
import zipfile

import numpy as np
import pytest

from isogloss.errors import InputError, LimitError
from isogloss.phonetics import WordList, kilometres, read_coordinates, read_wordlist
from isogloss.schemas.phonetics.wordlists import WordListOptions
from isogloss.tables import write_table

CELLS = {("Aÿ", "one"): ["ẽn", "in"], ("Aÿ", "two"): ["twe"], ("Bee", "one"): ["word"]}
GABMAP = "# a comment\n\tone\ttwo\nAÿ\tẽn / in\ttwe\nBee\tword\t\n"


def cells(wordlist):
    return {
        (site, word): forms
        for s, site in enumerate(wordlist.sites)
        for w, word in enumerate(wordlist.words)
        if (forms := wordlist.cell(s, w))
    }


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GABMAP, "utf-8"),
        (GABMAP.replace("\n", "\r\n"), "utf-16"),
        (unicodedata.normalize("NFD", GABMAP), "utf-8-sig"),
        ('My survey\n\nPlace;one;two;\nAÿ;"ẽn\nin";twe;\n;;;\nBee;word;-;\n', "utf-8"),
        ("Concept,Aÿ,Bee\none,ẽn/in,word\ntwo,twe,\n", "utf-8"),
        ("id,site,one,two,year\n1,Aÿ,ẽn; in,twe,1950\n2,Bee,word,,1951\n", "utf-8"),
        ("one,Site,two,Remarks\nẽn / in,Aÿ,twe,checked\nword,Bee,,\n", "utf-8"),
        ("Location,Word,IPA\nAÿ,one,ẽn\nBee,one,word\nAÿ,two,twe\n aÿ,One,in\n", "utf-8"),
    ],
)
def test_every_layout_gives_the_same_cells(written, text, encoding):
    wordlist = read_wordlist(written(text, encoding=encoding))
    assert cells(wordlist) == CELLS
    assert (wordlist.summary.forms, wordlist.summary.gaps) == (4, 1)
    assert wordlist.summary.digest == read_wordlist(written(GABMAP)).summary.digest


def test_a_workbook(tmp_path):
    rows = [["Aÿ", "ẽn / in", "twe"], ["Bee", "word", None]]
    write_table(tmp_path / "list.xlsx", ["", "one", "two"], rows)
    assert cells(read_wordlist(tmp_path / "list.xlsx")) == CELLS


def test_words_may_be_named_like_columns(read):
    wordlist = read("|place|word|form|long|lat|a|b\nA|p|w|f|l|t|a|b\nB|p|w|f|l|t|a|b\n")
    assert (wordlist.sites, len(wordlist.words)) == (["A", "B"], 7)
    assert read("|place|word|form\nA|p|w|f\nB|b|v|v\n").sites == ["A", "B"]


def test_signs_of_no_answer_are_gaps_unless_they_are_sounds(read):
    text = "|one\nA|NA\nB|null\nC|?\nD|n/a\nE|na / ?\n"
    assert read(text).forms == ["null", "na"]
    assert read(text, missing=["null"]).forms == ["na"]
    assert read(text, notation="xsampa").forms == ["ŋɑ", "null", "ʔ", "na"]


def test_a_repeated_name_is_reported_and_loses_nothing(read):
    text = "|one|one\nA|a|e\nB|b|p\na |i|u\n"
    apart, merged = read(text), read(text, repeats="merge")
    assert (apart.sites, apart.words) == (["A", "B", "a (2)"], ["one", "one (2)"])
    assert apart.summary.repeated_sites == ["a"]
    assert "repeated name" in apart.summary.notes[0]
    assert sorted(cells(merged)["A", "one"]) == ["a", "e", "i", "u"]


def test_a_long_table_with_no_header_needs_its_columns_named(read):
    text = "".join(f"{word}|{site}|ta\n" for word in (1, 2) for site in range(1, 5))
    with pytest.raises(InputError, match="`column_names`"):
        read(text)
    wordlist = read(text, column_names=["word", "site", "form"])
    assert (len(wordlist.sites), len(wordlist.words)) == (4, 2)


def test_recordings_become_sites_and_others_can_be_skipped(read):
    text = "site|recording|word|form\nA|old|one|a\nA|new|one|e\nB|old|one|i\n"
    assert cells(read(text, skip=["OLD_b"])) == {("old_A", "one"): ["a"], ("new_A", "one"): ["e"]}
    with pytest.raises(InputError, match="to skip"):
        read(text, skip=["C"])


def test_xsampa_is_recognised_and_said(read):
    wordlist = read('|one|two\nA|"e:n|tv\\e\nB|@n|tSE\n')
    assert wordlist.forms == ["ˈeːn", "ən", "tʋe", "tʃɛ"]
    assert "X-SAMPA" in wordlist.summary.notes[0]


def test_cldf_by_its_metadata(written, tmp_path):
    def table(role, file, **columns):
        described = [{"name": name, "propertyUrl": f"x#{term}"} for term, name in columns.items()]
        return {"dc:conformsTo": f"x#{role}", "url": file, "tableSchema": {"columns": described}}

    tables = [
        table("FormTable", "f.csv", languageReference="L", parameterReference="P", segments="S"),
        table("LanguageTable", "l.csv", id="Key", name="N", latitude="La", longitude="Lo"),
    ]
    written(json.dumps({"tables": tables}), "Wordlist-metadata.json")
    written("L,P,S\na,one,ts ai\nb,one,t a\n", "f.csv")
    written("Key,N,La,Lo\nb,Bee,50,5\na,Ay,,\n", "l.csv")
    wordlist = read_wordlist(tmp_path)
    assert wordlist.segment().texts(0) == ["ts", "ai"]
    assert wordlist.points[1].tolist() == [5, 50]
    assert wordlist.summary.sites_without_coordinates == ["Ay"]


@pytest.mark.parametrize(
    "text",
    [
        "name,lat,long\nbee,52.5,-6.25\nAÿ,,\n",
        "Longitude;Latitude;Code;Site\n-6,25;52,500;7;Bee\n",
        "site\tlatitude\tlongitude\nBee\t52°30′N\t6°15'00\"W\nBee\t52.5\t-6.25\n",
    ],
)
def test_coordinates_from_a_table(written, text):
    wordlist = read_wordlist(written(GABMAP), coordinates=written(text, "places.csv"))
    assert wordlist.points[1].tolist() == [-6.25, 52.5]
    assert "Sites without coordinates: 'Aÿ'." in wordlist.summary.notes


def test_coordinates_in_the_word_list_itself(read):
    wordlist = read("site|lat|long|one\nA|52.5|6|a\nB|53|7.5|e\n")
    assert (wordlist.words, wordlist.points.tolist()) == (["one"], [[6, 52.5], [7.5, 53]])


def test_kml_and_kmz(valley, tmp_path):
    with zipfile.ZipFile(tmp_path / "valley.kmz", "w") as archive:
        archive.write(valley[1], "doc.kml")
    for file in (valley[1], tmp_path / "valley.kmz"):
        found = read_coordinates(file)
        assert found.locate(["SALTBY"]).tolist() == [[-28.78, 45.18]]
        assert (len(found.names), len(found.outline[0][0])) == (12, 12)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.csv", "site,x,y\nA,155000,463000\n", "not grid coordinates"),
        ("p.csv", "site,lat\nA,5\n", "no column 'longitude'"),
        ("p.csv", "site,lat,lon\nA,north,5\n", "row 2"),
        ("p.kml", "<kml><Placemark>", "not valid KML"),
        ("p.kml", '<!DOCTYPE k [<!ENTITY a "b">]><kml>&a;</kml>', "not valid KML"),
        ("p.kmz", "text", "not a zipped KML"),
    ],
)
def test_bad_coordinates_name_their_cause(written, name, text, message):
    with pytest.raises(InputError, match=message):
        read_coordinates(written(text, name))


def test_kilometres():
    apart = kilometres(np.array([[179.5, 0], [-179.5, 0], [0, 90]]))
    assert apart[0] == pytest.approx([0, 111.195, 10007.56], abs=0.01)


def test_limits(read):
    with pytest.raises(LimitError, match="sites"):
        read("|one\n" + "".join(f"s{k}|a\n" for k in range(5001)))
    with pytest.raises(LimitError, match="forms of 'one' at 'A'"):
        read("|one\nA|" + "a / " * 241 + "\n")


def test_saving_keeps_everything(valley, tmp_path):
    wordlist = read_wordlist(valley[0], coordinates=valley[1])
    wordlist.save(tmp_path)
    loaded = WordList.load(tmp_path)
    assert (loaded.summary, cells(loaded)) == (wordlist.summary, cells(wordlist))
    assert loaded.geography.outline == wordlist.geography.outline


@pytest.mark.parametrize(
    ("file", "places", "sites", "words", "gaps"),
    [
        ("rnd/Nederlands-ipa.u16", "rnd/Nederlands.kml", 347, 166, 9953),
        ("rnd-xlsx/FrisianRND.xlsx", "rnd-xlsx/FrisianRND_GeoHack.xlsx", 53, 90, 60),
        ("rnd-xlsx/DutchRND050.xlsx", "rnd-xlsx/DutchRND050_GeoHack.xlsx", 51, 166, 160),
        ("tppsr/tppsr-db-v20-ipa-narrow.txt", "tppsr/languages.csv", 62, 480, 279),
        ("bai-cldf", None, 9, 499, 7),
        ("bulgarian/bulgarian_trs.txt", None, 197, 152, 0),
        ("diareg-gtrp/DiaReg_-_Hedwig_merged_std.tsv", None, 82, 36, 276),
    ],
)
def test_real_atlases_open(data, file, places, sites, words, gaps):
    folder = data / "phonetic"
    options = WordListOptions(column_names=["word", "site", "form"] if "tppsr" in file else None)
    found = read_wordlist(folder / file, options=options, coordinates=places and folder / places)
    assert (len(found.sites), len(found.words), found.summary.gaps) == (sites, words, gaps)
    assert np.isfinite(found.points).all() == bool(places or "cldf" in file)
