"""What a user should know about how their corpus was read."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from isogloss.schemas.text.corpora import CorpusSummary, VarietySize
from isogloss.tables import fold

_NOTABLE_LOSS = 0.05
_RARER = 20
"""A label is taken for a slip only if the one that it resembles is this many times as common."""
_ALIKE = 0.75


def remarks(summary: CorpusSummary) -> Iterator[str]:
    """Notes on rows that were left out, and on labels that look mistyped."""
    if (lost := summary.rows - summary.kept) > _NOTABLE_LOSS * summary.rows:
        yield f"{lost:,} of {summary.rows:,} rows were left out: {summary.losses}."
    for rare in summary.varieties:
        if meant := next((own for own in summary.varieties if _slip_for(rare, own)), None):
            rows = "1 row" if rare.documents == 1 else f"{rare.documents:,} rows"
            yield (
                f"The label {rare.variety!r} has only {rows}, and may be a slip for "
                f"{meant.variety!r}, which has {meant.documents:,}. It was read as a variety of "
                "its own."
            )


def _slip_for(rare: VarietySize, common: VarietySize) -> bool:
    if rare.documents * _RARER > common.documents or rare.words * _RARER > 2 * common.words:
        return False
    typed, meant = fold(rare.variety), fold(common.variety)
    return sorted(typed) == sorted(meant) or SequenceMatcher(None, typed, meant).ratio() >= _ALIKE
