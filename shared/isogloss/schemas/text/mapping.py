"""How texts are to be placed and counted, and the language map that results."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StringConstraints

from isogloss.errors import NotFoundError
from isogloss.schemas.base import Options, Schema
from isogloss.schemas.refusals import shaped
from isogloss.schemas.tables import TableOptions

EXCLUDED_DOMAINS = ("ag", "ai", "fm", "io", "ly", "tv")
"""Country domains that are sold for their spelling (Dunn, section 2.1)."""
NOISY_DOMAINS = ("pw", "so", "tl")
"""Those that the paper found to hold German and Russian pages from elsewhere."""
CORPUS_FILE = "{}.jsonl"

Reason = Literal[
    "bad_record",
    "http_error",
    "not_text",
    "no_place",
    "generic_domain",
    "excluded_domain",
    "bad_coordinates",
    "far_from_city",
    "unknown_country",
    "other_country",
    "too_short",
    "duplicate",
    "repeated_lines",
    "no_language",
]
_Word = Annotated[str, StringConstraints(min_length=2, max_length=100)]


class PostOptions(TableOptions):
    """Which columns of a table hold the text and its place."""

    text: str | None = None
    """The column of texts, if it is not `text` or `html`."""
    url_column: str | None = None
    """The column of addresses, if it is not `url`."""
    lat: str | None = None
    """The column of latitudes, if it is not `lat` or `latitude`."""
    lon: str | None = None
    """The column of longitudes, if it is not `lon` or `longitude`."""
    country: str | None = None
    """The column of countries, if it is not `country`."""
    group: str | None = None
    """The column of authors, if it is not `group`, `author` or `user`."""


class MapOptions(Options):
    """Which texts count, and which varieties are chosen."""

    exclude_domains: list[_Word] = Field(default=[], max_length=400)
    """Country domains to drop, such as `co`, besides ag, ai, fm, io, ly, tv, pw, so and tl."""
    keep_domains: list[_Word] = Field(default=[], max_length=400)
    """A country domain to keep although it is dropped by default, such as `ly` for Libya."""
    only_countries: list[_Word] = Field(default=[], max_length=400)
    """Keep these countries alone."""
    radius_km: float = Field(default=50, gt=0, le=300)
    """How far from a city a post may be."""
    min_characters: int = Field(default=50, ge=1, le=1000)
    """The shortest text whose language is identified."""
    line_repeats: int = Field(default=3, ge=0)
    """Remove a short line, such as a menu, if this many texts of one site or author share it. Other
    repeated lines keep their first copy. 0 keeps every line."""
    language_words: int = Field(default=1_000_000, ge=1)
    """How many words a language needs in a country to count as in use there."""
    variety_words: int | None = Field(default=None, ge=1)
    """How many words a country needs in one register to count as a variety. By default 15 million
    for English and Spanish, and 1 million for other languages."""
    corpora: bool = True
    """Keep a corpus for each language."""
    shared_only: bool = False
    """Choose only the varieties that reach the threshold in two registers."""
    by_population: bool = False
    """Sample each corpus so that its countries' words are in proportion to their populations."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """Decides which texts are sampled."""


class FileReport(Schema):
    """What came of one file."""

    file: str
    digest: str
    """SHA-256 of the file."""
    records: int
    """Pages or rows. An archive's requests and metadata are not counted."""
    state: Literal["whole", "truncated", "damaged"]
    unknown_countries: dict[str, int] = {}
    """The 100 commonest values that name no country, with the rows that were dropped for each."""


class Dropped(Schema):
    """Records that were left out for one reason."""

    reason: Reason
    country: str | None
    texts: int


class CountryWords(Schema):
    """The text of one language in one country."""

    country: str
    """The ISO 3166 code, such as `GB` or `NA`."""
    country_name: str
    lat: float
    """The country's centre."""
    lon: float
    language: str
    """The ISO 639 code."""
    words: int
    """Numbers and signs are not words."""
    texts: int
    near_border: int
    """Texts that also have a foreign city within the radius."""
    registers: dict[str, int]
    """The words in each register."""
    in_use: bool
    variety: bool
    """Whether it was chosen as a variety of the language."""


class LanguageWords(Schema):
    """Where one language is written. Countries are listed from the most words to the fewest."""

    language: str
    words: int
    texts: int
    in_use: list[str]
    variety_words: int
    """The threshold that was applied."""
    varieties: list[str]
    registers: dict[str, list[str]]
    """The countries that reach the threshold in each register."""
    shared: list[str]
    """Those that reach it in two registers or more."""


class RegionShare(Schema):
    """A United Nations subregion's text against its people. Shares run from 0 to 1."""

    region: str
    words: int
    word_share: float
    population: int
    population_share: float
    ratio: float
    """`word_share` over `population_share`. Above 1, the region is over-represented."""
    registers: dict[str, float]
    """Its share of each register's words."""


class CityWords(Schema):
    """The posts nearest to one city."""

    city: str
    country: str
    words: int
    texts: int


class MapCorpus(Schema):
    """The corpus of one language."""

    language: str = Field(pattern=shaped("^[a-z]{2,3}$", "a code such as pt"))
    words: int
    texts: int
    varieties: list[str]
    chosen: bool
    """Whether it holds the chosen varieties alone. With fewer than two, it holds every country."""
    corpus: str | None = None
    """The id of the stored corpus to train on. One with a single variety, or with a tiny share of
    the words, can only be downloaded."""
    name: str | None = None
    """The stored corpus's name: the map's, a hyphen and the language."""


class MapSummary(Schema):
    """A language map. `records` is the sum of `texts` and of the texts in `dropped`."""

    main_table: ClassVar[str] = "countries"

    options: MapOptions
    files: list[FileReport]
    records: int
    texts: int
    words: int
    lines_removed: int
    """Lines that a site or an author repeated."""
    countries: list[CountryWords]
    languages: list[LanguageWords]
    regions: list[RegionShare]
    cities: list[CityWords]
    """The 1,000 with the most words."""
    dropped: list[Dropped]
    corpora: list[MapCorpus]
    warnings: list[str]

    def corpus_filename(self, language: str) -> str:
        """The name of a language's corpus among the map's files."""
        known = [corpus.language for corpus in self.corpora]
        if language not in known:
            others = f"only for {', '.join(known)}" if known else "or for any language"
            message = f"The map has no corpus for {language[:20]!r}, {others}."
            raise NotFoundError("unknown_language", message)
        return CORPUS_FILE.format(language)
