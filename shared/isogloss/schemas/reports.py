"""Asking for a report's figures."""

from typing import Literal

from isogloss.schemas.base import Options, Schema

FigureFormat = Literal["svg", "png", "pdf", "csv", "xlsx"]
"""`csv` and `xlsx` hold the figure's numbers."""


class ReportOptions(Options):
    """The choices that a kind of report leaves to its reader. Most kinds leave none."""


class FigureInfo(Schema):
    """A figure of a report."""

    name: str
    """Ask for it as `report/figures/NAME.svg`."""
    title: str
    caption: str
    """How to read it."""


class Figures(Schema):
    """A report's figures, in order."""

    figures: list[FigureInfo]
