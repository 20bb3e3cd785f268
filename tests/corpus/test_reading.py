"""From files to a corpus. Texts written here are invented."""

import gzip
import json

import pytest

from isogloss.corpus import Corpus, read_corpus, split
from isogloss.errors import InputError, LimitError
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.tables import write_table

ROWS = [
    ["The lorry is in the car park.", "GB"],
    ["The truck is in the parking lot.", "US"],
    ["", "US"],
    ["Nobody labelled this.", ""],
    ["the LORRY is  in the car park.", " gb"],
    ["The bakkie is at the robot.", "NA"],
    ["The truck is in the parking lot.", "NA"],
]


def corpus_of(place, rows=ROWS, columns=("text", "variety"), name="t.csv", **reading):
    write_table(place / name, columns, rows)
    return read_corpus(place / name, **reading)


def test_every_row_is_accounted_for(tmp_path):
    corpus = corpus_of(tmp_path)
    summary = corpus.summary
    assert (summary.rows, summary.kept, summary.words) == (7, 4, 27)
    assert (summary.empty, summary.unlabelled, summary.duplicated) == (1, 1, 1)
    assert summary.conflicting == 1
    assert corpus.texts() == [ROWS[i][0] for i in (0, 1, 5, 6)]
    assert [corpus.varieties[i] for i in corpus.labels] == ["GB", "US", "NA", "NA"]
    assert summary.merged_labels[0].spellings == ["GB", "gb"]
    assert (summary.language, summary.language_detected) == ("en", True)


def test_the_format_does_not_change_the_corpus(tmp_path):
    names = ["t.csv", "t.tsv.gz", "t.jsonl", "t.xlsx"]
    assert len({corpus_of(tmp_path, name=name).summary.digest for name in names}) == 1


def test_a_corpus_read_into_a_folder_equals_one_in_memory(tmp_path):
    held = corpus_of(tmp_path)
    corpus_of(tmp_path, folder=tmp_path / "saved")
    loaded = Corpus.load(tmp_path / "saved")
    assert (loaded.texts(), loaded.summary) == (held.texts(), held.summary)


def test_a_refusal_leaves_no_text_behind(tmp_path):
    with pytest.raises(InputError):
        corpus_of(tmp_path, [["words", ""]], folder=tmp_path / "saved")
    assert not list((tmp_path / "saved").iterdir())


def test_folders_name_varieties_and_splits(tmp_path):
    for name in ["train/GB/a.txt", "train/US/a.txt", "test/GB/b.txt", "test/US/b.txt", "x.png"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"The text of {name}")
    corpus = read_corpus(tmp_path)
    assert corpus.varieties == ["GB", "US"]
    assert corpus.texts(split(corpus).test) == [f"The text of test/{v}/b.txt" for v in ("GB", "US")]
    assert "x.png" in corpus.summary.warnings[0]


def test_a_readme_beside_the_folders_is_not_data(tmp_path):
    for name in ["GB/a.txt", "US/a.txt", "README.md"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"The text of {name}")
    summary = read_corpus(tmp_path).summary
    assert summary.rows == 2
    assert summary.warnings == ["These files are not data, and were left out: 'README.md'."]


def test_texts_beside_a_table_are_no_variety(tmp_path):
    write_table(tmp_path / "texts.csv", ["text", "variety"], ROWS[:2])
    for name in ["SOURCE.md", "how we collected it.txt"]:
        (tmp_path / name).write_text(f"The text of {name}")
    corpus = read_corpus(tmp_path)
    assert corpus.varieties == ["GB", "US"]
    assert "'SOURCE.md', 'how we collected it.txt'" in corpus.summary.warnings[0]


@pytest.mark.parametrize("column", ["author", "Speaker", "user_id", "site", "outlet", "group"])
def test_the_column_of_groups_is_found(tmp_path, column):
    rows = [[f"Text {'x' * n}", "GB", f"name {n % 3}"] for n in range(1, 10)]
    summary = corpus_of(tmp_path, rows, ["text", "variety", column]).summary
    assert (summary.group_column, summary.groups) == (column, 3)
    assert bool(summary.warnings) == (column != "group")
    assert read_corpus(tmp_path / "t.csv", options=CorpusOptions(group="")).summary.groups == 9


def test_the_column_of_labels_is_not_taken_for_groups(tmp_path):
    corpus = corpus_of(tmp_path, ROWS[:2], ["text", "site"], options=CorpusOptions(variety="site"))
    assert corpus.summary.group_column is None


def test_losses_and_slips_are_told(tmp_path):
    labels = ["PT"] * 30 + ["BR"] * 30 + ["PTT", "AO"] + [""] * 8
    rows = [[f"Text {'x' * n}", label] for n, label in enumerate(labels, 1)]
    lost, slip = corpus_of(tmp_path, rows).summary.warnings
    assert lost == "8 of 70 rows were left out: 8 unlabelled."
    assert "'PTT' has only 1 row, and may be a slip for 'PT'" in slip


def test_sources_are_kept(tmp_path):
    rows = [
        [*row, name] for row, name in zip(ROWS, ["b", "a", "a", "a", "a", "", "b"], strict=True)
    ]
    corpus = corpus_of(tmp_path, rows, ["text", "variety", "source"], folder=tmp_path / "saved")
    assert (corpus.sources, corpus.source_codes.tolist()) == (["b", "a"], [0, 1, -1, 0])


def test_a_list_of_labels_counts_for_each(tmp_path):
    rows = [["one text", ["GB", "US"]], ["another text", ["US"]]]
    corpus = corpus_of(tmp_path, rows, ["text", "varieties"], "t.jsonl")
    assert corpus.truth(corpus.all).tolist() == [[True, True], [False, True]]


def test_options_name_the_columns(tmp_path):
    rows = [["one", "GB", "a.uk"], ["two", "GB", "A.uk "], ["three", "US", "b.us"]]
    options = CorpusOptions(text="body", variety="country", group="site", language="en-GB")
    corpus = corpus_of(tmp_path, rows, ["Body", "Country", "Site"], options=options)
    assert (corpus.groups.tolist(), corpus.language) == ([0, 0, 1], "en")


@pytest.mark.parametrize(
    ("columns", "rows", "code", "cause"),
    [
        (["body", "variety"], ROWS, "missing_column", "`text`"),
        (["text", "country"], ROWS, "missing_column", "`variety`"),
        (["text", "variety"], [], "no_text", "t.csv"),
        (["text", "variety"], [["12 …", "GB"]], "no_text", "no row has a word"),
        (["text", "variety"], [["words", ""]], "no_labels", "`variety`"),
        (["text", "variety", "split"], [["words", "GB", "tset"]], "unknown_split", "Row 2"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, columns, rows, code, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        corpus_of(tmp_path, rows, columns)
    assert refusal.value.code == code


def test_a_column_of_ids_is_not_taken_for_varieties(tmp_path):
    with pytest.raises(LimitError, match="`variety`"):
        corpus_of(tmp_path, [["words", f"id{i}"] for i in range(600)])


def test_a_real_corpus_keeps_its_text_and_splits(data):
    path = data / "text/dslcc/pt.jsonl.gz"
    with gzip.open(path) as file:
        records = list(map(json.loads, file))
    corpus = read_corpus(path)
    assert corpus.texts() == [record["text"].strip() for record in records]
    assert split(corpus).dev.tolist() == [i for i, r in enumerate(records) if r["split"] == "dev"]


def test_a_shared_task_file_opens(data):
    corpus = read_corpus(data / "text/dsl-tl/original/EN_dev.tsv")
    assert (len(corpus), corpus.varieties) == (599, ["EN-GB", "EN-US"])
    assert corpus.summary.label_lists


def test_treebanks_open(data):
    corpus = read_corpus(data / "text/bosque/original")
    assert (len(corpus), corpus.language, corpus.summary.groups) == (12, "pt", 2)
