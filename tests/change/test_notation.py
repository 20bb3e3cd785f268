"""A change of notation is not reported as a change of sound. All forms are invented."""

import csv
from pathlib import Path

import pytest

from isogloss.change.wording import finding


def retranscribed(files, change, where=lambda site: True):
    """The invented study, with some newer recordings written in another way."""
    rows = list(csv.reader(files[0].read_text("utf-8").splitlines(), delimiter="\t"))
    for row in rows:
        if row[0].startswith("newer_") and where(row[0].removeprefix("newer_")):
            row[1:] = [form.translate(str.maketrans(change)) for form in row[1:]]
    return "".join(",".join(row) + "\n" for row in rows)


def test_the_same_symbols_need_no_check(study, files):
    assert study(files[0], sites=files[1], models=False).summary.notation is None


def test_a_finding_that_rests_on_notation_is_not_claimed(study, files):
    change = {"r": "ʀ", "x": "χ", "l": "ɭ", "a": "aː", "ɔ": "ɒ", "t": "tʰ"}
    found, plain = study(retranscribed(files, change)).summary, study(files[0]).summary
    newer = {s.symbol: s.counterpart for s in found.notation.symbols if s.recording == "newer"}
    assert newer == {"ʀ": "r", "χ": "x", "ɭ": "l", "ː": "", "ɒ": "ɔ", "ʰ": ""}
    assert found.divergence > found.convergence
    assert found.notation.merged.divergence == pytest.approx(plain.divergence, abs=0.002)
    assert "prevails" not in finding(found)
    assert "depends on those symbols" in finding(found)


def test_a_finding_that_survives_is_claimed(study):
    coast = Path(__file__).parents[2] / "examples/coast_recordings.tsv"
    found = study(coast, older="1985", newer="2010").summary
    assert "set aside ('o')" in finding(found)
    assert "Convergence prevails" in finding(found)


def test_the_habit_of_one_groups_transcriber(study, files):
    south = {row[0] for row in csv.reader(files[1].read_text().splitlines()) if row[3] == "south"}
    text = retranscribed(files, {"s": "z"}, south.__contains__)
    (symbol, *_) = study(text, sites=files[1], models=False).summary.notation.symbols
    assert ({symbol.symbol, symbol.counterpart}, symbol.group) == ({"s", "z"}, "south")


def test_nothing_but_notation(study):
    rows = "".join(f"old_{k},riv,rat,vor,mor\nnew_{k},ʀiʋ,ʀat,ʋoʀ,moʀ\n" for k in "ABCD")
    found = study(f"site,a,b,c,d\nstandard,riv,rat,vor,mor\n{rows}").summary
    assert (found.divergence > 0.3, found.notation.merged.distance) == (True, 0)
    assert "prevails" not in finding(found)


@pytest.mark.parametrize(
    "text",
    [
        "site,milk_old,milk_new,cow_old,cow_new\n"
        "A,mɔlk,mɛlk,ku,ku\nB,mɔlk,mɔlk,ko,ku\nstd,,mɛlk,ku,\n",
        "site,old milk,old cow,new milk,new cow,std milk,std cow\n"
        "A,mɔlk,ku,mɛlk,ku,mɛlk,ku\nB,mɔlk,ko,mɔlk,ku,mɛlk,ku\n",
    ],
)
def test_recordings_in_columns(study, text):
    found = study(text).summary
    assert [site.site for site in found.sites] == ["A", "B"]
    assert {word.word: word.convergence for word in found.words} == {"milk": 1 / 8, "cow": 1 / 4}


def test_a_table_of_other_sites_is_said_not_to_match(study, files):
    notes = study(files[0], sites="site,lat,lon\nElm,52,5\n", models=False).summary.notes
    assert any("names do not match" in note and "'Elm'" in note for note in notes)
