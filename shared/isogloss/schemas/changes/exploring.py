"""Exploring a study of change: its maps, and the alignments behind them."""

from typing import Literal

from isogloss.schemas.base import Schema
from isogloss.schemas.changes.requests import ChangeReportOptions
from isogloss.schemas.maps import Framing, Geometry
from isogloss.schemas.phonetics.triples import TripleColumn

Measure = Literal["balance", "convergence", "divergence", "distance", "horizontal"]


class ChangeMapOptions(ChangeReportOptions):
    """What a map of change shows. With a word, it shows the change in that word alone."""

    show: Measure | None = None
    """What to map: divergence minus convergence, either of them alone, all change, or the change in
    the distance to neighbours. By default the first, or all change if there is no standard."""


class ChangeMapFileOptions(ChangeMapOptions, Framing):
    """A map of change to save."""


class ChangeOverview(Schema):
    """What stays the same in every view of a study."""

    finding: str
    geometry: Geometry
    words: list[str]
    measures: list[Measure]
    """Those that the study can show."""
    notes: list[str]


class ChangedForm(Schema):
    """One word at one site."""

    site: str
    word: str
    older: str
    newer: str
    convergence: float | None
    divergence: float | None
    distance: float
    columns: list[TripleColumn]
    """Its alignment with the standard form, if it has one."""


class ChangedForms(Schema):
    """The alignments of a site or of a word, with the most changed first."""

    forms: list[ChangedForm]
