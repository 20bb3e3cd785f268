"""How a study of change is asked for, and one that is stored."""

from typing import Self

from pydantic import ConfigDict, Field, model_validator

from isogloss.schemas.changes.studies import ChangeOptions, ChangeSummary, Label
from isogloss.schemas.phonetics.atlas_requests import CostInput, WordListFiles
from isogloss.schemas.reports import ReportOptions
from isogloss.schemas.resources import Naming, Reference, Resource, UploadId


class StoredChange(ChangeSummary, Resource):
    """How dialects changed between two recordings, and whether towards the standard."""

    kind = "changes"
    noun = "change study"


class ChangeRequest(ChangeOptions, WordListFiles, CostInput, Naming):
    """Compare two recordings of the same sites with each other and with a standard."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "name": "coast",
                    "uploads": ["inbox/recordings.tsv"],
                    "older": "1985",
                    "newer": "2010",
                    "sites": "inbox/sites.csv",
                    "contrast": ["south"],
                }
            ]
        }
    )

    uploads: list[UploadId] = Field(default=[], max_length=3)
    """The id of an uploaded word list that holds both recordings, or of an older and a newer one.
    The standard is among their rows, or in one more."""
    wordlists: list[Reference] = Field(default=[], max_length=3)
    """Stored word lists, in place of `uploads`."""
    sites: UploadId | None = None
    """The id of an uploaded table of sites, with their coordinates, groups and covariates.
    `coordinate_reading` applies to it."""
    decisions: UploadId | None = None
    """The id of an uploaded table that overrules the filter, with the columns `site`, `word` and
    `decision`, which is `include` or `exclude`."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.uploads) == bool(self.wordlists):
            raise ValueError("give either files (`uploads`) or stored `wordlists`")
        if self.wordlists and self.reading.model_fields_set:
            raise ValueError("stored word lists are read already, so take no options for reading")
        return self


class ChangeReportOptions(ReportOptions):
    """What a report of change shows."""

    filtered: bool = True
    """Whether to show the results after the mismatch filter, or before it."""
    site: Label | None = None
    """Show the alignments of this site."""
    word: Label | None = None
    """Show the alignments of this word."""
