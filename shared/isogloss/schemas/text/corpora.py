"""How a corpus is to be read, and what it held."""

from pydantic import Field

from isogloss.schemas.base import Schema
from isogloss.schemas.refusals import shaped
from isogloss.schemas.resources import Resource
from isogloss.schemas.tables import MergedLabel, TableOptions


class CorpusOptions(TableOptions):
    """Which columns of a file make a corpus."""

    text: str | None = None
    """The column of texts, if it is not `text`."""
    variety: str | None = None
    """The column of labels, if it is not `variety` or `varieties`."""
    group: str | None = None
    """The column, such as a site or an author, whose rows stay on one side of every split. By
    default it is the first that the file has of group, author, speaker, user, site and outlet, or
    else the document. An empty name turns that search off."""
    language: str | None = Field(
        default=None,
        pattern=shaped(r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$", "a code such as pt or pt-BR"),
    )
    """The language's code, such as `pt`. By default the `language` column, or else detected."""


class Size(Schema):
    """An amount of text."""

    documents: int
    """Rows or files. Rows that share a `doc_id` are counted one by one."""
    words: int
    """Numbers and signs are not words."""
    groups: int


class VarietySize(Size):
    """The text of one variety. A document with a list of labels counts for each."""

    variety: str


class CorpusSummary(Size):
    """What was read. `rows` is the sum of `kept`, `empty`, `unlabelled` and `duplicated`."""

    digest: str
    """SHA-256 of the texts, labels, groups and splits, whatever format they came in."""
    files: list[str]
    """The names of the first 100 files."""
    rows: int
    kept: int
    empty: int
    """Rows with no text."""
    unlabelled: int
    """Rows with text and no variety."""
    duplicated: int
    """Rows whose text and variety repeat another's, apart from case and spacing."""
    conflicting: int
    """Kept rows that repeat a text under another variety. Such a text is never trained on while
    it is being scored."""
    language: str | None
    """The main language's code, or None if there is too little text to tell."""
    language_detected: bool
    varieties: list[VarietySize]
    label_lists: bool
    """Whether any document has more than one variety."""
    splits: dict[str, Size]
    """The file's own `train`, `dev` and `test`; empty if it has none."""
    registers: list[str]
    sources: list[str] = []
    """The names in the `source` column, unless there are over a thousand."""
    group_column: str | None
    """The column whose rows stay on one side of every split."""
    merged_labels: list[MergedLabel]
    warnings: list[str]

    @property
    def counts(self) -> tuple[list[str], list[tuple[object, ...]]]:
        """The header and the rows of a table of each label's size."""
        groups = [f"groups ({self.group_column})"] if self.group_column else []
        columns = ["variety", "rows", "words", *groups]
        rows = [(v.variety, v.documents, v.words, v.groups) for v in self.varieties]
        return columns, [row[: len(columns)] for row in rows]

    @property
    def losses(self) -> str:
        """Why rows were left out, as in `3 empty, 20 duplicated`."""
        counts = {"empty": self.empty, "unlabelled": self.unlabelled, "duplicated": self.duplicated}
        return ", ".join(f"{count:,} {why}" for why, count in counts.items() if count)


class StoredCorpus(CorpusSummary, Resource):
    """Texts with their varieties, read once and kept."""

    kind = "corpora"
    noun = "corpus"
