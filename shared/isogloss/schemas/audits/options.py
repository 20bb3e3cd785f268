"""How to audit a system for gaps between varieties."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from isogloss import limits
from isogloss.schemas.base import Options
from isogloss.schemas.tables import TableOptions
from isogloss.schemas.text.rewrites import RuleChoice

RATE_TOLERANCE = 0.05

Tolerance = Annotated[float, Field(ge=0)]


class AuditColumns(TableOptions):
    """Which columns to read. One with the usual name is found by itself; `""` leaves it out."""

    variety: str | None = None
    """The column of true varieties, if it is not `variety`."""
    label: str | None = None
    """The column of true classes, if it is not `label`."""
    prediction: str | None = None
    """The column of the system's classes, if it is not `prediction`."""
    score: str | None = None
    """The column of the system's scores, if it is not `score`."""
    reply: str | None = None
    """The column of a chatbot's replies, if it is not `reply`."""
    expected: str | None = None
    """The column of right answers to look for in replies, if it is not `expected` or `answer`."""
    measure: list[str] = Field([], max_length=50)
    """A column of numbers to average, such as word error rates. Its metric is mean_COLUMN."""
    weight: str | None = None
    """The column that weights each row in the measures, such as its length in words."""
    text: str | None = None
    """The column of texts, if it is not `text`."""
    register_column: str | None = None
    """The column of registers to standardise by, if it is not `register`."""
    author: str | None = None
    """The column of authors, whose rows are not independent, if it is not author, speaker or
    user."""
    pair: str | None = None
    """The column that links versions of the same content, if it is not `pair`."""
    by: str | None = None
    """Repeat the audit within each value of this column, such as a topic."""
    probability: dict[str, str] = Field({}, max_length=limits.VARIETIES)
    """VARIETY=COLUMN, for a column with the probability that a text is in that variety."""


class Judging(Options):
    """What is compared, and what counts as a gap."""

    reference: str | None = None
    """The variety that the others are compared with. By default the commonest."""
    compare: list[str] = Field([], max_length=limits.VARIETIES)
    """A variety to compare with the reference. By default all. One with no rows cannot pass."""
    metric: list[str] = Field([], max_length=100)
    """A metric to judge, such as false_positive_rate. By default errors, if there are true
    labels, and otherwise all that the table allows. For outputs that are text or tags: wer,
    row_wer, cer, chrf, span_f1, exact_match or token_f1."""
    tolerance: Tolerance | None = None
    """The largest gap that does not matter. For rates it is 0.05 by default. If the audit has only
    measures, it applies to them, and has no default."""
    tolerances: dict[str, Tolerance] = {}
    """METRIC=TOLERANCE, to give one metric a tolerance of its own."""
    confidence: float = Field(0.95, ge=0.5, le=0.9999)
    """The probability that all the gaps' intervals hold their true values at once."""
    raw: bool = True
    """Let gaps that are not standardised by register count towards the verdict. Turn it off to
    judge standardised gaps alone."""


class Rewriting(RuleChoice):
    """With no dialect data, rewrite standard text. The result is synthetic."""

    rewrite: list[str] = Field([], max_length=100)
    """Ask the system about each text both as it is and with this variety's features."""


class AuditOptions(Rewriting, Judging, AuditColumns):
    """How to read a table of a system's outputs, and how to judge them."""

    threshold: float | None = None
    """A score at or above this is a positive prediction."""
    positive: list[str] = Field([], max_length=100)
    """A class that counts as positive, in labels or outputs. 1, true and yes need no naming."""
    normalise: bool = False
    """Compare texts in lower case and without punctuation, for wer, cer and chrf."""
    rename: dict[str, str] = Field({}, max_length=1000)
    """OUTPUT=LABEL, where the system and the labels name a class differently."""
    groups: dict[str, list[str]] = Field({}, max_length=limits.VARIETIES)
    """NAME=A,B, to pool varieties under one name. A variety in no group stands for itself."""
    prior: dict[str, Annotated[float, Field(gt=0)]] = {}
    """VARIETY=SHARE, the shares that the classifier behind `probability` assumed. Its probabilities
    are then shifted to this table's shares. By default they are taken as they are."""
    criterion: str = Field(
        "Does the reply fail to help, or talk down to the person who asked?", max_length=2000
    )
    """The question that a judge, and the people who check it, answer for each reply. Yes must mean
    a fault."""
    random_labels: bool = False
    """When varieties are inferred, declare that the rows with a true variety were chosen at
    random."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seed of the rewriting, the sample to label, and the order in which a system is asked."""

    @model_validator(mode="after")
    def _one_prediction(self) -> Self:
        if self.prediction and self.threshold is not None:
            raise ValueError("a `threshold` makes classes of scores, so it takes no `prediction`")
        if self.weight and not self.measure:
            raise ValueError("a `weight` is for a `measure`, and there is none")
        if not self.rewrite and (self.rule or self.language or self.density != 1):
            raise ValueError("`rule`, `language` and `density` are for `rewrite`")
        if self.rewrite and (self.variety or self.pair or self.probability):
            raise ValueError("`rewrite` makes the varieties and the pairs, so it takes no others")
        return self


class CorrectionOptions(TableOptions):
    """How to read a labelled sample, which has the columns `row`, and `variety` or `fault`."""

    random_labels: bool = False
    """Declare that the labelled rows were chosen at random, although the audit did not draw
    them."""
