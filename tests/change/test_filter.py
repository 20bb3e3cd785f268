"""The mismatch filter, and the user's decisions. Every form is invented."""

import numpy as np
import pytest

from isogloss.change.mismatches import REASONS, flag
from isogloss.errors import InputError
from isogloss.phonetics import segment

OLDER = "site,cat,dog\nAln,kat,hont\nBrem,kɛt,hunt\n"
NEWER = "site,cat,dog\nAln,mulə,hunt\nBrem,kat,huntjə\n"
LISTS = OLDER, NEWER, "site,cat,dog\nstd,kat,hont\n"


@pytest.mark.parametrize(
    ("older", "newer", "reason"),
    [
        ("strodə", "strɔɐt", None),
        ("bɛi", "beː", None),
        ("ai", "ø", None),
        ("mutən", "muʔn", None),
        ("kis", "t͡ʃez", None),
        ("ma˥˥", "mo˨˩˧", None),
        ("balt", "bal", None),
        ("tat", "pɔk", "different_word"),
        ("sten", "kɛi", "different_word"),
        ("tit", "skolfə", "different_word"),
        ("zɛi", "ə", "reduced_form"),
        ("bom", "bompjə", "affix"),
        ("makt", "xəmakt", "affix"),
    ],
)
def test_a_pair_gets_the_same_flag_in_either_order(older, newer, reason):
    found = flag(segment([older, newer]), np.array([0, 1]), np.array([1, 0]))
    assert [REASONS[code] for code in found] == [reason, reason]


def kept(found):
    columns, rows = found.table()
    return {f"{row[0]}:{row[columns.index('word')]}" for row in rows if row[-1]}


def test_results_come_with_and_without_the_filter(study):
    found = study(*LISTS).summary
    assert [(m.site, m.word, m.reason, m.kept) for m in found.mismatches] == [
        ("Aln", "cat", "different_word", False),
        ("Brem", "dog", "affix", False),
    ]
    assert (found.pairs, found.dropped, found.unfiltered.pairs) == (2, 2, 4)
    plain = study(*LISTS, filter=False).summary
    assert (plain.unfiltered, len(plain.mismatches)) == (None, 2)
    assert plain.divergence == found.unfiltered.divergence > found.divergence


def test_one_pair_overrules_a_word_and_that_a_site(study):
    found = study(*LISTS, exclude=["Brem", "aln:dog"], include=["dog"])
    assert kept(found) == {"Brem:dog"}


def test_the_list_of_mismatches_can_be_edited_and_given_back(study, tmp_path):
    study(*LISTS).write(tmp_path / "list.csv", "mismatches")
    edited = (tmp_path / "list.csv").read_text().replace("affix,", "affix,Include")
    assert kept(study(*LISTS, decisions=edited + "Aln,,,,,exclude,\n")) == {"Brem:cat", "Brem:dog"}


def test_a_filter_that_leaves_nothing_still_gives_the_rest(study):
    found = study(*LISTS, exclude=["cat", "dog"]).summary
    assert (found.pairs, found.convergence, found.unfiltered.pairs) == (0, None, 4)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"exclude": ["Aln:cow"]}, "'cow'"),
        ({"exclude": ["cat"], "include": ["Cat"]}, "both included and excluded"),
        ({"decisions": "site,word,decision\nAln,cat,maybe\n"}, "row 2"),
        ({"decisions": "site,word,decision\nCray,cat,exclude\n"}, "'Cray'"),
    ],
)
def test_an_unclear_decision_is_refused(study, given, said):
    with pytest.raises(InputError, match=said):
        study(*LISTS, **given)
