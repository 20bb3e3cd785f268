"""WARC and WET files, whole and damaged. The pages are invented."""

import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.archiveiterator import ArchiveIterator

from isogloss import limits
from isogloss.errors import InputError
from isogloss.mapping.crawls.salvage import Salvage
from isogloss.mapping.crawls.warc import Archive
from isogloss.schemas.text.mapping import PostOptions
from tests.support.crawls import page, record, response, write

FRENCH = "Nous avons déjeuné près de la rivière, et puis nous sommes rentrés à pied"
RUSSIAN = "Утром мы гуляли вдоль реки, а потом пообедали недалеко от старого моста"
TEXTS = [f"{FRENCH} {i}" for i in range(5)]
RECORDS = [record(f"http://site{i}.fr/", text) for i, text in enumerate(TEXTS)]


@pytest.fixture(scope="module")
def framed(tmp_path_factory):
    path = tmp_path_factory.mktemp("archives") / "a.warc"

    def read(content):
        path.write_bytes(content)
        with Salvage(path) as stream:
            return [found.content for found in Archive(stream)], stream.fault

    return read


PIECES = st.sampled_from([b"a", b"\r\n", b"\0", b"WARC/1.0\r\n", b"x" * 70_000])


@given(st.lists(st.lists(PIECES, max_size=6).map(b"".join), min_size=1, max_size=6))
def test_records_are_framed_as_warcio_frames_them(framed, contents):
    archive = b"".join(record("http://a.fr/", content) for content in contents)
    expected = [found.content_stream().read() for found in ArchiveIterator(io.BytesIO(archive))]
    assert framed(archive) == (expected, None)


def test_a_cut_anywhere_is_reported_with_the_whole_records(framed):
    start = b"".join(RECORDS[:2])
    for cut in range(1, len(RECORDS[2]) - 4):
        contents, fault = framed(start + RECORDS[2][:cut])
        assert (list(filter(None, contents)), fault) == (
            [t.encode() for t in TEXTS[:2]],
            "truncated",
        )


@pytest.mark.parametrize("name", ["a.wet", "a.wet.gz"])
def test_a_truncated_archive_gives_what_was_read(mapped, tmp_path, name):
    path = write(tmp_path / name, RECORDS)
    path.write_bytes(path.read_bytes()[:-30])
    found = mapped(path)
    assert (found.texts, found.reasons) == (TEXTS[:4], {"bad_record": 1})
    assert f"{name} is truncated" in found.summary.warnings[0]


@pytest.mark.parametrize(
    "bad",
    [
        *(record("http://a.fr/", FRENCH, length=n) for n in (9, 84, 200, 9999, 10**12, -1, "many")),
        record("http://a.fr/", FRENCH)[:40],
    ],
    ids=range(8),
)
def test_a_bad_record_costs_only_itself(mapped, tmp_path, bad):
    found = mapped(write(tmp_path / "a.wet", [*RECORDS[:2], bad, *RECORDS[2:]]))
    assert (found.texts, found.reasons) == (TEXTS, {"bad_record": 1})
    assert found.summary.files[0].state == "damaged"


def test_reading_goes_on_after_a_damaged_gzip_member(mapped, tmp_path):
    members = list(map(gzip.compress, RECORDS))
    members[1] = members[1][:60] + b"\xff" * 9 + members[1][69:]
    (tmp_path / "a.gz").write_bytes(b"".join(members))
    found = mapped(tmp_path / "a.gz")
    assert (found.texts, found.summary.files[0].state) == (TEXTS[:1] + TEXTS[2:], "damaged")


def test_a_record_past_the_limit_is_passed_over(mapped, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1000)
    found = mapped(write(tmp_path / "a.wet", [record("http://a.fr/", "x" * 900_000), *RECORDS]))
    assert (found.texts, found.reasons) == (TEXTS, {"bad_record": 1})
    assert found.summary.files[0].state == "whole"


def test_responses_are_decoded_and_reduced_to_their_main_text(mapped, tmp_path):
    packed, chunks = gzip.compress(page(TEXTS[0]).encode()), "Transfer-Encoding: chunked"
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed)
    declared = page(RUSSIAN).replace("<head>", '<head><meta charset="windows-1251">')
    records = [
        record("http://a.fr/", "GET / HTTP/1.1\r\n\r\n", "request", "application/http"),
        response("http://a.fr/", chunked, "Content-Encoding: gzip", chunks),
        response("http://b.fr/", page(TEXTS[1]), "Content-Encoding: gzip", chunks),
        response(
            "http://c.fr/",
            page(TEXTS[2]).encode("cp1252"),
            media_type='text/html; charset="ISO-8859-1"',
        ),
        response("http://d.fr/", page(TEXTS[3]), media_type="text/html"),
        record("http://e.fr/", page(TEXTS[4]), "resource", "text/html"),
        response("http://a.ru/", declared.encode("cp1251"), media_type="text/html"),
        response("http://f.fr/", page(FRENCH), status="404 Not Found"),
        response("http://g.fr/", b"\x89PNG", media_type="image/png"),
        response("http://h.fr/", page("<div>" * 200_000 + FRENCH)),
    ]
    found = mapped(write(tmp_path / "a.warc.gz", records))
    assert found.texts == [*TEXTS, RUSSIAN]
    assert found.reasons == {"http_error": 1, "not_text": 1, "bad_record": 1}


def test_html_in_a_table_is_reduced_too(mapped):
    assert mapped([{"url": "a.fr", "text": page(FRENCH)}]).texts == [FRENCH]
    assert mapped([{"url": "a.fr", "html": f"<p>{FRENCH}</p>"}]).texts == [FRENCH]


def test_a_bad_row_or_an_empty_file_stops_nothing(mapped, tmp_path):
    (tmp_path / "a.jsonl").write_text(
        f'{{"broken\n{{"url": "a.fr", "text": "{FRENCH}"}}\n[]\n', "utf-8"
    )
    found = mapped(tmp_path / "a.jsonl", write(tmp_path / "empty.wet", []))
    assert (found.texts, found.reasons) == ([FRENCH], {"bad_record": 2})
    assert found.summary.warnings == ["empty.wet has no pages or rows."]
    with pytest.raises(InputError, match=r"empty\.wet"):
        mapped(tmp_path / "empty.wet")


def test_a_cut_table_is_read_as_far_as_it_goes(mapped, tmp_path):
    lines = "".join(f'{{"url": "a.fr", "text": "{FRENCH} {i * i}"}}\n' for i in range(300))
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines.encode())[:-100])
    found = mapped(tmp_path / "a.jsonl.gz").summary.files[0]
    assert found.state == "truncated"
    assert 200 < found.records < 300


def test_one_undecodable_row_is_dropped_but_a_wrong_encoding_is_refused(mapped, tmp_path):
    path, rows = tmp_path / "a.csv", ["url;text\n", *(f"a.fr;{text}\n" for text in TEXTS)]
    path.write_bytes("".join(rows[:-1]).encode() + rows[-1].encode("cp1252"))
    found = mapped(path)
    assert (found.texts, found.reasons) == (TEXTS[:-1], {"bad_record": 1})
    path.write_bytes("".join(rows).encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2 .*`encoding`"):
        mapped(path)
    assert mapped(path, reading=PostOptions(encoding="cp1252")).texts == TEXTS


def test_a_real_page_under_org_is_dropped_with_its_reason(mapped, data):
    found = mapped(data / "web/escopete.warc.wet.gz")
    assert (found.reasons, found.summary.files[0].state) == ({"generic_domain": 1}, "whole")
