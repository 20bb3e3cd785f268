"""Word lists: how they are read, and what was found in them."""

from typing import Literal

from pydantic import Field

from isogloss.schemas.base import Schema
from isogloss.schemas.phonetics.alignments import Inventory, Notation
from isogloss.schemas.resources import Resource
from isogloss.schemas.tables import MergedLabel, TableOptions, TablePreview

WordListLayout = Literal["sites-in-rows", "words-in-rows", "long"]
DataKind = Literal["transcriptions", "categorical", "numeric", "matrix", "sound"]


class CoordinateOptions(TableOptions):
    """How to read a table of coordinates. Of these, KML takes only the encoding."""

    site: str | None = None
    """The column of names. By default, the one that holds most of the word list's sites."""
    latitude: str | None = None
    """The column of latitudes, in degrees, if it is not `lat`, `latitude` or `y`."""
    longitude: str | None = None
    """The column of longitudes, if it is not `lon`, `long`, `lng`, `longitude` or `x`."""


class WordListOptions(TableOptions):
    """How to read a word list."""

    kind: DataKind | None = None
    """What the cells hold. By default transcriptions, unless the file is plainly a ready matrix, a
    CLDF StructureDataset or recordings."""
    layout: WordListLayout | None = None
    """A long table has a form in each row. By default the layout follows from the header."""
    site: str | None = None
    """The column of sites, if it has no usual name such as `site` or `location`."""
    word: str | None = None
    """The column of words, if it has no usual name such as `word` or `concept`."""
    form: str | None = None
    """A long table's column of forms, if it has no usual name such as `form` or `ipa`."""
    recording: str | None = None
    """A long table's column that tells recordings of one site apart, if it is not `recording`.
    Each becomes a site named RECORDING_SITE."""
    speaker: str | None = None
    """A long table's column of speakers, for Lobanov's scaling, if it is not `speaker`."""
    keep: list[str] = []
    """Columns to measure as words, although they look like metadata."""
    skip: list[str] = []
    """Sites, words or other columns to leave out."""
    notation: Notation | None = None
    """By default IPA, unless the forms are ASCII and have the marks of X-SAMPA or of ASJP."""
    segmented: bool | None = None
    """Whether spaces divide the segments. By default only in a column `segments` or `tokens`."""
    separator: str | None = Field(default=None, min_length=1, max_length=10)
    """The mark between the forms in a cell. By default a slash, a line break, a comma, a semicolon
    or a tilde between spaces. Categorical answers are divided only by a line break or a slash
    between spaces."""
    missing: list[str] = []
    """A sign that means no answer, in addition to an empty cell, a dash, `?`, `NA` and `n/a`."""
    repeats: Literal["separate", "merge"] = "separate"
    """What to do with a name that heads two rows or two columns: keep two sites or words, the
    second with `(2)` added, or merge their forms into one."""


class Place(Schema):
    """A site of a word list."""

    site: str
    words: int
    """How many words it has a form for."""
    longitude: float | None = None
    latitude: float | None = None


class Doubt(Schema):
    """Something in a word list that may be a slip, and where it is."""

    problem: Literal["symbol", "separator", "sparse_site", "outlying_site", "unmatched_site"]
    site: str
    word: str | None = None
    form: str | None = None
    symbol: str | None = None
    message: str


class Roles(Schema):
    """What the parts of a file were taken for."""

    sites: str
    words: str
    metadata: list[str]
    """The columns or rows that were not measured."""


class WordListSummary(Schema):
    """What a word list holds."""

    file: str
    digest: str
    """SHA-256 of the sites, words and forms, whatever file they came in."""
    data_kind: DataKind = "transcriptions"
    layout: Literal[WordListLayout, "cldf", "matrix", "files"]
    roles: Roles | None = None
    notation: Notation
    """What the file was written in. Forms are kept in IPA."""
    segmented: bool
    sound_rules: Literal[1, 2] = 1
    """The rules for which spellings are one sound. A stored list keeps those it was read under."""
    table: TablePreview | None
    sites: list[Place]
    words: list[str]
    forms: int
    gaps: int
    """The pairs of a site and a word that have no form."""
    cells_with_variants: int
    repeated_sites: list[str]
    repeated_words: list[str]
    merged_labels: list[MergedLabel]
    sites_without_coordinates: list[str]
    recordings: list[str] = []
    """What the names of sites or words start or end with, if that marks several recordings."""
    doubts: list[Doubt] = []
    """Up to 20 places for each doubtful symbol, and up to 1,000 doubts of each problem."""
    inventory: Inventory
    """Under the default options for segments."""
    notes: list[str]
    """Whatever was left out, renamed or assumed in reading."""


class StoredWordList(WordListSummary, Resource):
    """The forms that sites have for words, read once and kept."""

    kind = "wordlists"
    noun = "word list"
