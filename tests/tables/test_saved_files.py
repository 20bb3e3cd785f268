"""A file as people save it reads as the clean file does. The rows are invented."""

import csv
import gzip
import io
import json
import unicodedata

import odfdo
import pytest
import xlsxwriter
import xlwt

from isogloss.errors import InputError
from isogloss.schemas.tables import TableOptions
from isogloss.tables import open_table

HEADER = ["text", "variety", "doc_id", "score"]
ROWS = [
    ["Olá, tudo bem; sim?", "PT", "a", "0.25"],
    ['Ele disse "não"\nà saída', "BR", "b", "1234.5"],
    ["null", "NA", "c", "-3"],
    ["O ônibus chegou " * 10_000 + "cedo", "BR", "d", "0.125"],
]
CLEAN = [[*row[:3], float(row[3])] for row in ROWS]
COMMAS = [[*row[:3], row[3].replace(".", ",")] for row in ROWS]


def delimited(rows=ROWS, header=HEADER, above=(), **style):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | style).writerows([*above, header, *rows])
    return text.getvalue()


def read(path, **options):
    with open_table(path, TableOptions(**options), expect=HEADER) as table:
        columns = table.read(*HEADER)
    cells = [*(columns[name] for name in HEADER[:3]), columns.numbers("score").tolist()]
    return [list(row) for row in zip(*cells, strict=True)]


def saved(folder, content, name="table.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def workbook(folder, **sheets):
    with xlsxwriter.Workbook(folder / "book.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 1, row)
    return folder / "book.xlsx"


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in CLEAN]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
FORMS = {
    "clean": delimited(),
    "semicolons": delimited(COMMAS, delimiter=";"),
    "tabs": delimited(delimiter="\t"),
    "quoted decimal commas": delimited(COMMAS),
    "byte-order mark": delimited().encode("utf-8-sig"),
    "Excel's Unicode text": delimited(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + delimited()).encode("utf-16-be"),
    "CRLF": delimited().replace("\n", "\r\n"),
    "CR": delimited().replace("\n", "\r"),
    "title": delimited(above=[["Posts, by country"], []]),
    "padded title": delimited(above=[["Posts", "", "", ""], ["", "", "", ""]], delimiter=";"),
    "separator hint": "sep=;\n" + delimited(delimiter=";"),
    "empty rows": delimited([[], *ROWS[:2], [""] * 4, *ROWS[2:], [], []]),
    "empty columns": delimited([["", *row, ""] for row in ROWS], ["", *HEADER, ""]),
    "header spelling": delimited(header=[" Text", "VARIETY ", "Doc ID", "Score"]),
    "joined files": delimited(ROWS[:2]) + delimited(ROWS[2:]),
    "joined files with marks": "\ufeff" + delimited(ROWS[:2]) + "\ufeff" + delimited(ROWS[2:]),
    "NFD": unicodedata.normalize("NFD", delimited()),
    "gzip": gzip.compress(delimited().encode(), mtime=0),
    "JSON Lines": LINES,
    "JSON Lines from Windows": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "JSON array": json.dumps(RECORDS, indent=2),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(tmp_path, form):
    assert read(saved(tmp_path, FORMS[form])) == CLEAN


def test_a_workbook_is_read_from_the_sheet_with_the_table(tmp_path):
    path = workbook(tmp_path, Notes=[["About"]], Data=[["Posts"], [], HEADER, *CLEAN[:3]])
    assert read(path) == CLEAN[:3]


def test_an_old_excel_workbook_opens(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    sheet.write(0, 0, "A title")
    for number, row in enumerate([HEADER, *CLEAN[:3]], 2):
        for column, cell in enumerate(row, 1):
            sheet.write(number, column, cell)
    book.save(tmp_path / "old.xls")
    assert read(tmp_path / "old.xls") == CLEAN[:3]


def test_an_open_document_spreadsheet_opens(tmp_path):
    book, sheet = odfdo.Document("spreadsheet"), odfdo.Table("Data")
    sheet.set_value("A1", "A title")
    sheet.set_values([HEADER, *CLEAN], "B3")
    book.body.clear()
    book.body.append(sheet)
    book.save(tmp_path / "open.ods")
    assert read(tmp_path / "open.ods") == CLEAN


def test_a_label_merged_down_a_column_counts_in_each_row(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("C2:E2", "Posts")
        sheet.write_row("C3", ["variety", "text"])
        sheet.merge_range("C4:C5", "GB")
        sheet.write_column("D4", ["one", "two", "three"])
    rows = [row[:2] for row in read(tmp_path / "t.xlsx")]
    assert rows == [["one", "GB"], ["two", "GB"], ["three", ""]]


def test_two_sheets_with_tables_need_a_choice(tmp_path):
    path = workbook(tmp_path, One=[HEADER, CLEAN[0]], Two=[HEADER, CLEAN[1]])
    with pytest.raises(InputError, match="`sheet`"):
        read(path)
    assert read(path, sheet="two") == read(path, sheet="2") == [CLEAN[1]]


def test_an_encoding_is_never_guessed(tmp_path):
    path = saved(tmp_path, delimited().encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2 has the byte 0xE1.*`encoding`"):
        read(path)
    assert read(path, encoding="cp1252") == read(path, encoding="latin1") == CLEAN


def test_a_byte_order_mark_overrides_the_option(tmp_path):
    assert read(saved(tmp_path, delimited().encode("utf-16")), encoding="cp1252") == CLEAN


def test_a_number_that_reads_two_ways_needs_the_decimal_mark(tmp_path):
    path = saved(tmp_path, delimited([["a", "GB", "1", "1,234"]]))
    with pytest.raises(InputError, match=r"row 2.*`decimal`"):
        read(path)
    assert read(path, decimal=",")[0][3] == 1.234
    assert read(path, decimal=".")[0][3] == 1234


def test_a_file_with_no_header_takes_names(tmp_path):
    assert read(saved(tmp_path, delimited(ROWS[1:], ROWS[0])), column_names=HEADER) == CLEAN


def test_a_lone_quotation_mark_in_tsv_is_text(tmp_path):
    path = saved(tmp_path, 'text\tvariety\n"Well, he said\tGB\nno"\tUS\n"h{t\tAU\n')
    assert [row[0] for row in read(path)] == ['"Well, he said', 'no"', '"h{t']


def test_a_zero_byte_in_a_cell_is_not_taken_for_utf_16(tmp_path):
    assert read(saved(tmp_path, "text,variety\nfine\0,GB\n"))[0][1] == "GB"


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        ("", "empty_file", "empty"),
        ('text,variety\nfine,GB\n"open,US\n', "unclosed_quote", "Row 3"),
        ("text,variety\nfine,GB\nwell, then,US\n", "too_many_cells", "Row 3"),
        ("text,Text ,variety,variety\na,b,c,d\n", "repeated_column", "variety"),
        ("text,score\nfine,high\n", "not_a_number", "row 2"),
        ('{"text": "a"}\n{"text": \n', "invalid_json", "Row 2"),
        ('{"text": "cut \\ud83d"}\n', "invalid_json", "Row 1 .* half of a character"),
        ('{"text": "a"}\n[1]\n', "invalid_json", "Row 2"),
        ("text,variety\n".encode("utf-16-le"), "not_text", "`encoding`"),
        (FORMS["gzip"][:-20], "damaged_file", "cut short"),
        (b"PK\x03\x04 and no more", "damaged_file", "workbook"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_cause(tmp_path, content, code, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(saved(tmp_path, content))
    assert refusal.value.code == code


def test_nan_as_python_writes_it_is_an_empty_cell(tmp_path):
    path = saved(tmp_path, '{"a": 1.0}\n{"a": NaN, "b": 2}\n', "scores.jsonl")
    with open_table(path) as table:
        assert table.read("a")["a"] == ["1", ""]


def test_labels_that_differ_in_case_or_spaces_are_one(tmp_path):
    path = saved(tmp_path, "id,variety\n1,en GB\n2,EN  gb\n3,NA\n4,en GB\n5,\n")
    with open_table(path) as table:
        codes, labels = table.read("variety").labels("variety")
    assert codes.tolist() == [0, 0, 1, 0, -1]
    assert labels.names == ["en GB", "NA"]
    assert [merged.spellings for merged in labels.merged()] == [["en GB", "EN  gb"]]


@pytest.mark.parametrize(
    "text",
    [
        '```csv\ntext,variety\n"a\n```\n\nb",PT\nc,BR\n```\n\n',
        '```json\n{"text": "a\\n```\\n\\nb", "variety": "PT"}\n{"text": "c", "variety": "BR"}\n```',
    ],
)
def test_a_markdown_fence_is_taken_off_and_one_in_a_cell_is_kept(tmp_path, text):
    with open_table(saved(tmp_path, text)) as table:
        assert table.read("text", "variety").cells == {
            "text": ["a\n```\n\nb", "c"],
            "variety": ["PT", "BR"],
        }


def test_the_rule_of_a_markdown_table_is_no_row(tmp_path):
    text = "| text | variety |\n|:---| ---: |\n| a | PT |\n| -- | -- |\n"
    with open_table(saved(tmp_path, text)) as table:
        assert list(table) == [(3, ["a", "PT"]), (4, ["--", "--"])]


def test_full_width_and_a_final_full_stop_make_no_other_label_or_number(tmp_path):
    wide = "\uff28\uff49\uff4c\uff4c,\uff0d\uff10\uff0e\uff15"
    text = f"variety,score\nHill,1\nHill.,2\n{wide}\n.,4\n..,5\n"
    with open_table(saved(tmp_path, text)) as table:
        columns = table.read("variety", "score")
    codes, labels = columns.labels("variety")
    assert (codes.tolist(), labels.names) == ([0, 0, 0, 1, 2], ["Hill", ".", ".."])
    assert columns.numbers("score").tolist() == [1, 2, -0.5, 4, 5]


@pytest.mark.parametrize("before", ["", "\n\n", "Sure, here is the table, as CSV:\n\n"])
@pytest.mark.parametrize("after", ["", "\n", "\nTell me, if you would like more.\n"])
def test_the_words_around_a_fenced_table_are_not_rows(tmp_path, before, after):
    path = tmp_path / "chat.csv"
    path.write_text(f"{before}```csv\ntext,variety\nOne,Hill\nTwo,Moor\n```\n{after}", "utf-8")
    with open_table(path) as table:
        assert table.columns == ["text", "variety"]
        assert [cells for _, cells in table] == [["One", "Hill"], ["Two", "Moor"]]
