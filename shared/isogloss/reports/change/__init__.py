"""The report of a study of phonetic change."""

from isogloss.reports.change.report import change_report

__all__ = ["change_report"]
