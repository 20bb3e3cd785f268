"""Asking for alignments."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from isogloss import limits
from isogloss.schemas.base import Schema
from isogloss.schemas.phonetics.alignments import Alignment, AlignOptions, Notation
from isogloss.schemas.phonetics.triples import TripleAlignment
from isogloss.schemas.resources import Reference


class FormOptions(AlignOptions):
    """How the forms are written, and what their segments cost."""

    costs: Reference = "unit"
    """`unit`, `phonetic`, or a stored cost table."""
    notation: Notation | None = None
    """By default IPA, or ASJP for forms that keep to its symbols and use its digits."""
    segmented: bool = False
    """Whether spaces divide the segments."""


class AlignRequest(FormOptions):
    """Align transcriptions, two or three at a time."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"inputs": [["strodə", "strɔɐt"], ["strodə", "strɔɐt", "strat"]]}]
        }
    )

    inputs: list[Annotated[list[str], Field(min_length=2, max_length=3)]] = Field(
        max_length=limits.BATCH_ITEMS
    )
    """Each is two forms, or an older, a newer and a standard one."""
    among: list[str] = Field(default=[], max_length=limits.BATCH_ITEMS)
    """Other forms of the one word that all the pairs are of. Their evidence guides the alignments,
    which are then more often right, but not always the cheapest."""

    @model_validator(mode="after")
    def _pairs_only(self) -> Self:
        if self.among and any(len(forms) > 2 for forms in self.inputs):
            raise ValueError("`among` guides pairs of forms, not triples")
        return self


class MultipleAlignRequest(FormOptions):
    """Align the forms of one word in one table."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"inputs": ["mɛlk", "mɛlək", "mɔlkə"]}]}
    )

    inputs: list[str] = Field(min_length=1, max_length=limits.SITES)
    """The forms."""
    costs: Reference = "phonetic"
    """`phonetic`, `unit`, or a stored cost table."""


class Alignments(Schema):
    """An alignment for each input, in order."""

    alignments: list[Alignment | TripleAlignment]
    notes: list[str]
    """Symbols that are unknown, left out or not in the cost table."""
