"""The parsers against the standard library's writers, and against arbitrary bytes."""

import csv
import gzip
import io
import json
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from isogloss.errors import InputError
from isogloss.mapping.crawls.salvage import unzip
from isogloss.tables import (
    Columns,
    decoding,
    open_table,
    parse_json,
    parse_list,
    parse_number,
    read_conllu,
    read_lines,
    write_table,
)
from isogloss.tables.decoding import GZIP_START

NAMES = ["id", "text", "variety"]
CELLS = st.text("ab ,;|\t\n\"'=+@é\u0301ж😀\u2028", max_size=8)
ROWS = st.lists(st.tuples(st.integers(0, 99).map(str), CELLS, CELLS), min_size=1, max_size=8)
FINITE = st.floats(allow_nan=False, allow_infinity=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


def read(path, **reading):
    with open_table(path, expect=NAMES, **reading) as table:
        assert table.columns == NAMES
        return [tuple(row) for _, row in table]


def cleaned(rows):
    return [tuple(unicodedata.normalize("NFC", cell.strip()) for cell in row) for row in rows]


@given(
    rows=ROWS,
    delimiter=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_csv_writes_is_read_back(folder, rows, delimiter, ending, encoding, quoting):
    if (delimiter, quoting) == ("\t", csv.QUOTE_MINIMAL):
        # Such a row can be, byte for byte, two rows of TSV that is not quoted.
        assume(not any({"\t", "\n"} <= set("".join(row)) for row in rows))
    with (folder / "t.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator=ending, quoting=quoting)
        writer.writerows([NAMES, *rows])
    assert read(folder / "t.csv") == cleaned(rows)


@pytest.mark.parametrize("name", ["w.csv", "w.tsv.gz", "w.jsonl", "w.xlsx"])
@given(rows=ROWS)
@example(rows=[("0", "\t\n", "\t"), ("1", "a\tb\nc\td", "e")])
def test_what_is_written_is_read_back(folder, name, rows):
    write_table(folder / name, NAMES, rows)
    assert read(folder / name, guarded="sv" in name) == cleaned(rows)


def test_line_breaks_in_two_columns_of_tsv_stay_in_their_cells(folder):
    (folder / "t.tsv").write_text('a\tb\tc\td\n1\t"x\ny"\t"z\nw"\t2\n')
    with open_table(folder / "t.tsv", expect="abcd") as table:
        assert [row for _, row in table] == [["1", "x\ny", "z\nw", "2"]]


def test_text_never_becomes_a_formula(folder):
    write_table(folder / "f.csv", ["a"], [["=1+1"], ["@x"], ["-2"], [-2.5], [" +cmd"], ["\r=x"]])
    with (folder / "f.csv").open(newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["a", "'=1+1", "'@x", "-2", "-2.5", "' +cmd", "'\n=x"]


@given(
    st.lists(
        st.sampled_from(
            [*(bytes([b]) for b in b'a1,;\t\n\r"{}[]:#\0\xff '), b"text", b"\xff\xfe", GZIP_START]
        ),
        max_size=30,
    ).map(b"".join)
)
def test_any_bytes_give_whole_rows_or_a_clear_error(folder, content):
    (folder / "any").write_bytes(content)
    with suppress(InputError), open_table(folder / "any", expect=["text"]) as table:
        assert table.preview().file == "any"
        assert all(len(row) == len(table.columns) for _, row in table)
    with suppress(InputError):
        assert all(sentence.tokens for sentence in read_conllu(folder / "any"))


@given(
    lines=st.lists(st.text("aé😀\u2028", max_size=5), min_size=1),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-16"]),
    chunk=st.integers(1, 7),
)
def test_lines_do_not_depend_on_where_chunks_end(folder, lines, ending, encoding, chunk):
    (folder / "lines").write_bytes("".join(line + ending for line in lines).encode(encoding))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "_CHUNK", chunk)
        assert list(read_lines(folder / "lines")) == lines


@given(st.lists(st.tuples(st.binary(max_size=9), st.integers(0, 80_000)), min_size=1, max_size=4))
def test_gzip_members_are_unpacked_in_order(members):
    contents = [part * times for part, times in members]
    packed = b"".join(gzip.compress(content, 1) for content in contents)
    assert b"".join(unzip(io.BytesIO(packed + b"\0\0"))) == b"".join(contents)


@given(st.integers(10, 27))
def test_a_damaged_gzip_member_costs_only_itself(place):
    first, second, third = (gzip.compress(word * 9) for word in (b"one ", b"two ", b"three "))
    broken = bytearray(second)
    broken[min(place, len(second) - 1)] ^= 0x55
    pieces = list(unzip(io.BytesIO(first + broken + third)))
    assert pieces == [b"one " * 9, "damaged", b"three " * 9]


@given(st.lists(FINITE, min_size=1), st.sampled_from(".,"))
def test_a_column_of_numbers_is_read_with_either_mark(numbers, mark):
    cells = [repr(number).replace(".", mark) for number in numbers]
    columns = Columns("t.csv", range(len(cells)), {"x": cells}, delimiter=";")
    assert columns.numbers("x").tolist() == numbers


@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,", "\u202f,", "'."]))
def test_thousands_marks_are_passed_over(cents, marks):
    cell = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_number(cell) == cents / 100


@pytest.mark.parametrize("cell", ["", "NA", "nan", "inf", "1e999", "1_000", "1,2,3", "0x10"])
def test_these_are_not_numbers(cell):
    assert parse_number(cell) is None


@given(st.lists(st.text("abAB-é", min_size=1), max_size=4))
def test_lists_are_read_in_every_spelling(items):
    for cell in (json.dumps(items), repr(items), ",".join(items), "; ".join(items)):
        assert parse_list(cell) == items


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-(2**62), 2**62) | FINITE | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=10,
    )
)
def test_json_agrees_with_the_standard_library(value):
    assert parse_json(json.dumps(value).encode("utf-8-sig")) == value


@given(
    records=st.lists(
        st.fixed_dictionaries({"text": st.text('a"\\]},[{ é', max_size=9), "more": st.just([{}])}),
        min_size=1,
        max_size=6,
    ),
    indent=st.sampled_from([None, 2]),
    padding=st.integers(65_450, 65_540),
)
def test_a_json_array_is_the_same_wherever_its_pieces_end(folder, records, indent, padding):
    records = [{"text": "x" * padding, "more": [{}]}, *records]
    (path := folder / "array.json").write_text(json.dumps(records, indent=indent), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "_CHUNK", 7)
        with open_table(path, nfc=False) as table:
            assert [cells for _, cells in table] == [[r["text"], "[{}]"] for r in records]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"a": 1} {"a": 2}]', "Row 1 .* no comma"),
        ('[{"a": 1}, {"a": 2}', "Row 2 .* no comma or closing bracket"),
        ('[{"a": 1}, {"a": }]', "Row 2 .* not valid JSON"),
        ('[{"a": 1},, {"a": 2}]', "Row 2 .* not valid JSON"),
        ('[{"a": 1}][{"a": 2}]', "more after the array's end"),
        ('[{"a": 1}, 2]', "Row 2 .* not a JSON object"),
        ("[ ]", "no records"),
    ],
)
def test_a_broken_json_array_is_refused_with_its_row(folder, content, cause):
    (path := folder / "broken.json").write_text(content, "utf-8")
    with pytest.raises(InputError, match=cause), open_table(path) as table:
        list(table)


def test_a_json_array_on_one_line_may_be_longer_than_any_other_line(folder, monkeypatch):
    monkeypatch.setattr(decoding, "LINE_CHARACTERS", 100)
    (path := folder / "long.json").write_text(json.dumps([{"text": "One"}] * 50_000), "utf-8")
    with open_table(path) as table:
        assert len(table.read("text").rows) == 50_000
