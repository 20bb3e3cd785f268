"""What is no word is not measured, and what may be a slip is located. All lists are invented."""

import pytest

from isogloss.phonetics import measure, read_coordinates, read_wordlist
from isogloss.schemas.phonetics.wordlists import CoordinateOptions

FORMS = {"milk": ["mɛlk", "mɛlək", "mɔlk", "mɛlk"], "bread": ["brot", "brɔt", "brut", "brɔət"]}
SITES = ["Oak", "Elm", "Yew", "Fir"]


def table(**columns):
    return "".join(
        "|".join(row) + "\n" for row in zip(*([k, *v] for k, v in columns.items()), strict=True)
    )


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("country", "france spain france spain"),
        ("sex", "male female male female"),
        ("Speaker age", "old young old old"),
        ("transcriber", "jb kv jb kv"),
        ("Landschap", "Twente Salland Twente Veluwe"),
        ("streek", "noorden zuidwest noorden zuidwest"),
        ("visited", "1987-03-01 1987-04-11 1988-01-30 NA"),
        ("wave", "1 1 2 2"),
        ("checked", "yes no yes yes"),
    ],
)
@pytest.mark.parametrize("place", ["before the sites", "first", "last", "a row"])
def test_metadata_is_not_measured(read, name, cells, place):
    fact, sites = {name: cells.split()}, {"site": SITES}
    text = {
        "before the sites": table(**fact, **sites, **FORMS),
        "first": table(**sites, **fact, **FORMS),
        "last": table(**sites, **FORMS, **fact),
        "a row": "".join(
            "|".join([k, *v]) + "\n" for k, v in ({"word": SITES} | fact | FORMS).items()
        ),
    }[place]
    wordlist = read(text)
    assert (wordlist.sites, wordlist.words) == (SITES, list(FORMS))
    assert wordlist.summary.roles.metadata == [name]
    assert name in wordlist.summary.notes[0]
    assert name in read(text, keep=[name]).words


def test_a_word_may_have_the_name_of_a_fact(read):
    words = {"country": ["kʌntri"] * 4, "town": ["toun", "tun", "taun", "tun"]}
    assert read(table(site=SITES, **words, **FORMS)).words == [*words, *FORMS]


@pytest.mark.parametrize("options", [{}, {"layout": "sites-in-rows", "site": "column 2"}])
def test_sites_in_a_column_with_no_name(read, options):
    wordlist = read("||one|two\nWest|Oak|ta|ki\nWest|Elm|da|ki\nEast|Yew|da|ɡi\n", **options)
    assert (wordlist.sites, wordlist.words) == (["Oak", "Elm", "Yew"], ["one", "two"])


def test_lingpys_settings_and_blocks_are_passed_over(read):
    block = '<dst id="a">\n' + "Oak|0.1|0.2|0.3|0.4\n" * 70 + "</dst>\n"
    rows = "ID|DOCULECT|CONCEPT|IPA\n1|Oak|one|ta\n#\n2|Elm|one|da\n"
    wordlist = read(f"@author: nobody\n{block}\n{rows}{block}")
    assert (wordlist.sites, wordlist.forms) == (["Oak", "Elm"], ["ta", "da"])


def test_a_bare_comma_divides_forms_but_not_one_form(read):
    wordlist = read("|milk\nOak|mɛlk,mɔlk\nElm|mɛlk\nYew|mɛl,k\nFir|mɛ/lk\nAsh|mɛlk;mɛlək\n")
    assert [len(wordlist.cell(site, 0)) for site in range(5)] == [2, 1, 1, 2, 2]
    found = [(doubt.symbol, doubt.site, doubt.form) for doubt in wordlist.summary.doubts]
    assert found == [(",", "Yew", "mɛl,k"), ("/", "Fir", "mɛ/lk")]


def test_doubtful_symbols_are_located(read):
    wordlist = read(table(site=SITES, **FORMS, tree=["bom", "b0m", "bоm", "bOm"]))
    found = {(d.symbol, d.site, d.word, d.form) for d in wordlist.summary.doubts}
    assert found == {
        ("⁰", "Elm", "tree", "b0m"),
        ("о", "Yew", "tree", "bоm"),
        ("O", "Fir", "tree", "bOm"),
    }
    assert any("'bOm' ('tree' at 'Fir')" in note for note in measure(wordlist).summary.notes)


def test_doubtful_sites_are_named(written):
    rows = "".join(f"Town {k}" + "\tta" * (1 if k == 5 else 12) + "\n" for k in range(9))
    words = written(
        "site" + "".join(f"\tw{k}" for k in range(12)) + f"\n{rows}Thornby" + "\tta" * 12
    )
    points = {f"Town {k}": f"{52 + k / 10},{5 + k % 3 / 5}" for k in range(9)}
    points |= {"Town 1": "5.21,5.2", "Town 2": "5.4,52.2", "Thornbey": "52,5"}
    places = written("site,lat,lon\n" + "".join(f"{k},{v}\n" for k, v in points.items()), "p.csv")
    doubts = read_wordlist(words, coordinates=places).summary.doubts
    assert [(d.problem, d.site, d.message.split()[-1]) for d in doubts] == [
        ("sparse_site", "Town 5", "`skip`."),
        ("outlying_site", "Town 1", "coordinates."),
        ("outlying_site", "Town 2", "swapped."),
        ("unmatched_site", "Thornby", "'Thornbey'."),
    ]


@pytest.mark.parametrize(
    ("declared", "saved", "given"),
    [("ISO-8859-1", "latin1", None), ("UTF-8", "cp1252", "cp1252"), ("UTF-8", "utf-16", None)],
)
def test_the_encoding_of_kml(written, declared, saved, given):
    mark = "<Placemark><name>Åby</name><Point><coordinates>5,52</coordinates></Point></Placemark>"
    file = written(f'<?xml version="1.0" encoding="{declared}"?><kml>{mark}</kml>', "p.kml", saved)
    assert read_coordinates(file, CoordinateOptions(encoding=given)).names == ["Åby"]


def test_asjp_is_recognised(read):
    wordlist = read("|one|two\nOak|t3kw~a|5i*\nElm|Co7|XXX\n")
    assert (wordlist.summary.notation, wordlist.forms) == ("asjp", ["tək͡wa", "t͡ʃoʔ", "ɲĩ"])
    assert read("|one|two\nOak|ma3ma5|m4\nElm|ma4|ng5\n").summary.notation == "ipa"


def test_the_marks_of_recordings_are_offered(read):
    rows = "".join(f"{year}_{site}|ta\n" for year in (1970, 2020) for site in SITES)
    assert read(f"|one\n{rows}standard|ta\n").summary.recordings == ["1970", "2020"]
    assert read("site|a_old|a_new|b_old|b_new\nOak|a|a|e|e\n").summary.recordings == ["old", "new"]
    assert read(table(site=SITES, **FORMS)).summary.recordings == []


@pytest.mark.parametrize(("header", "swapped"), [("lat,lon", False), ("lon,lat", True)])
def test_coordinates_that_are_all_swapped_are_noted(written, header, swapped):
    words = written("site\tone\ttwo\n" + "".join(f"Town {k}\tta\tti\n" for k in range(4)))
    rows = "".join(f"Town {k},{52 + k / 10},6.{k}\n" for k in range(4))
    summary = read_wordlist(words, coordinates=written(f"site,{header}\n{rows}", "p.csv")).summary
    assert any("swapped throughout" in note for note in summary.notes) == swapped
