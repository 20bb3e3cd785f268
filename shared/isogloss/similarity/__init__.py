"""How alike and how unique varieties are, and which way of grouping them fits their text."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.similarity.comparing import compare
    from isogloss.similarity.evidence import Evidence
    from isogloss.similarity.grouping_tables import read_groupings
    from isogloss.similarity.groupings import rank_groupings
    from isogloss.similarity.resampling import resample

__all__ = ["Evidence", "compare", "rank_groupings", "read_groupings", "resample"]
__getattr__ = exports(
    __name__,
    comparing=["compare"],
    evidence=["Evidence"],
    grouping_tables=["read_groupings"],
    groupings=["rank_groupings"],
    resampling=["resample"],
)
