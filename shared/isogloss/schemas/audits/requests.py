"""What the auditor's routes take and give."""

from typing import Self

from pydantic import ConfigDict, Field, model_validator

from isogloss.schemas.audits.options import AuditOptions, CorrectionOptions
from isogloss.schemas.audits.results import AuditResult
from isogloss.schemas.audits.systems import Asking
from isogloss.schemas.resources import Naming, Reference, Resource, UploadId


class AuditSources(Asking):
    """Where outputs and varieties come from, if not from the table."""

    system: str | None = Field(None, min_length=1, max_length=100)
    """Get outputs from the system that the operator has configured under this name."""
    judge: str | None = Field(None, min_length=1, max_length=100)
    """Also have the system with this name judge each reply. People must then rate a sample."""
    resume: bool = False
    """Keep the answers that an interrupted audit of these texts got in the last day."""
    model: Reference | None = None
    """Infer each text's variety with this model."""


class AuditRequest(AuditSources, AuditOptions, Naming):
    """Audit a table of a system's outputs, or of texts to send to it."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "upload": "inbox/outputs.csv",
                    "label": "toxic",
                    "threshold": 0.5,
                    "reference": "Hill",
                }
            ]
        }
    )

    upload: UploadId
    """The id of the uploaded table."""

    @model_validator(mode="after")
    def _asks_a_system(self) -> Self:
        if self.system is None and (self.prompt or self.answer or (self.resume and not self.judge)):
            raise ValueError("`prompt`, `answer` and `resume` are for a `system`")
        return self


class CorrectionRequest(CorrectionOptions, Naming):
    """Correct an audit of inferred varieties with a labelled sample, as a new audit."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"audit": "filter", "upload": "inbox/labelled.csv"}]}
    )

    audit: Reference
    """The audit that drew the sample. Labels that it already has are kept."""
    upload: UploadId
    """The id of the uploaded sample."""


class SourcedAudit(AuditResult):
    model: str | None = None
    """The id of the model that inferred the varieties."""


class StoredAudit(SourcedAudit, Resource):
    """Whether a system treats varieties differently."""

    kind = "audits"
    noun = "audit"
