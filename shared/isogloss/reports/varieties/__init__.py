"""The reports of a model, and of its evaluations, unmaskings, similarities and comparisons."""

from isogloss.reports.varieties.comparisons import comparison_report
from isogloss.reports.varieties.model import model_report
from isogloss.reports.varieties.scores import evaluation_report
from isogloss.reports.varieties.similarity import similarity_report
from isogloss.reports.varieties.unmasking import unmasking_report

__all__ = [
    "comparison_report",
    "evaluation_report",
    "model_report",
    "similarity_report",
    "unmasking_report",
]
