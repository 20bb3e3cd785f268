"""Finding and pairing the recordings. Every form is invented."""

import pytest

from isogloss.errors import InputError

OLDER = "site,cat,dog\nAln,kat,hont\nBrem,kɛt,hunt\n"
NEWER = "site,Dog,cat\nbrem ,hunt,kat\nAln,hunt,kat\n"
STANDARD = "site,cat,dog\nstd,kat,hont\n"
ALL = STANDARD + "{}Aln{},kat,hont\n{}Brem{},kɛt,hunt\n{}Aln{},kat,hunt\n{}Brem{},kat,hunt\n"
ONE = ALL.format(*["older_", ""] * 2, *["newer_", ""] * 2)
LONG = "recording,site,word,form\nstandard,,cat,kat\nstandard,,dog,hont\n" + "".join(
    f"{when},{site},cat,{cat}\n{when},{site},dog,{dog}\n"
    for when, site, cat, dog in [
        ("old", "Aln", "kat", "hont"),
        ("old", "Brem", "kɛt", "hunt"),
        ("new", "Aln", "kat", "hunt"),
        ("new", "Brem", "kat", "hunt"),
    ]
)


@pytest.mark.parametrize(
    ("lists", "options"),
    [
        ([ONE], {}),
        ([LONG], {}),
        (
            [ALL.format(*["", " 1987"] * 2, *["", " (2009)"] * 2)],
            {"older": "1987", "newer": "2009"},
        ),
        ([ALL.format(*["a_", ""] * 2, *["b_m_", ""] * 2)], {"older": "A_", "newer": "b_m"}),
        ([OLDER, NEWER, STANDARD], {}),
        ([each + "std,kat,hont\n" for each in (OLDER, NEWER)] + [STANDARD], {}),
        (
            [
                each.replace("Aln", "Old A").replace("Brem", "New A").replace("brem", "new a")
                for each in (OLDER, NEWER + "std,hont,kat\n")
            ],
            {},
        ),
        ([OLDER, NEWER, "word,form\ncat,kat\ndog,hont\n"], {}),
        ([OLDER + "Radio,kat,hont\n", NEWER], {"standard": ["radio"]}),
        ([ONE.replace("std,kat,hont\n", ""), STANDARD.replace("std", "Radio")], {}),
    ],
)
def test_every_arrangement_gives_the_same_study(study, lists, options):
    found = study(*lists, **options).summary
    assert (found.pairs, found.triples, found.leftovers) == (4, 4, [])
    assert (found.convergence, found.divergence) == pytest.approx((1 / 12, 1 / 16))


def test_leftovers_are_reported_with_likely_matches_and_can_be_paired(study):
    older = "site,cat,dog,hen\nAln,kat,hont,hɛn\nBremerhor,kɛt,hunt,hɛn\nQuix,kat,hunt,hɛn\n"
    newer = "site,cat,dogs\nAln,kat,hunt\nBremerhorn,kat,hunt\n"
    found = study(older, newer, STANDARD).summary
    assert found.pairs == 1
    assert {(each.name, each.recording, *each.likely) for each in found.leftovers} == {
        ("Bremerhor", "older", "Bremerhorn"),
        ("Bremerhorn", "newer", "Bremerhor"),
        ("Quix", "older"),
        ("dog", "older", "dogs"),
        ("dogs", "newer", "dog"),
        ("hen", "older"),
    }
    assert "Bremerhor=Bremerhorn" in " ".join(found.notes)
    pair = {"Bremerhor": "Bremerhorn", "dogs": "dog"}
    found = study(older, newer, STANDARD, pair=pair, leave_out=["quix", "hen"]).summary
    assert (found.pairs, found.leftovers) == (4, [])


def test_a_word_with_no_standard_form_keeps_its_distance(study):
    found = study(OLDER, NEWER, "site,cat,dog\nstd,kat,\n").summary
    dog = found.words[1]
    assert (dog.pairs, dog.triples, dog.convergence, dog.distance) == (2, 0, None, 1 / 8)
    assert found.convergence == pytest.approx(1 / 6)
    assert any("no standard form" in note and "'dog'" in note for note in found.notes)


def test_with_no_standard_the_amount_of_change_is_still_given(study):
    found = study(OLDER, NEWER).summary
    assert (found.convergence, found.distance) == (None, pytest.approx(7 / 48))
    assert any("`standard`" in note for note in found.notes)


def test_standard_speakers_count_alike_however_many_variants_they_have(study):
    found = study(OLDER, NEWER, "site,cat,dog\nAda,kat,hont\nBo,kɛt / kɪt,\n").summary
    cat = found.words[0]
    assert (cat.convergence, cat.divergence, cat.neutral) == pytest.approx((1 / 12, 1 / 24, 1 / 24))
    assert [(each.speaker, each.triples) for each in found.speakers] == [("Ada", 4), ("Bo", 2)]
    assert found.speakers[0].convergence == pytest.approx(1 / 12)


def test_of_variants_the_closest_pair_counts(study):
    found = study("site,cat\nAln,pus / kɛt\n", "site,cat\nAln,kat / miːs\n", STANDARD)
    columns, (row,) = found.table()
    named = dict(zip(columns, row, strict=True))
    assert (named["older"], named["newer"], named["convergence"]) == ("kɛt", "kat", 1 / 3)


def test_the_table_of_sites_is_matched_by_name(study):
    sites = "id;Place;Lat;Lon;Group\n1;brem;52,5;6,1;low\n2;Cray;53;7;high\n3;ALN;;;NA\n"
    aln, brem = study(ONE, sites=sites).summary.sites
    assert (aln.group, aln.latitude, brem.group, brem.longitude) == (None, None, "low", 6.1)


@pytest.mark.parametrize(
    ("lists", "options", "code", "said"),
    [
        ([OLDER], {}, "unclear_recording", "`older`"),
        ([ONE], {"older": "1987"}, "unclear_recording", "'older_…'"),
        ([ONE], {"newer": "older"}, "unclear_recording", "Both"),
        ([ONE], {"standard": ["radio"]}, "unknown_standard", "'std'"),
        ([ONE], {"leave_out": ["Cray"]}, "unknown_name", "'Cray'"),
        ([ONE], {"pair": {"Aln": "Brem"}}, "repeated_site", "'older_Aln'"),
        ([OLDER, "site,cat\nAlnn,kat\n"], {}, "nothing_paired", "Aln=Alnn"),
        ([ONE], {"contrast": ["low"]}, "no_site_table", "`sites`"),
        ([ONE], {"sites": "site,group\nAln,a\n", "contrast": ["b"]}, "unknown_group", "'a'"),
        ([ONE], {"sites": "site,group\nAln,a\n", "covariate": ["age"]}, "missing_column", "'age'"),
        ([ONE], {"sites": "site,group\nAln,a\nAln,b\n"}, "repeated_site", "Rows 2 and 3"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(study, lists, options, code, said):
    with pytest.raises(InputError) as refusal:
        study(*lists, **options)
    assert refusal.value.code == code
    assert said in refusal.value.message
