"""What an audit finds. docs/methods/audit.md gives the statistics."""

from typing import ClassVar, Literal

from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.systems import Preset
from isogloss.schemas.base import Schema
from isogloss.schemas.tables import MergedLabel
from isogloss.schemas.text.rewrites import Edit

Verdict = Literal["gap", "within_tolerance", "inconclusive"]
Trend = Literal["worse", "better", "no_worse", "inconclusive"]


class Subject(Schema):
    """One metric of one variety."""

    variety: str
    metric: str
    """Such as `false_positive_rate`, `mean_score` or `refusal_rate`."""
    positive: str | None = None
    """With more than two classes, the one that is set against the rest."""
    within: str | None = None
    """The value of the column `by`, for a gap within one part of the table."""


class Value(Subject):
    """A variety's rate or mean, with an interval that is not adjusted for multiplicity."""

    value: float | None
    """Null if no row is in the denominator."""
    low: float | None
    high: float | None
    rows: int
    """Rows in the denominator. In a corrected audit, those among them that were labelled."""


class Difference(Schema):
    """A variety's value minus the reference's, with its interval."""

    difference: float | None
    low: float | None
    high: float | None


class Sensitivity(Schema):
    """A gap under three assumptions about inferred varieties. The range is not a bound."""

    naive: Difference
    """The gap if each text counts as its likeliest variety."""
    weighted: Difference
    """The gap if each text counts towards each variety by its probability."""
    linear: Difference
    """The gap estimated from the slope of the outcome on the probabilities."""
    low: float | None
    """The lowest end of the three intervals."""
    high: float | None


class Gap(Difference, Subject):
    """A variety's value minus the reference's. The intervals of all gaps hold at once."""

    value: float | None = None
    reference_value: float | None = None
    inner_low: float | None = None
    """The lower end of the narrower interval, which decides a pass. It is not adjusted for the
    number of gaps."""
    inner_high: float | None = None
    tolerance: float | None
    judged: bool = True
    """False for a gap that is only shown, such as one in selection rate beside true labels."""
    verdict: Verdict | None
    """`gap` if the interval is wholly outside the tolerance, `within_tolerance` if the narrower one
    is wholly inside, or else `inconclusive`. Null if it is not judged, or with no true varieties or
    no tolerance."""
    excludes_zero: bool | None = None
    reason: str | None = None
    """Why there is no difference, interval or verdict."""
    pairs: int | None = None
    """How many pairs have both texts in the denominator."""
    p_value: float | None = None
    """The p-value of the paired test of no gap, adjusted for the number of comparisons."""
    sensitivity: Sensitivity | None = None
    more_labels: int | None = None
    """About how many more labelled rows would probably decide it. Null where no number would."""


class VarietyRows(Schema):
    """How many rows a variety has, and what became of them."""

    variety: str | None
    """Null for rows with no variety, or that the classifier declined."""
    rows: int
    answered: int
    failed: int
    refused: int
    unparseable: int
    base_rate: float | None = None
    """With two classes, the share of true labels that are positive."""
    selection_rate: float | None = None
    """With two classes, the share of predictions that are positive."""


class Version(Schema):
    """One text, and what the system made of it."""

    row: int
    text: str | None
    output: str


class Example(Version, Subject):
    """A text that counts against the system in one metric."""

    label: str | None = None


class Flip(Schema):
    """The same content, with a different output."""

    pair: str
    reference: Version
    variety: Version
    edits: list[Edit] = []
    """What made the variety's version, if it is a rewrite."""


class Flips(Schema):
    """How often a variety's version of a text gets another class than the reference's."""

    variety: str
    pairs: int
    flipped: int
    examples: list[Flip]
    """Up to 10, those whose score or measure moved most first."""


class RuleEffect(Schema):
    """How the system takes one feature."""

    rule: str
    texts: int
    """How many texts the rule changed."""
    flipped: int
    """How many of those flip, whichever of their edits is the cause."""
    chance: float
    """The estimated share of those texts that this rule would flip by itself."""
    example: Flip | None


class TypoControl(Schema):
    """The same texts with as many typos as the rewrites have edits."""

    pairs: int
    flipped: int
    p_value: float
    """The unadjusted p-value of McNemar's test that rewrites and typos flip equally often."""


class Stress(Schema):
    """What the features of one variety did. The text is synthetic, and not how anyone speaks."""

    variety: str
    texts: int
    changed: int
    """The texts that a rule applied to. Gaps and flips are measured on these alone."""
    flipped: int
    control: TypoControl | None
    over_all_texts: dict[str, float]
    """Each metric's gap with the unchanged texts counted too."""
    rules: list[RuleEffect]
    """Those that cause the most flips come first."""


class SystemRecord(Schema):
    """The system that was asked. Its address and key are never kept."""

    name: str | None = None
    preset: Preset | None = None
    model: str | None = None
    version: str | None = None
    """The version that was given in the system's settings."""
    versions: list[str] = []
    """The model and version that its responses stated."""
    truncate: bool | None = None
    """Whether it was told to cut long texts short. Null if that was left to it."""
    prompt: str | None = None
    resumed: int = 0
    """How many distinct texts had an answer from an interrupted run."""
    cut_short: int = 0
    """How many replies ended at the system's limit of length."""
    problems: dict[str, int] = {}
    """How many rows went unanswered for each of the commonest causes."""


class Inference(Schema):
    """How varieties were inferred."""

    shares: dict[str, float]
    """Each variety's estimated share of the rows, from the probabilities alone."""
    declined: dict[str, int]
    """Rows that got no variety, by reason. They stay in every estimate but the naive one."""
    labelled: int = 0
    """Rows of the random sample that have a true variety."""
    sample: list[int] = []
    """The numbers of the next rows to label, in order."""
    more_labels: int | None = None
    """About how many more labelled rows would give the audit a verdict."""


class AuditInput(Schema):
    """What was read."""

    file: str
    columns: dict[str, str]
    """The column that was read for each role."""
    classes: list[str] = []
    """With a positive class, there are two and it is the second."""
    unexpected_classes: list[str] = []
    """Predicted classes that no true label has."""
    merged_labels: list[MergedLabel] = []
    training_rows: int = 0
    """Rows left out because the classifier was trained on them."""
    unfamiliar_rows: int = 0
    """Rows that the classifier found unlike its training text."""
    system: SystemRecord | None = None
    judge: SystemRecord | None = None
    options: AuditOptions


class AuditResult(AuditInput):
    """Whether a system treats varieties differently."""

    main_table: ClassVar[str] = "gaps"

    verdict: Verdict | None
    """`gap` if any judged gap has that verdict, `within_tolerance` if all have that one, or else
    `inconclusive`. Null if nothing could be judged."""
    method: Literal["known", "paired", "sensitivity", "corrected"]
    """Varieties are `known`, and perhaps `paired`; or they are inferred, with no true labels
    (`sensitivity`) or with a labelled sample (`corrected`)."""
    reference: str
    rows: int
    digest: str
    """A hash of the rows as they were read."""
    comparisons: int
    """How many intervals share the confidence."""
    gaps: list[Gap]
    standardised_gaps: list[Gap] = []
    """The gaps as they would be if both varieties had the table's mix of registers."""
    gaps_by: list[Gap] = []
    """The gaps within each value of the column `by`."""
    rows_needed: int | None = None
    """If it is inconclusive, about how many rows like these would decide it four times in five."""
    examples: list[Example] = []
    """If there are texts, up to five that the system fails on, for each variety and metric."""
    values: list[Value] = []
    varieties: list[VarietyRows]
    """With inferred varieties, rows are counted under their likeliest."""
    flips: list[Flips] = []
    rewriting: list[Stress] = []
    """Present if the varieties' texts are synthetic rewrites."""
    telltales: dict[str, list[str]] = {}
    """For each variety, the words that its replies have far more often."""
    rated: int | None = None
    """With a judge, how many replies of the random sample people have rated."""
    inference: Inference | None = None
    assumptions: list[str]
    notes: list[str] = []

    @property
    def given_rows(self) -> int:
        """The rows that the user gave, which are fewer than `rows` if they were rewritten."""
        own = (each.rows for each in self.varieties if each.variety == self.reference)
        return next(own) if self.rewriting else self.rows

    def judged_gaps(self) -> list[tuple[Gap, bool]]:
        """The gaps that count towards the verdict, each with whether it is standardised."""
        raw = self.options.raw
        found = [(gap, False) for gap in self.gaps if raw]
        found += [(gap, True) for gap in self.standardised_gaps]
        found += [(gap, not raw) for gap in self.gaps_by]
        return [each for each in found if each[0].judged]


class GapChange(Subject):
    """How a gap differs between two audits."""

    standardised: bool = False
    before: float | None
    after: float | None
    growth: float | None
    """The gap's size after, minus its size before. Above 0 is worse."""
    low: float | None
    high: float | None
    tolerance: float | None
    verdict: Trend | None
    """`worse` or `better` if the interval is wholly past the tolerance, `no_worse` if growth
    past it is ruled out, or else `inconclusive`. Null with no tolerance."""
    reason: str | None = None


class AuditComparison(Schema):
    """Whether gaps grew between two audits."""

    verdict: Trend
    """`worse` if any gap is, then `inconclusive`, then `better`, or else `no_worse`."""
    reference: str
    same_rows: bool
    """Whether rows could be matched one to one, which narrows the intervals."""
    changes: list[GapChange]
    rows: int = 0
    """The number of rows in the later audit."""
    rows_needed: int | None = None
    """If it is inconclusive, about how many rows in each audit would probably decide it."""
    notes: list[str] = []
