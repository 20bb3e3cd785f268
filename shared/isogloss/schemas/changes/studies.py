"""A study of phonetic change: its options, and what it finds."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from isogloss.schemas.base import Schema
from isogloss.schemas.changes.mixed_models import Estimate, ModelTables
from isogloss.schemas.phonetics.alignments import AlignOptions

Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Reason = Literal["different_word", "reduced_form", "affix"]
Decision = Literal["include", "exclude"]
ChangeTable = Literal["observations", "by-site", "by-word", "by-group", "mismatches"]


class ChangeOptions(AlignOptions):
    """Which forms are compared, and which models are fitted."""

    normalise: Literal["alignment"] = "alignment"
    """Change is always divided by the length of the alignment."""
    older: Label | None = None
    """The text that starts or ends the names of the older recordings, such as `1987` for the row
    `1987_Sneek` or the column `house_1987`. It is needed if one table holds both recordings, unless
    that text is `older`."""
    newer: Label | None = None
    """The text that starts or ends the names of the newer recordings, if it is not `newer`."""
    standard: list[Label] = Field(default=[], max_length=50)
    """The name of each standard speaker, or what their names start or end with, unless it is
    `standard` or `std`. Results are the mean over the speakers."""
    pair: dict[Label, Label] = Field(default={}, max_length=10_000)
    """WRONG=RIGHT, to join two spellings of a site or a word, as in `Grijpsker=Grijpskerk`."""
    leave_out: list[Label] = Field(default=[], max_length=10_000)
    """Sites or words to leave out of the whole study."""
    filter: bool = True
    """Leave pairs that seem to be different words, or to differ by an affix, out of the main
    results."""
    include: list[Label] = Field(default=[], max_length=10_000)
    """What the filter must keep: `SITE:WORD`, a word or a site."""
    exclude: list[Label] = Field(default=[], max_length=10_000)
    """What the filter must drop: `SITE:WORD`, a word or a site."""
    group: Label | None = None
    """The column of dialect groups in the table of sites, unless it is `group`."""
    contrast: list[Label] = Field(default=[], max_length=10)
    """A group to set against all the others, or several with commas between them."""
    covariate: list[Label] = Field(default=[], max_length=10)
    """A column of the table of sites, such as the speaker's age, to try in each model."""
    paper: bool = False
    """Fit and test as Buurke et al. do, with no random effect for site. Differences between sites
    can then pass for differences between groups."""
    basis: int | None = Field(default=None, ge=4, le=200)
    """The number of basis functions in the smooth of geography. By default 30, or five sixths of
    the places if that is fewer."""
    neighbours: int = Field(default=4, ge=1, le=20)
    """How many of its nearest sites each site is compared with, for horizontal change."""
    models: bool = True
    """Whether to fit the mixed models."""


class Means(Schema):
    """Means over pairs of an older and a newer form. With unit costs each is from 0 to 1."""

    pairs: int
    triples: int
    """The pairs with a standard form, which alone have a direction."""
    convergence: float | None
    divergence: float | None
    neutral: float | None
    distance: float | None
    """The distance between the older and the newer form, whatever the standard."""
    two_way: float | None
    """The newer form's distance to the standard less the older one's."""


class SiteMeans(Means):
    site: str
    group: str | None
    longitude: float | None
    latitude: float | None
    horizontal: float | None
    """The change in its distance to its neighbours. Below 0 they grew more alike."""


class WordMeans(Means):
    word: str


class GroupMeans(Means):
    group: str
    sites: int


class SpeakerMeans(Means):
    speaker: str


class Drift(Schema):
    """The mean distance within some pairs of sites, in each recording."""

    pairs: int
    older: float
    newer: float
    change: Estimate | None
    """The newer distance minus the older. Null if there are too few sites or words for a test."""


class Horizontal(Schema):
    """Whether sites grew more alike."""

    neighbours: Drift
    others: Drift | None
    """The same test on as many pairs of sites that are not neighbours."""


class Surface(Schema):
    """Fitted change on a grid, with no random effects, as `[latitude][longitude]`."""

    direction: Literal["convergence", "divergence"]
    longitudes: list[float]
    latitudes: list[float]
    fit: list[list[float]]
    se: list[list[float]]


class ChangeModel(ModelTables):
    """A model of both directions of change."""

    name: str
    """`overall`, `geography`, `groups`, or a contrast such as `isLS`."""
    kind: Literal["overall", "geography", "groups", "contrast"]
    formula: str
    """In mgcv's notation."""
    sites: int
    groups: list[str]
    """For a contrast, the groups that are set against the others."""
    means: list[Estimate]
    """Each direction's mean in each group, at the mean or first level of any covariate."""
    contrasts: list[Estimate]
    surfaces: list[Surface]


class Step(Schema):
    """A likelihood-ratio test of one more term. Both fits are by ML, on the same sites."""

    model: str
    term: str
    """A covariate, or the model's own name where it is tested against `overall`."""
    sites: int
    chi_squared: float
    df: int
    p: float
    aic: float
    """Of the richer model, counting each variance as a parameter. Lower is better."""
    improves: bool
    """Whether p is under 0.05. A covariate stays in the model only if so."""


class ChangeAnalysis(Means):
    """What one selection of the pairs shows."""

    correlation: float | None
    """Pearson's r between `two_way` and divergence less convergence, over the triples."""
    sites: list[SiteMeans]
    words: list[WordMeans]
    groups: list[GroupMeans]
    speakers: list[SpeakerMeans]
    """The results against each standard speaker alone."""
    horizontal: Horizontal | None
    models: list[ChangeModel]


class Leftover(Schema):
    """A site or a word that only one of the recordings has."""

    kind: Literal["site", "word"]
    name: str
    recording: Literal["older", "newer"]
    likely: list[str]
    """Unpaired names in the other recording that resemble this one."""


class Mismatch(Schema):
    """A pair that the filter flagged, or that the user decided on."""

    site: str
    word: str
    older: str
    newer: str
    reason: Reason | None
    decision: Decision | None
    """The user's own decision, which overrules the filter."""
    kept: bool


class OneSided(Schema):
    """A symbol that one recording has, and the other hardly ever."""

    symbol: str
    recording: Literal["older", "newer"]
    group: str | None
    """The group of sites in which this holds, or null for all sites."""
    older: int
    newer: int
    """How often each recording has it there."""
    counterpart: str
    """What the other recording most often has in its place. It is empty for nothing."""


class NotationCheck(Schema):
    """The study again, with each one-sided symbol read as its counterpart.

    Such a symbol may be a habit of one transcriber, or a change that swept through every word. The
    forms alone cannot tell which.
    """

    symbols: list[OneSided]
    merged: ChangeAnalysis
    steps: list[Step]


class ChangeSummary(ChangeAnalysis):
    """The results after the mismatch filter, with those before it in `unfiltered`."""

    unfiltered: ChangeAnalysis | None
    """The results with every pair, and the same covariates. Null if no pair was dropped."""
    notation: NotationCheck | None = None
    """The symbols that belong to one recording, and the results with them merged. Null if both
    recordings use the same symbols."""
    steps: list[Step]
    flagged: dict[Reason, int]
    dropped: int
    mismatches: list[Mismatch]
    """The first 1,000. The table `mismatches` has them all."""
    leftovers: list[Leftover]
    options: ChangeOptions
    costs: Literal["unit", "phonetic", "pmi", "file"]
    files: list[str]
    digest: str
    """SHA-256 of the word lists, the sites' facts, the user's decisions and the costs."""
    notes: list[str]
    """What was left out or could not be done, and why."""
