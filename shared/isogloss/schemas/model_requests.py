"""What the classifier's routes take and give."""

from pydantic import ConfigDict

from isogloss.schemas.base import Schema
from isogloss.schemas.corpora import CorpusSummary
from isogloss.schemas.corpus_input import CorpusInput, OptionalCorpusInput
from isogloss.schemas.feature_requests import Inputs
from isogloss.schemas.models import (
    EvaluateOptions,
    Evaluation,
    ModelCard,
    Prediction,
    PredictOptions,
    TrainOptions,
)
from isogloss.schemas.resources import Naming, Reference, Resource


class TrainedModel(ModelCard):
    """A model's card, with the text that it came from."""

    corpus: str | None = None
    """The id of the stored corpus that it was trained on. Starter models have none."""
    corpus_summary: CorpusSummary | None = None
    """What was kept and dropped of that corpus."""


class StoredModel(TrainedModel, Resource):
    """A model that tells varieties apart."""

    kind = "models"
    noun = "model"


class TrainRequest(TrainOptions, CorpusInput, Naming):
    """Train a model. Files are also stored as a corpus, under the model's name."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "news", "uploads": ["inbox/news.csv"]}]}
    )


class PredictRequest(PredictOptions, Inputs):
    """Texts to judge."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"inputs": ["Apanhei o autocarro para a praia."]}]}
    )


class Predictions(Schema):
    predictions: list[Prediction]
    """One for each text, in the order sent."""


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
