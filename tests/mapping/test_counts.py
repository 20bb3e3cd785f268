"""Repeats, thresholds and sampling. The texts are invented."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.mapping import parts, repeats
from isogloss.mapping.places.countries import countries

LINES = [
    f"The {thing} stood by the road all through the winter and nobody came for it"
    for thing in ("cart", "horse", "piano", "ladder", "wardrobe", "bicycle")
]


def slowly(pages, common=3):
    """The rules for repeats, written plainly."""

    def distinct(pages):
        firsts = {}
        for site, lines in pages:
            firsts.setdefault(" ".join(lines), (site, lines))
        return [(site, lines) for site, lines in firsts.values() if lines]

    pages, left = distinct(pages), []
    for number, (site, lines) in enumerate(pages):
        holders = {
            line: [i for i, other in enumerate(pages) if other[0] == site and line in other[1]]
            for line in lines
        }
        stay = [s for s in lines if holders[s][0] == number and len(holders[s]) < common]
        left.append((site, stay))
    return ["\n".join(lines) for _, lines in distinct(left)]


@given(
    pages=st.lists(
        st.tuples(st.sampled_from(["a.uk", "b.uk"]), st.lists(st.sampled_from(LINES), max_size=3)),
        min_size=1,
        max_size=9,
    ),
    cut=st.integers(0, 9),
)
def test_repeats_go_by_the_rules_however_the_files_divide(mapped, pages, cut):
    rows = [{"url": f"www.{site}", "text": "\r\n\n".join(lines)} for site, lines in pages]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(repeats, "_BUCKET_LINES", 4)
        patch.setattr(parts, "_RUN_TEXTS", 2)
        found = mapped(rows[:cut], rows[cut:])
    assert found.texts == slowly(pages)
    assert found.summary.words == sum(len(text.split()) for text in found.texts)


def test_a_duplicate_may_differ_in_case_spacing_and_site(mapped):
    texts = [LINES[0], LINES[0].upper(), LINES[0].replace(" ", " \n", 3), "Too short.", "1 " * 50]
    found = mapped([{"url": f"site{i}.uk", "text": text} for i, text in enumerate(texts)])
    assert found.reasons == {"duplicate": 2, "too_short": 1, "no_language": 1}
    assert {row.country for row in found.summary.dropped} == {"GB"}


def test_a_menu_does_not_decide_the_language(mapped):
    french = "Nous avons déjeuné près de la rivière, et puis nous sommes rentrés à pied"
    rows = [{"url": "a.ca", "text": "\n".join([*LINES, f"{french} {i}"])} for i in range(3)]
    found = mapped(rows)
    assert [(row.language, row.texts) for row in found.summary.countries] == [("fr", 3)]
    assert found.summary.lines_removed == 18
    assert mapped(rows, line_repeats=0).summary.countries[0].language == "en"


def test_one_copy_of_a_repeated_paragraph_stays(mapped):
    paragraph = " ".join(LINES)
    found = mapped([{"url": "a.uk", "text": f"{paragraph}\nVisit {i}"} for i in range(4)])
    assert (found.texts, found.reasons) == ([f"{paragraph}\nVisit 0"], {"repeated_lines": 3})


def texts(country, register, count):
    """Texts of 16 words each."""
    return [
        {"text": f"{LINES[0]} {country}{register}{i}", "country": country, "register": register}
        for i in range(count)
    ]


def test_thresholds_choose_the_varieties(mapped):
    web = texts("GB", "web", 9) + texts("IE", "web", 6) + texts("NZ", "web", 3)
    posts = texts("GB", "posts", 5) + texts("NZ", "posts", 2) + texts("IE", "WEB", 7)[6:]
    found = mapped(web, posts, variety_words=80, language_words=80)
    (english,), (corpus,) = found.summary.languages, found.summary.corpora
    assert english.in_use == ["GB", "IE", "NZ"]
    assert english.registers == {"posts": ["GB"], "web": ["GB", "IE"]}
    assert (english.varieties, english.shared) == (["GB", "IE"], ["GB"])
    assert (corpus.varieties, corpus.chosen, corpus.words) == (["GB", "IE"], True, 21 * 16)
    strict = mapped(web, posts, variety_words=80, shared_only=True).summary
    assert strict.languages[0].varieties == ["GB"]

    usual = mapped(web, posts).summary
    assert (usual.languages[0].variety_words, usual.languages[0].varieties) == (15_000_000, [])
    assert (usual.corpora[0].varieties, usual.corpora[0].chosen) == (["GB", "IE", "NZ"], False)


def test_regions_compare_words_with_people(mapped):
    regions = mapped(texts("GB", "web", 3) + texts("NG", "posts", 1)).summary.regions
    north, west = regions[:2]
    assert (north.region, north.word_share, west.word_share) == ("Northern Europe", 0.75, 0.25)
    assert north.registers == {"posts": 0, "web": 1}
    assert 0.012 < north.population_share < 0.015
    assert north.ratio == pytest.approx(0.75 / north.population_share)
    assert (len(regions), sum(r.population_share for r in regions)) == (22, pytest.approx(1))


def test_sampling_follows_population(mapped):
    rows = texts("US", "web", 100) + texts("GB", "web", 100) + texts("BM", "web", 9)
    found = mapped(rows, by_population=True)
    expected = round(100 * countries()["GB"].population / countries()["US"].population)
    assert Counter(row["variety"] for row in found.rows) == {"US": 100, "GB": expected, "BM": 1}
    assert found.summary.texts == 209
    assert found.texts != mapped(rows, by_population=True, seed=1).texts
