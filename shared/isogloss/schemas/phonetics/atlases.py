"""The distances between the sites of a word list, and what they show."""

from typing import Any, Literal

from pydantic import Field, model_validator

from isogloss.schemas.base import Schema
from isogloss.schemas.clustering import Dendrogram, Layout, Linkage
from isogloss.schemas.phonetics.alignments import AlignOptions, Inventory
from isogloss.schemas.phonetics.wordlists import DataKind, Doubt, Roles
from isogloss.schemas.reports import ReportOptions
from isogloss.schemas.resources import Resource

VariantRule = Literal["paired", "mean", "closest"]
Scale = Literal["none", "z", "lobanov"]
MatrixFormat = Literal["csv", "tsv", "xlsx", "l04"]

_L04 = {"characters": True, "method": "plain", "substitution": 2, "normalise": "sum"}


class DistanceOptions(AlignOptions):
    """How two sites are compared."""

    variants: VariantRule = "paired"
    """How cells with several forms are compared: `paired` matches each form with a close one, as
    RuG/L04 and Gabmap do; `mean` takes all pairs; `closest` takes the closest pair."""
    l04: bool = False
    """Measure as RuG/L04 does by default: characters, plain, substitution 2, normalised by sum."""
    weighted: bool = False
    """For categorical answers, let agreement on a rare answer count for more than on a common
    one."""
    scale: Scale | None = None
    """For numbers: `z` standardises each column, and `lobanov` each formant of each speaker. By
    default `none`, or `lobanov` for a long table with the formants of three vowels or more."""
    frame_distance: Literal["cosine", "euclidean"] = "cosine"
    """For sound: how two frames of 25 ms are compared."""

    @model_validator(mode="before")
    @classmethod
    def _preset(cls, given: Any) -> Any:
        return _L04 | given if isinstance(given, dict) and given.get("l04") is True else given


class WordCounts(Schema):
    """How many words lie behind the distance of a pair of sites."""

    least: int
    median: float
    most: int


class AtlasSummary(Schema):
    """A distance matrix, less its values."""

    file: str
    wordlist_digest: str
    data_kind: DataKind = "transcriptions"
    roles: Roles | None = None
    sites: list[str]
    words: int
    """The number of words that at least two sites have."""
    forms: int
    gaps: int
    options: DistanceOptions
    costs: Literal["unit", "phonetic", "pmi", "file"]
    comparisons: int
    """The number of words compared, summed over all pairs of sites."""
    words_per_pair: WordCounts
    pairs_without_distance: int
    """The number of pairs of sites with no word in common."""
    mean_distance: float | None
    cronbach_alpha: float | None
    """How consistently the words order the pairs of sites: at most 1, and 0.7 is usually enough."""
    local_incoherence: float | None
    """0 if every site is most like its neighbours, and higher otherwise. It compares methods on one
    atlas, and is null with fewer than three sites that have coordinates."""
    inventory: Inventory
    doubts: list[Doubt] = []
    """What may be a slip in the word list or the coordinates."""
    notes: list[str]
    """Whatever was left out or assumed, from reading the word list on."""


class Distances(Schema):
    """The values of a distance matrix."""

    sites: list[str]
    distances: list[list[float | None]]
    """Null for two sites with no word in common."""
    words: list[list[int]]
    """How many words each distance is the mean of."""


class AnalysisOptions(ReportOptions):
    """How a distance matrix is analysed."""

    linkage: Linkage = "ward"
    """How clusters are joined. `average` fits best, but splits off odd sites first."""
    clusters: int | None = Field(default=None, ge=1, le=100)
    """How many clusters to make. By default 6, or fewer where there are few sites."""
    bootstrap: int | None = Field(default=None, ge=0, le=1000)
    """How many times the words are resampled, for each cluster's support. By default 100, and fewer
    past 1,000 sites."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """The seed of the resampling."""
    dimensions: int = Field(default=3, ge=1, le=10)
    """The dimensions of the MDS layout."""
    top_words: int = Field(default=5, ge=0, le=1000)
    """How many characteristic words to give for each cluster."""
    reference_site: str | None = None
    """The site from which to give every other site's distance. By default the one nearest to all
    others."""


class CharacteristicForm(Schema):
    """A form of a word, in and outside a cluster."""

    form: str
    inside: float
    """The share of the cluster's sites with the word that use this form."""
    outside: float
    """The same for all other sites."""


class CharacteristicWord(Schema):
    """A word that is alike within a cluster, and differs outside it."""

    word: str
    score: float
    """`between` less `within`, in standard deviations of the word's distances."""
    within: float
    between: float
    forms: list[CharacteristicForm]


class Cluster(Schema):
    """Sites that are alike."""

    cluster: int
    """From 1, in the order of the dendrogram."""
    sites: list[str]
    centre: str
    """The site that is nearest to the others."""
    support: float | None
    """The share of resampled trees that have exactly this cluster."""
    stability: float | None
    """Its mean overlap (Jaccard) with the most similar cluster of each resampled tree. Under 0.6 it
    is doubtful. Unlike `support`, this allows for a few sites that change sides."""
    words: list[CharacteristicWord]


class SiteResult(Schema):
    """What an analysis found for one site. A site that it left out has no cluster."""

    site: str
    longitude: float | None
    latitude: float | None
    cluster: int | None
    mds: list[float] | None
    reference_distance: float | None


class DistanceBand(Schema):
    """Pairs of sites that lie about equally far apart."""

    kilometres: float
    pairs: int
    mean: float
    low: float
    """The 10th percentile of their linguistic distances."""
    high: float
    """The 90th percentile of their linguistic distances."""


class GeographicTrend(Schema):
    """Linguistic against geographic distance."""

    pairs: int
    correlation: float | None
    """Pearson's r."""
    log_correlation: float | None
    """The same with the logarithm of the kilometres, which usually fits better."""
    bands: list[DistanceBand]


class Analysis(Schema):
    """The structure in a distance matrix."""

    options: AnalysisOptions
    """With the defaults that were chosen filled in."""
    sites: list[SiteResult]
    left_out: list[str]
    """Sites that are not in the tree or the layout, since they lack a distance to some other."""
    clusters: list[Cluster]
    dendrogram: Dendrogram
    layout: Layout
    geography: GeographicTrend | None
    """Null with fewer than three sites that have coordinates."""
    notes: list[str]


class StoredMatrix(AtlasSummary, Resource):
    """The distances between sites. It keeps its own copy of the word list and the costs."""

    kind = "distance-matrices"
    noun = "distance matrix"
