"""The layouts that a corpus comes in, each read into the same batches of rows."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePosixPath

from isogloss import limits
from isogloss.corpus.documents import DEV, TEST, TRAIN
from isogloss.errors import InputError, listed
from isogloss.files import Source
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.tables import Table, fold, open_table, read_conllu, read_lines, read_text, suffix

SPLIT_NAMES = {
    **dict.fromkeys(["train", "training"], TRAIN),
    **dict.fromkeys(["dev", "devel", "development", "val", "valid", "validation"], DEV),
    **dict.fromkeys(["test", "testing", "eval", "evaluation", "holdout"], TEST),
}
_OPTIONAL = ("language", "doc_id", "split", "register", "source")
_GROUPS = [
    f"{name}{ending}"
    for name in ("author", "speaker", "user", "site", "outlet")
    for ending in ("", "_id", "_name")
]
_ABOUT = re.compile(
    r"(?i:read_?me.*|(licen[cs]e|changelog|citation)(\.\w+)?)|(?i:sources?|notes?|about|notice)\.md"
    r"|(SOURCES?|NOTES?|NOTICE|COPYING|AUTHORS|MANIFEST)(\.txt)?"
)
_PLAIN = ("", ".txt", ".text", ".md")
_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".xlsx", ".xls", ".ods")
_SPLIT_IN_NAME = re.compile(
    r"(?:[-_. ]ud)?(?:^|[-_. ])(train|dev|valid|val|test)[a-z]*(?![a-z])", re.I
)
_TASK_LABEL = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z]{2,4})?(,[A-Za-z_-]{2,8})*")


@dataclass(frozen=True)
class File:
    """A file, and what its name and folders say about its text."""

    source: Source
    variety: str = ""
    split: str = ""


@dataclass(frozen=True)
class TextRows:
    """A batch of rows. `cells` has `text` in NFC, and may have any other field of a corpus."""

    numbers: Sequence[int]
    cells: dict[str, list[str]]
    share: float = 1.0
    """How much of the file has been read."""
    notes: list[str] = field(default_factory=list)
    group_column: str = "group"


def arrange(sources: list[Source], labelled: bool) -> tuple[list[File], list[str]]:
    """Read varieties and splits from paths such as `news/train/GB/one.txt` or `EN_dev.tsv`.

    Also return the names of files in folders that are not data.
    """
    skipped = _not_data(sources, labelled)
    sources = [source for source in sources if source.name not in skipped]
    folders = [unicodedata.normalize("NFC", source.name).split("/")[:-1] for source in sources]
    splits = list(map(_named_split, sources, folders))
    if TRAIN in (found := {SPLIT_NAMES.get(name) for name in splits}) and found & {DEV, TEST}:
        folders = [[name for name in path if fold(name) not in SPLIT_NAMES] for path in folders]
    else:
        splits = [""] * len(sources)
    shared = len(os.path.commonprefix(folders))  # noqa: RUF071 (lists of names, not strings)
    nested = any(len(path) > shared for path in folders)
    files = []
    for source, path, split in zip(sources, folders, splits, strict=True):
        # With no folders to tell apart, plain texts are all of their one folder's variety.
        own = path[shared:] if nested else path[-1:] * (suffix(source.name) in _PLAIN)
        files.append(File(source, own[0].strip() if own else "", split))
    return files, sorted(skipped)


def _not_data(sources: list[Source], labelled: bool) -> set[str]:
    """Of the files in folders: those of other kinds, those about the data, and stray texts."""
    found = {PurePosixPath(source.name) for source in sources if "/" in source.name}
    plain = {path for path in found if suffix(path.name) in _PLAIN}
    tables = {path for path in found if suffix(path.name) in (*_TABLES, ".conllu")}
    texts = {path for path in plain if not _ABOUT.fullmatch(path.name)}
    if labelled and len(folders := {path.parent for path in texts | tables}) == 1 and tables:
        texts = {path for path in texts if path.parent not in folders}  # or it would be a variety
    return set(map(str, found - texts - tables))


def _named_split(source: Source, folders: list[str]) -> str:
    if names := [fold(name) for name in folders if fold(name) in SPLIT_NAMES]:
        return names[-1]
    found = None if _is_plain(source) else _SPLIT_IN_NAME.search(_stem(source))
    return found[1].lower() if found else ""


def _is_plain(source: Source) -> bool:
    return "/" in source.name and suffix(source.name) in _PLAIN


def _stem(source: Source) -> str:
    return PurePosixPath(source.name.removesuffix(".gz")).stem


def read_rows(file: File, options: CorpusOptions, labelled: bool) -> Iterator[TextRows]:
    """Stream a file's rows. What they do not say about variety and split, its path may."""
    if suffix(file.source.name) == ".conllu":
        batches = _treebank(file, options)
    elif _is_plain(file.source):
        batches = _document(file.source, options)
    else:
        batches = _table(file, options, labelled)
    for rows in batches:
        for name, value in (("variety", file.variety), ("split", file.split)):
            if value and name not in rows.cells:
                rows.cells[name] = [value] * len(rows.numbers)
        yield rows


def _document(source: Source, options: CorpusOptions) -> Iterator[TextRows]:
    text = read_text(source, options.encoding, most=limits.TEXT_CHARACTERS)
    yield TextRows([1], {"text": [unicodedata.normalize("NFC", text.strip())]})


def _treebank(file: File, options: CorpusOptions) -> Iterator[TextRows]:
    """A sentence is a row. Its variety is in a comment, the folder's name or the file's."""
    variety = file.variety or _SPLIT_IN_NAME.sub("", _stem(file.source))
    sentences = read_conllu(file.source, options.encoding)
    while batch := list(islice(sentences, 2048)):
        named = (name for name in ("group", *_GROUPS) if any(name in s.comments for s in batch))
        group = next(named, "group") if options.group is None else options.group
        cells = {
            "text": [s.text for s in batch],
            "variety": [s.comments.get(options.variety or "variety", variety) for s in batch],
            "doc_id": [f"{file.source.name}/{s.document}" if s.document else "" for s in batch],
            "group": [s.comments.get(group, "") for s in batch],
        }
        yield TextRows([s.line for s in batch], cells, share=0.5, group_column=group)


def _table(file: File, options: CorpusOptions, labelled: bool) -> Iterator[TextRows]:
    text, variety = options.text or "text", options.variety or "variety"
    expect = [text, variety, "varieties", options.group or "group", *_OPTIONAL]
    with open_table(file.source, options, expect=expect) as table:
        found = bool(table.find(text) or options.text)
        names = None if found else _task_columns(table)
        lines = not (found or names or labelled) and suffix(table.name) in _PLAIN
        if not names and not lines:
            yield from _columns(table, options, labelled and not file.variety)
    if lines:
        yield from _lines(file.source, options)
    elif names:
        bare = options.model_copy(update={"header": 0, "column_names": names, "delimiter": "\t"})
        with open_table(file.source, bare, quotes=False) as table:
            for rows in _columns(table, options, labelled):
                note = f"{table.name} has no header, and was read as {', '.join(names)}."
                yield replace(rows, notes=[note])


def _columns(table: Table, options: CorpusOptions, labelled: bool) -> Iterator[TextRows]:
    columns = {"text": table.require(options.text or "text", option="`text`")}
    if options.variety:
        column = table.require(options.variety, option="`variety`")
        columns["varieties" if fold(column) == "varieties" else "variety"] = column
    elif labelled:
        table.require("variety", "varieties", option="`variety`")
    if options.group:
        columns["group"] = table.require(options.group, option="`group`")
    notes = []
    if options.group is None and (found := _group_columns(table, set(columns.values()))):
        columns["group"], notes = found[0], [_grouped_by(*found)]
    unnamed = [
        *["group"] * (options.group is None),
        *["variety", "varieties"] * (not options.variety),
    ]
    for name in (*_OPTIONAL, *unnamed):
        # A field of JSON Lines may first appear far down, as `split` does when only tests have it.
        if name not in columns and (column := table.find(name) or name) not in columns.values():
            columns[name] = column
    for batch in table.batches(*columns.values()):
        cells = {
            name: batch[column]
            for name, column in columns.items()
            if column in table.columns or any(batch[column])
        }
        told = notes if any(cells.get("group", ())) else []
        yield TextRows(batch.rows, cells, table.share, told, columns.get("group", "group"))


def _group_columns(table: Table, taken: set[str]) -> list[str]:
    """The columns that can stand in for `group`. One that starts with empty cells comes last."""
    if table.find("group"):
        return []
    found = [column for name in _GROUPS if (column := table.find(name)) and column not in taken]
    if len(found) > 1:
        first = table.preview().rows
        found.sort(key=lambda column: not any(row[table.columns.index(column)] for row in first))
    return found


def _grouped_by(column: str, *others: str) -> str:
    note = f"Rows with the same {column!r} stay on one side of every split."
    return f"{note} To go by {listed(others)} instead, set `group`." if others else note


def _task_columns(table: Table) -> list[str] | None:
    """Names for the columns of a DSL shared-task file: a label, a text and perhaps an id."""
    preview = table.preview()
    if table.delimiter != "\t" or len(preview.columns) not in (2, 3) or preview.header != 1:
        return None
    columns = list(zip(preview.columns, *preview.rows, strict=True))
    labels = [i for i, cells in enumerate(columns) if all(map(_TASK_LABEL.fullmatch, cells))]
    text = max(range(len(columns)), key=lambda i: sum(map(len, columns[i])))
    # A header such as `id` and `full text` is far shorter than the texts under it.
    first, others = len(columns[text][0]), list(map(len, columns[text][1:]))
    if len(labels) != 1 or text in labels or (first < 20 and first * 2 < min(others, default=40)):
        return None
    return [{text: "text", labels[0]: "varieties"}.get(i, "id") for i in range(len(columns))]


def _lines(source: Source, options: CorpusOptions) -> Iterator[TextRows]:
    """Unlabelled plain text, with a document on each line."""
    lines, number = read_lines(source, options.encoding), 1
    while batch := [unicodedata.normalize("NFC", line.strip()) for line in islice(lines, 1024)]:
        yield TextRows(range(number, number + len(batch)), {"text": batch}, share=0.5)
        number += len(batch)


def split_codes(rows: TextRows, file: File) -> dict[str, int]:
    """The split that each distinct cell of a batch names, with -1 for an empty cell."""
    codes = {}
    for cell in dict.fromkeys(rows.cells["split"]):
        if cell and fold(cell) not in SPLIT_NAMES:
            number = rows.numbers[rows.cells["split"].index(cell)]
            raise InputError(
                "unknown_split",
                f"Row {number} of {file.source.name} has the split {cell[:40]!r}. Use train, dev "
                "or test, or give the column another name.",
            )
        codes[cell] = SPLIT_NAMES.get(fold(cell), -1)
    return codes
