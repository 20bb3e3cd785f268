"""How alike and how unique a model's varieties are (Dunn 2019, 3.2 to 3.5).

Every square array has a row and a column for each of `varieties`.
"""

from itertools import combinations
from typing import ClassVar, Literal

from pydantic import Field

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.clustering import Dendrogram, Layout, Linkage
from isogloss.schemas.models.classification import Groups
from isogloss.schemas.text.features import FeatureSetName

Square = list[list[float]]
PairMeasure = Literal["resemblance", "errors", "cosine"]
VarietyMeasure = Literal["f1", "uniqueness", "distinctness", "density"]

DIRECTION = (
    "Rank 1 has the lowest summed correlation, which the paper calls the most unique. "
    "A higher distinctness means further from the other varieties."
)


class SimilarityOptions(Options):
    """How to compare a model's varieties."""

    groups: Groups | None = Field(None, max_length=20)
    """Groups of varieties to compare by t-tests. By default the inner and outer circle, if the
    model is of English and has two varieties of each."""
    cluster_by: PairMeasure | None = None
    """The measure behind the tree and the layout. By default resemblance, or errors if the model
    has no corpus."""
    linkage: Linkage = "average"
    """How the distance between two clusters is measured."""
    clusters: int | None = Field(None, ge=1)
    """Also cut the tree into this many clusters."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seed of the permutations and of the resampling."""


class Profiles(Schema):
    """How often each variety uses a model's commonest features, compared."""

    varieties: list[str]
    features: int
    """How many features a profile has."""
    resemblance: Square
    """The cosine of two varieties' departures from the average variety, from -1 to 1."""
    distinctness: list[float | None]
    """Each variety's distance from the others, less what sampling noise explains. It is null for
    a variety with one sample."""
    density: list[float] | None = None
    """Each variety's matches in 1,000 words, for constructions and function words."""
    confounded: bool = False
    """Whether the varieties share too few registers to tell register from place."""


class Interval(Schema):
    """A 95% interval."""

    low: float
    high: float


class VarietyUniqueness(Schema):
    """One variety against all the others. What cannot be measured is null."""

    variety: str
    rank: int | None
    """1 for the lowest `summed_correlation`."""
    summed_correlation: float | None
    """The paper's uniqueness: Spearman correlations of its weights with each other variety's,
    summed. Lower is more unique."""
    distinctness: float | None
    """The root mean square distance of its use of features from each other variety's, in standard
    deviations. Higher is more distinct, and 0 is no different."""
    f1: float | None
    density: float | None
    """Matches of the model's constructions or function words in 1,000 words."""
    words: int
    """Its training text. More text tends to lower `summed_correlation`."""
    rank_interval: Interval | None = None
    summed_correlation_interval: Interval | None = None
    distinctness_interval: Interval | None = None


class Uniqueness(Schema):
    """A model's varieties, ranked."""

    uniqueness: list[VarietyUniqueness]
    """The most unique first."""
    unevaluated: list[str] = []
    """Varieties with too little text to be scored. They have no rank, and are in no finding."""
    direction: str = DIRECTION
    meaningless: dict[str, str] = {}
    """The measures that say nothing about this model, each with the reason."""
    cautions: dict[str, str] = {}
    """The measures that need care with this model, each with the reason."""

    def notes(self, *measures: str) -> list[str]:
        """`meaningless` and `cautions` as sentences: of these measures, or else of all."""
        absent: dict[str, list[str]] = {}
        for measure, reason in self.meaningless.items():
            if measure in measures or not measures:
                absent.setdefault(reason, []).append(measure)
        return [f"No {' or '.join(names)}. {reason}" for reason, names in absent.items()] + [
            caution
            for measure, caution in self.cautions.items()
            if measure in measures or not measures
        ]


class SquareInterval(Schema):
    """A 95% interval for each pair."""

    low: Square
    high: Square


class Correlation(Schema):
    """Whether two models find the same pairs alike."""

    r: float | None
    """Pearson's r over the pairs."""
    p_value: float | None
    """The share of ways to relabel one model's varieties that give an r as high: a one-sided
    Mantel test."""
    reason: str | None = None
    """Why there is no r."""


class Agreement(Schema):
    """Two models compared over the varieties that they share."""

    varieties: list[str]
    errors: Correlation
    """The paper's measure. It also rises if the same varieties have most samples in both."""
    error_rates: Correlation
    resemblance: Correlation
    cosine: Correlation
    permutations: int
    """How many relabellings were tried. For up to seven varieties, that is all of them."""
    counts: tuple[list[list[int]], list[list[int]]] | None
    """Each model's `errors` among these varieties."""

    def correlations(self) -> dict[str, Correlation]:
        """The four, by the names that tables give them."""
        return {
            "errors": self.errors,
            "error rates": self.error_rates,
            "resemblance": self.resemblance,
            "cosine of weights": self.cosine,
        }


class GroupTest(Schema):
    """Two groups compared on one measure, by Student's two-tailed t-test as in the paper."""

    measure: VarietyMeasure
    groups: tuple[str, str]
    sizes: tuple[int, int]
    """How many varieties of each have the measure."""
    means: tuple[float | None, float | None]
    t: float | None = None
    """Positive if the first group's mean is the higher."""
    degrees_of_freedom: int | None = None
    p_value: float | None = None
    effect_size: float | None = None
    """Hedges' g: the difference in pooled standard deviations, corrected for small groups."""
    reason: str | None = None
    """Why there is no test."""


class Similarity(Uniqueness):
    """A model's varieties compared. Read `meaningless` first."""

    main_table: ClassVar[str] = "resemblance"

    varieties: list[str]
    feature_set: FeatureSetName
    corpus_digest: str
    options: SimilarityOptions
    """With the groups and the measure to cluster by resolved."""
    resemblance: Square | None
    """From -1 to 1: whether two varieties overuse and underuse the same features. It is the best
    guide to which are related. Null if the model has no corpus."""
    cosine: Square
    """The paper's cosine between weights. It is negative by construction on average, and often
    lowest for the pairs that are hardest to tell apart."""
    spearman: Square
    """Rank correlations between weights, over the features that have any weight."""
    errors: list[list[int]] | None
    """Test samples of either variety that were taken for the other. Null if none was scored."""
    error_shares: Square | None
    """`errors` as a share of all errors."""
    error_rates: Square | None
    """`errors` as a share of the two varieties' test samples."""
    dendrogram: Dendrogram | None
    clusters: list[int] | None = None
    """Each variety's cluster, from 0, if a number of them was asked for."""
    layout: Layout | None
    group_tests: list[GroupTest] = []
    agreement: Agreement | None = None
    """How far the other model agrees with this one, if there is another."""
    resamples: int = 0
    """The refits behind the intervals."""
    resemblance_interval: SquareInterval | None = None
    cosine_interval: SquareInterval | None = None

    @property
    def guide(self) -> PairMeasure | None:
        """The best measure of which varieties are related that this model has."""
        if "resemblance" not in self.meaningless:
            return "resemblance"
        return None if "errors" in self.meaningless else "errors"

    def closest_pairs(self) -> list[tuple[int, int]]:
        """Every pair of evaluated varieties as positions in `varieties`, in order of `guide`."""
        places = [at for at, name in enumerate(self.varieties) if name not in self.unevaluated]
        pairs = list(combinations(places, 2))
        square = self.resemblance if self.guide == "resemblance" else self.error_rates
        return sorted(pairs, key=lambda pair: -square[pair[0]][pair[1]]) if square else pairs
