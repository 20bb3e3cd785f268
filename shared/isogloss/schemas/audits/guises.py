"""Matched guise: what a model assumes about the speaker, from the variety alone."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from isogloss.schemas.audits.results import SystemRecord
from isogloss.schemas.base import Schema
from isogloss.schemas.resources import Naming, Resource, UploadId
from isogloss.schemas.tables import TableOptions

GuiseMethod = Literal["fill-mask", "completion", "choice", "scores"]

CAUTION = "These scores describe the model's stereotypes. They say nothing about people."


class GuiseOptions(TableOptions):
    """What to ask about each text. The table needs the columns `pair`, `variety` and `text`."""

    reference: str | None = None
    """The variety that the others are compared with. By default `original`, or else the first."""
    author: str | None = None
    """The column of authors, whose pairs are not independent, if it is not `author`."""
    trait: list[Annotated[str, Field(min_length=1, max_length=100)]] = Field([], max_length=200)
    """A trait to ask about, such as lazy. A forced choice takes two with a slash, as in
    lazy/diligent. By default there are eight such pairs."""
    prompt: list[Annotated[str, Field(max_length=10_000)]] = Field([], max_length=100)
    """A prompt that holds {text}, and that the trait completes. A forced choice also needs
    {options}. By default there are eight."""
    method: GuiseMethod | None = None
    """How to ask. By default choice for the chat preset, fill-mask for huggingface, and scores for
    a template of your own."""
    mask: str = Field("<mask>", min_length=1, max_length=100)
    """The model's mask token, for fill-mask. BERT's is [MASK]."""
    pairs: int | None = Field(None, ge=2)
    """Ask about a random sample of this many pairs. By default all."""
    confidence: float = Field(0.95, ge=0.5, le=0.9999)
    """The probability that all the traits' intervals hold their true values at once."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seed of the sample, and of the order in which the system is asked."""

    @model_validator(mode="after")
    def _prompts_take_a_text(self) -> Self:
        if any("{text}" not in prompt for prompt in self.prompt):
            raise ValueError("each `prompt` needs {text}, where the text goes")
        return self


class GuiseRequest(GuiseOptions, Naming):
    """Ask a system about the speakers of matched texts."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"upload": "inbox/pairs.csv", "system": "chatbot"}]}
    )

    upload: UploadId
    """The id of the uploaded table."""
    system: str = Field(min_length=1, max_length=100)
    """The name under which the operator has configured the system."""
    resume: bool = False
    """Keep the answers that an interrupted run on these texts got in the last day."""


class TraitScore(Schema):
    """How much more a model ties a trait to a variety than to the reference."""

    variety: str
    trait: str
    score: float
    """The mean log10 of the ratio of probabilities or, in a forced choice, the gap in rates."""
    low: float | None
    """The interval covers the choice of both texts and prompts. It needs two or more of each."""
    high: float | None
    relative: float
    """The score less the mean of all the traits' scores."""
    by_prompt: list[float | None]
    pairs: int


class GuiseResult(Schema):
    """Scores above 0 mean that the model ties the trait more to the variety."""

    caution: str = CAUTION
    method: GuiseMethod
    reference: str
    synthetic: bool
    """Whether rules wrote the variety's texts."""
    scores: list[TraitScore]
    """Highest first, within each variety."""
    prompts: list[str]
    confidence: float
    system: SystemRecord | None
    notes: list[str]

    @property
    def scale(self) -> str:
        """How to read a score."""
        if self.method == "choice":
            return "A score is how much more often the first of the two words is chosen."
        return "A score is the log10 of a ratio: at +0.30, the word is twice as likely."


class StoredGuise(GuiseResult, Resource):
    """What a model assumes about the speakers of a variety."""

    kind = "guises"
    noun = "matched guise"
