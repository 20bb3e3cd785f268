"""Reports: a result in words, tables and figures, as one HTML file that opens offline.

Each kind of result has a module here that turns it into a `Report`. Nothing is drawn until the
report or one of its figures is saved.
"""

from isogloss.reports.content import Block, Figure, Mark, Note, Section, Table
from isogloss.reports.report import Report

__all__ = ["Block", "Figure", "Mark", "Note", "Report", "Section", "Table"]
