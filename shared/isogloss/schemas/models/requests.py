"""What the classifier's routes take and give."""

from pydantic import ConfigDict, Field

from isogloss.schemas.base import Schema
from isogloss.schemas.models.classification import (
    EvaluateOptions,
    Evaluation,
    ModelCard,
    Prediction,
    PredictOptions,
    Reason,
    TrainOptions,
)
from isogloss.schemas.resources import Naming, Reference, Resource, UploadId
from isogloss.schemas.tables import TableOptions
from isogloss.schemas.text.corpora import CorpusSummary
from isogloss.schemas.text.corpus_requests import CorpusInput, OptionalCorpusInput
from isogloss.schemas.text.feature_requests import Inputs
from isogloss.schemas.text.grammar_requests import GrammarChoice


class TrainedModel(ModelCard):
    """A model's card, with the text that it came from."""

    corpus: str | None = None
    """The id of the stored corpus that it was trained on. Starter models have none."""
    corpus_summary: CorpusSummary | None = None
    """What was kept and dropped of that corpus."""
    grammar: str | None = None
    """For `constructions`, the id of the stored grammar. The model has its own copy of it."""


class StoredModel(TrainedModel, Resource):
    """A model that tells varieties apart."""

    kind = "models"
    noun = "model"


class TrainRequest(GrammarChoice, TrainOptions, CorpusInput, Naming):
    """Train a model. Files are also stored as a corpus, under the model's name."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "news", "uploads": ["inbox/news.csv"]}]}
    )


class PredictRequest(PredictOptions, Inputs):
    """Texts to judge."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"inputs": ["A equipa está a preparar o projecto."]}]}
    )


class Predictions(Schema):
    predictions: list[Prediction]
    """One for each text, in the order sent."""


class CentreRequest(Inputs):
    """Unlabelled texts of one register, in which the varieties are about equally common."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"inputs": ["A equipa está a preparar o projecto."] * 20}]}
    )


class Centre(Schema):
    centre: dict[str, float]
    """How far the register leans towards each variety. Send it with requests to predict."""


class TextFileOptions(TableOptions):
    """How to read a file of texts."""

    text: str | None = None
    """The column of texts, if it is not `text`."""


class PredictFileRequest(PredictOptions, Naming):
    """Judge a table with a column of texts, or a `.txt` with a text a line."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"model": "pt", "upload": "inbox/posts.csv"}]}
    )

    model: Reference
    """The model to ask."""
    upload: UploadId
    """The id of the uploaded file."""
    reading: TextFileOptions = Field(default_factory=TextFileOptions)
    """How to read it."""
    keep: list[str] = []
    """Columns to copy to the result, such as an id."""


class FilePredictions(Schema):
    model: str
    """The id of the model that answered."""
    texts: int
    varieties: dict[str, int]
    """How many texts were given each variety."""
    declined: dict[Reason, int]
    """How many were declined for each reason."""
    regions: dict[str, int] = {}
    """How many of those that a starter model was not sure of were given each region."""
    unfamiliar: int
    """How many are unlike the training data."""
    kept: list[str]
    """The columns that were copied from the file."""


class StoredPredictions(FilePredictions, Resource):
    """The answers for the texts of a file."""

    kind = "predictions"
    noun = "set of predictions"


class EvaluateRequest(EvaluateOptions, OptionalCorpusInput, Naming):
    """Score a model on labelled text or, given none, on held-out text of its own corpus."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"model": "news", "folds": 5}]})

    model: Reference


class ModelEvaluation(Evaluation):
    model: str
    """The id of the model that was scored."""


class StoredEvaluation(ModelEvaluation, Resource):
    """A model's scores on labelled text."""

    kind = "evaluations"
    noun = "evaluation"
