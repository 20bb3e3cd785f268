"""How a request names its text."""

from typing import Self

from pydantic import ConfigDict, Field, model_validator

from isogloss.schemas.base import Options
from isogloss.schemas.resources import Naming, Reference, UploadId
from isogloss.schemas.text.corpora import CorpusOptions


class CorpusFiles(Options):
    """Files that make one corpus."""

    uploads: list[UploadId] = []
    """The ids of the uploaded files."""
    reading: CorpusOptions = Field(default_factory=CorpusOptions)
    """How to read them."""


class CorpusRequest(CorpusFiles, Naming):
    """Read files and store them as a corpus."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "news", "uploads": ["inbox/news.csv"]}]}
    )

    uploads: list[UploadId] = Field(min_length=1)
    """The ids of the uploaded files."""
    labelled: bool = True
    """Whether texts need a variety. A corpus to learn a grammar from does not."""


class OptionalCorpusInput(CorpusFiles):
    """Text for a job: files, a stored corpus, or neither."""

    corpus: Reference | None = None
    """A stored corpus, in place of `uploads`."""

    @model_validator(mode="after")
    def _not_both(self) -> Self:
        if self.corpus is not None and (self.uploads or self.reading.model_fields_set):
            raise ValueError(
                "a stored `corpus` is read already, so takes no files or their options"
            )
        return self

    @property
    def has_text(self) -> bool:
        return self.corpus is not None or bool(self.uploads)


class CorpusInput(OptionalCorpusInput):
    """Text for a job: files or a stored corpus."""

    @model_validator(mode="after")
    def _one(self) -> Self:
        if not self.has_text:
            raise ValueError("there is no text, so give files (`uploads`) or a stored `corpus`")
        return self
