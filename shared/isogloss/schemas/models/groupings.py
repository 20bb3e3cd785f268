"""Ways to group places into varieties, to be ranked (Dunn 2019, 4.1)."""

from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from isogloss.schemas.models.classification import Groups, TrainOptions
from isogloss.schemas.resources import Naming, UploadId
from isogloss.schemas.text.corpus_requests import CorpusInput
from isogloss.schemas.text.features import FeatureSetName

MOST_GROUPINGS = 100


class GroupingOptions(TrainOptions):
    """How to rank groupings. The corpus's varieties are the places."""

    features: FeatureSetName = "unigrams"
    """The feature set. Words carry over to an unseen place better than ngrams do."""
    folds: int | None = Field(5, ge=2, le=100)
    """Folds of the cross-validation."""
    hold_out: Literal["places", "documents"] | None = None
    """Whether a fold holds out whole places or documents. By default places, if every group has
    two, since a classifier that has seen a place can learn any grouping of it."""


class GroupingRequest(GroupingOptions, CorpusInput, Naming):
    """Rank ways to group a corpus's varieties, given in the request or as a table."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "corpus": "posts",
                    "groupings": {
                        "by coast": {"west": ["Perth", "Broome"], "east": ["Cairns", "Sydney"]},
                        "by climate": {"hot": ["Broome", "Cairns"], "mild": ["Perth", "Sydney"]},
                    },
                }
            ]
        }
    )

    groupings: dict[str, Groups] | None = Field(None, min_length=1, max_length=MOST_GROUPINGS)
    """Each grouping by its name, with the places in each of its groups."""
    table: UploadId | None = None
    """In place of `groupings`: a table with places in its first column, and a column of groups
    for each grouping."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.groupings is None) == (self.table is None):
            raise ValueError("give either `groupings` or a `table` of them")
        return self
