"""Variety models: how to train, evaluate and ask them, and what they answer."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.text.features import FeatureSetName, FeatureSpec
from isogloss.schemas.text.grammars import Family

NAMED_FEATURES = 100
"""How many features of each variety a model can name."""
SURE = 0.8
"""The probability at which a starter model names a variety or a region."""

Groups = dict[str, list[str]]
"""The varieties in each group, such as `{"Iberia": ["ES", "PT"]}`."""
Prior = dict[str, Annotated[float, Field(ge=0)]]


class SampleOptions(Options):
    """How documents become the samples that a model is trained and scored on."""

    sample_words: int | None = Field(None, ge=0, le=100_000)
    """Words in a sample; 0 takes each document as it is. By default 100, or whole documents if
    the corpus is very small or has label lists. The paper uses 1000."""
    sampling: Literal["consecutive", "random"] | None = None
    """Build samples from consecutive text (the default), or from sentences drawn at random as
    the paper does, which scores much higher."""
    max_test_samples: int | None = Field(None, ge=1)
    """The most test samples for each variety. The paper uses 5000."""
    folds: int | None = Field(None, ge=2, le=100)
    """Also cross-validate with this many folds."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seed of every random choice."""


class TrainOptions(SampleOptions):
    """How to train a model."""

    features: FeatureSetName = "ngrams"
    """The feature set."""
    max_train_samples: int | None = Field(None, ge=1)
    """The most training samples for each variety. The paper uses 25000."""
    cost: float | None = Field(None, ge=1e-6, le=1e6)
    """The SVM's C. By default it is fixed for ngrams, and tuned for the other feature sets."""
    max_features: int | None = Field(None, ge=1)
    """Make a smaller model, by keeping this many of the strongest features with coarser weights."""
    within_registers: bool = True
    """Compare varieties only within each register, so that register cannot give the label away.
    It applies to ngrams, on a corpus with a `register` column."""


class EvaluateOptions(SampleOptions):
    """How to score a model. Samples are built as in its training unless stated."""

    prior: Prior | None = None
    """How common each variety is, on any scale. A variety left out is ruled out."""
    groups: Groups | None = None
    """Score groups of varieties, by summing their probabilities. The text may be labelled with
    varieties or with groups."""
    centre: bool = False
    """Correct the model's leaning on this register, as measured on the scored text without its
    labels."""


class PredictOptions(Options):
    """How to answer for each text."""

    level: float = Field(0.9, gt=0, lt=1)
    """How often `candidates` should hold the true variety."""
    prior: Prior | None = None
    """How common each variety is among your texts, on any scale. By default all are equally
    common. A variety left out is ruled out."""
    groups: Groups | None = None
    """Answer with groups of varieties, their probabilities summed. A variety in no group stands
    for itself."""
    centre: dict[str, Annotated[float, Field(ge=-100, le=100)]] | None = None
    """A correction for the model's leaning on your register, as measured on unlabelled text."""
    explain: bool = False
    """Add the spans of each text that pushed the decision."""
    decline: bool = True
    """Give no variety for text in another language or with too little evidence, or where a
    starter model is not sure."""


class Marker(Schema):
    """An entry of a starter model's lexicon, which is model-labelled."""

    entry: str
    varieties: list[str]
    """Where it is used."""
    places: str
    """The same in words, such as `Australia, New Zealand`."""
    strength: int
    """3 if it places a text by itself, 2 for a good sign, and 1 for a hint."""
    kind: str
    """`word`, `phrase`, `spelling` or `grammar`."""
    meaning: str


class Span(Schema):
    """A stretch of a text that pushed the decision."""

    start: int
    """Offset in Unicode code points into the text as sent."""
    end: int
    text: str
    weight: float
    """Log-odds added for the likeliest variety against the next. Negative counts against it."""
    construction: str | None = None
    """In a model of constructions, the one over this span that pushed hardest the same way."""
    marker: Marker | None = None
    """In a starter model, the entry of the lexicon that this span matches."""


class Region(Schema):
    """A group of varieties that a text can be placed in."""

    name: str
    varieties: list[str]
    probability: float
    """The sum of its varieties' probabilities."""


Reason = Literal["no_words", "other_language", "too_little_evidence", "not_sure"]


class Prediction(Schema):
    """The answer for one text."""

    variety: str | None
    """The likeliest variety, or null if the model declines. A starter model declines unless its
    probability is 0.8 or more."""
    probability: float | None
    """How often an answer like this is right, on text like the training data."""
    probabilities: dict[str, float]
    """The probability of each variety. They sum to 1; empty if the text cannot be judged."""
    candidates: list[str]
    """The varieties that cannot be ruled out at the chosen level, likeliest first."""
    words: int
    """Length of the text in words."""
    reason: Reason | None = None
    """Why the model declined."""
    region: Region | None = None
    """From a starter model, the narrowest group of varieties with a probability of 0.8 or more."""
    language: str | None = None
    """The language of the model that answered or, for `other_language`, of the text."""
    unfamiliar: bool = False
    """The text is unlike the training data, so its probabilities may be overconfident."""
    varieties: list[str] | None = None
    """Every variety that the text fits, from a model trained on label lists."""
    spans: list[Span] | None = None
    """The spans that pushed the decision most, strongest first, if asked for."""


class VarietyScore(Schema):
    """How well one variety is recognised. Scores run from 0 to 1, and higher is better."""

    variety: str
    samples: int
    evaluated: bool = True
    """False if it had too little text to test. It is then left out of the averages."""
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    declined: float | None = None
    """Share of its sentences that the model declines to answer."""
    declined_as_other_language: float | None = None
    """Share of its sentences that are declined as being in another language."""


class Score(Schema):
    """F1 over all evaluated varieties, from 0 to 1."""

    weighted_f1: float
    """Mean F1, with each variety weighted by its number of samples."""
    macro_f1: float
    """Mean F1, with every variety counting the same."""


class ReliabilityBin(Schema):
    """Samples whose top probability fell in one tenth of the range."""

    samples: int
    probability: float
    """Their mean top probability."""
    accuracy: float
    """The share of them that were right."""


class LengthScore(Score):
    """Scores on samples of one length."""

    length: str
    """`sentence`, `document`, or a number of words."""
    samples: int
    calibration_error: float
    """Mean gap between stated probability and accuracy, over ten bins. Lower is better."""
    coverage: float
    """Share of samples whose `candidates` at level 0.9 hold the true variety."""
    mean_candidates: float
    reliability: list[ReliabilityBin] = []


class RowScore(LengthScore):
    """Scores on the held-out rows or files as they are, with none joined or cut."""

    accuracy: float
    median_words: int
    """The length of a typical row."""
    constant: Score
    """The score of always giving the best single answer."""
    f1: dict[str, float]
    """The F1 of each variety that has held-out rows."""


class Spread(Schema):
    """A score over the folds of a cross-validation."""

    minimum: float
    mean: float
    maximum: float


class CrossValidation(Schema):
    """Scores of models refitted on all folds but one, with groups kept whole."""

    folds: int
    weighted_f1: Spread
    macro_f1: Spread
    rows_macro_f1: Spread | None = None
    """The same on rows as they are, where the other two are on samples."""

    @property
    def spreads(self) -> dict[str, Spread]:
        """Each spread under its name, for people."""
        rows = {"macro F1 on rows": self.rows_macro_f1} if self.rows_macro_f1 else {}
        return rows | {"weighted F1": self.weighted_f1, "macro F1": self.macro_f1}


class Evaluation(Score):
    """Scores on text that the model was not trained on. Every sample gets its likeliest variety."""

    rows: RowScore | None = None
    """The scores to expect on texts like your own. The other fields are for samples of
    `sample_words`, which score higher than shorter rows. Null in results of release 0.1.0."""
    split: str
    """The text scored: `test`, `dev`, or `all` of a corpus."""
    sample_words: int
    """Words in a sample; 0 for whole documents."""
    sampling: Literal["consecutive", "random"]
    samples: int
    accuracy: float
    varieties: list[VarietyScore]
    confusion: list[list[int]]
    """Samples of each variety (rows) given each answer (columns), in the order of `varieties`."""
    constant: Score
    """The score of always giving the best single answer."""
    masked: Score | None = None
    """The score with names and numbers taken out. A large drop means that topic is at work."""
    by_length: list[LengthScore] = []
    cross_validation: CrossValidation | None = None
    notes: list[str] = []

    @property
    def unevaluated(self) -> list[str]:
        """The varieties that had too little text to test."""
        return [own.variety for own in self.varieties if not own.evaluated]


class Credit(Schema):
    """A source of training text."""

    name: str
    credit: str
    licence: str
    varieties: list[str]
    text_register: str


class Transfer(Score):
    """The score on a source that was left out of training."""

    source: str
    varieties: list[str]
    sample_words: int
    samples: int


class UnseenScore(Schema):
    """Scores at one length on sources that were each left out of training and calibration.

    Varieties weigh the same, and so do the sources of a variety. All but two are shares of texts.
    """

    length: str
    """`short`, `document` for rows as they are, or a number of words."""
    samples: int
    accuracy: float
    """The share of texts whose likeliest variety is right."""
    masked_accuracy: float
    """The same with names and numbers taken out."""
    coverage: float
    """The share of texts whose `candidates` at level 0.9 hold the true variety."""
    mean_candidates: float
    named: float
    """The share of texts in which some variety reaches a probability of 0.8."""
    wrongly_named: float
    """The share of texts in which a wrong variety reaches a probability of 0.8."""


class ModelCard(Schema):
    """What a model is, what it was trained on and how well it does."""

    main_table: ClassVar[str] = "evaluation.varieties"

    varieties: list[str]
    language: str | None
    unseen: list[UnseenScore] = []
    """Scores on sources that the model had not seen. They are the nearest to what you will get."""
    regions: Groups = {}
    """The groups of varieties that a starter model answers with where it cannot name one."""
    features: FeatureSpec
    options: TrainOptions
    """The options of training, with every default resolved."""
    seed: int
    corpus_digest: str
    training_words: dict[str, int]
    """Words of each variety in the final fit."""
    label_lists: bool = False
    """Whether it was trained on texts that fit several varieties."""
    evaluation: Evaluation | None
    """Scores on held-out text, before the final refit. Null if no text could be held out."""
    sources: list[Credit] = []
    transfer: list[Transfer] = []
    notes: list[str] = []

    @property
    def compared(self) -> list[bool]:
        """Which varieties count in findings: those that were evaluated, if two or more were."""
        left_out = self.evaluation.unevaluated if self.evaluation else []
        few = len(self.varieties) - len(left_out) < 2
        return [few or variety not in left_out for variety in self.varieties]


class Feature(Schema):
    """One column of a model."""

    name: str
    """A readable form. In a hashed set, the commonest training string in that column."""
    column: int
    weight: float


class StrongestFeatures(Schema):
    """The features that speak most for each variety, strongest first."""

    families: list[Family] | None = None
    """For a model of constructions whose corpus is stored: the families that mark each variety."""
    varieties: dict[str, list[Feature]]
