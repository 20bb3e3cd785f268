"""Past a limit, a file is refused before it is parsed or held."""

import gzip
import tracemalloc

import pytest
import xlsxwriter

from isogloss import limits
from isogloss.errors import LimitError
from isogloss.tables import open_table, parse_json, sheet_bands


def read(path):
    with open_table(path) as table:
        return table.read("text")["text"]


def test_a_gzip_bomb_is_refused_in_little_memory(tmp_path):
    (tmp_path / "t.gz").write_bytes(
        gzip.compress(b"text\n") + gzip.compress((b"a" * 1023 + b"\n") * 1024) * 4096
    )
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="100 times its size"):
            read(tmp_path / "t.gz")
        assert tracemalloc.get_traced_memory()[1] < 64 << 20
    finally:
        tracemalloc.stop()


def test_a_small_file_may_be_very_repetitive(tmp_path):
    (tmp_path / "t.gz").write_bytes(gzip.compress(b"text\n" + b"the same again\n" * 50_000))
    assert read(tmp_path / "t.gz") == ["the same again"] * 50_000


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("DECOMPRESSED_BYTES", "text\n" + "word\n" * 100, "bytes in t.gz"),
        ("TEXT_CHARACTERS", "text\nshort\n" + "a" * 101, "row 3"),
        ("COLUMNS", "text" + ",a" * 101, "columns"),
    ],
    ids=lambda value: value[:18],
)
def test_each_limit_is_named(tmp_path, monkeypatch, limit, content, cause):
    monkeypatch.setattr(limits, limit, 100)
    (tmp_path / "t.gz").write_bytes(gzip.compress(content.encode()))
    with pytest.raises(LimitError, match=cause):
        read(tmp_path / "t.gz")


@pytest.mark.parametrize("depth", [limits.JSON_DEPTH + 1, 2_000, 200_000])
def test_deep_json_is_refused(tmp_path, depth):
    nested = "[" * depth + "]" * depth
    (tmp_path / "t.jsonl").write_text(f'{{"text": {nested}}}\n')
    with pytest.raises(LimitError, match=r"Row 1 .* levels deep"):
        read(tmp_path / "t.jsonl")
    with pytest.raises(LimitError, match="levels deep"):
        parse_json(nested.encode())


def test_json_at_the_limit_is_read():
    assert parse_json(b"[" * limits.JSON_DEPTH + b"]" * limits.JSON_DEPTH)


def test_a_stray_cell_does_not_fill_memory(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        sheet.write(1_000_000, 16_000, "stray")
    with pytest.raises(LimitError, match="stray cells"):
        read(tmp_path / "t.xlsx")


def test_a_large_sheet_is_read_in_bands_as_it_would_be_whole(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("notes").write(0, 0, "Invented")
        sheet = book.add_worksheet("a & b")
        sheet.write_row(2, 1, ["text", "variety", "year"])
        for row in (*range(3, 40), 300):
            sheet.write_row(row, 1, [f"text {row}", "Lake", row][: 2 + row % 2])
        sheet.merge_range(40, 2, 70, 2, "Hill")

    def rows():
        with open_table(tmp_path / "t.xlsx", expect=["text"]) as table:
            return table.columns, list(table)

    whole = rows()
    monkeypatch.setattr(sheet_bands, "BAND_CELLS", 20)
    loaded, bands = [], sheet_bands.bands
    monkeypatch.setattr(sheet_bands, "bands", lambda *a: (loaded.append(b) or b for b in bands(*a)))
    assert rows() == whole
    assert len(whole[1]) == 69
    assert max(band.height for band in loaded) <= 6
