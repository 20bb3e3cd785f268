"""How requests name word lists and costs, and ask for distances."""

from typing import Self

from pydantic import ConfigDict, Field, JsonValue, model_validator

from isogloss.schemas.base import Options
from isogloss.schemas.phonetics.atlases import DistanceOptions
from isogloss.schemas.phonetics.costs import (
    NAMED_COSTS,
    CostFileOptions,
    PmiOptions,
    StoredCostTable,
)
from isogloss.schemas.phonetics.wordlists import CoordinateOptions, WordListOptions
from isogloss.schemas.resources import Naming, Reference, Resource, UploadId


class WordListFiles(Options):
    """Files that make one word list."""

    uploads: list[UploadId] = Field(default=[], max_length=20)
    """The id of an uploaded table, or those of a CLDF dataset's files, or of a zip of sound."""
    reading: WordListOptions = Field(default_factory=WordListOptions)
    """How to read them."""
    coordinates: UploadId | None = None
    """The id of an uploaded KML file, or of a table of sites with latitudes and longitudes."""
    coordinate_reading: CoordinateOptions = Field(default_factory=CoordinateOptions)
    """How to read that table."""
    outline: UploadId | None = None
    """The id of an uploaded KML or GeoJSON file, whose polygons replace the base map."""

    @property
    def files(self) -> list[str | None]:
        """Every upload that the request names."""
        return [*self.uploads, self.coordinates, self.outline]


class WordListInput(WordListFiles):
    """A word list for a job: files or a stored one."""

    wordlist: Reference | None = None
    """A stored word list, in place of `uploads`."""

    @model_validator(mode="after")
    def _one(self) -> Self:
        if self.wordlist is None and not self.uploads:
            raise ValueError("give a word list's files (`uploads`) or a stored `wordlist`")
        if self.wordlist is not None and (
            any(self.files) or self.reading.model_fields_set - {"kind"}
        ):
            raise ValueError(
                "a stored `wordlist` is read already, so takes no files, coordinates or options "
                "for reading"
            )
        return self


class CostInput(Options):
    """The costs for a job."""

    costs: Reference = "unit"
    """`unit`, the bundled `phonetic` costs, `pmi` to learn them from the word list, or a stored
    cost table."""
    cost_upload: UploadId | None = None
    """The id of an uploaded table of costs, in place of `costs`."""
    cost_reading: CostFileOptions = Field(default_factory=CostFileOptions)
    """How to read that table."""

    @model_validator(mode="after")
    def _not_both(self) -> Self:
        if self.cost_upload is not None and "costs" in self.model_fields_set:
            raise ValueError("give `costs` or `cost_upload`, not both")
        if self.cost_upload is None and self.cost_reading.model_fields_set:
            raise ValueError("options for reading costs need a file of costs")
        return self

    @property
    def stored_costs(self) -> dict[str, type[Resource]]:
        """The field that names a stored table, if one does."""
        named = self.cost_upload is None and self.costs not in NAMED_COSTS
        return {"costs": StoredCostTable} if named else {}


def _example(**fields: JsonValue) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


class WordListRequest(WordListFiles, Naming):
    """Read files and store them as a word list."""

    model_config = _example(name="valley", uploads=["inbox/valley.tsv"])

    uploads: list[UploadId] = Field(min_length=1, max_length=20)
    """The id of an uploaded table, or those of a CLDF dataset's files, or of a zip of sound."""


class LearnCostsRequest(PmiOptions, WordListInput, Naming):
    """Learn costs from a word list."""

    model_config = _example(name="valley", wordlist="valley")


class CostFileRequest(CostFileOptions, Naming):
    """Store a square table of costs."""

    model_config = _example(name="acoustic", upload="inbox/costs.tsv")

    upload: UploadId
    """The id of the uploaded table."""


class DistanceRequest(DistanceOptions, WordListInput, CostInput, Naming):
    """Measure the distance between every two sites."""

    model_config = _example(name="valley", wordlist="valley", costs="pmi")
