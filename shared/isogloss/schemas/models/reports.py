"""The choices that a model's report leaves to its reader."""

from isogloss.schemas.reports import ReportOptions
from isogloss.schemas.resources import Reference


class ModelReportOptions(ReportOptions):
    """What to include. By default, the newest of each that was made of this model or its corpus."""

    other: Reference | None = None
    """A second model, such as one of another register, to compare the errors with."""
    unmasking: Reference | None = None
    """A stored unmasking of the model."""
    comparison: Reference | None = None
    """A stored comparison of feature sets."""
