"""Phonetic distance, from two transcriptions to a dialect atlas (Buurke et al. 2021, 3.1)."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.phonetics.alignment import align, align_all
    from isogloss.phonetics.alphabet import Segment
    from isogloss.phonetics.atlas import Atlas, measure
    from isogloss.phonetics.cost_tables import CostTable, read_costs
    from isogloss.phonetics.costs import UNIT, Costs, cost_matrix
    from isogloss.phonetics.geography import Geography, kilometres, read_coordinates
    from isogloss.phonetics.paths import Paths, align_pairs
    from isogloss.phonetics.reading import read_wordlist
    from isogloss.phonetics.segments import Segmented, segment
    from isogloss.phonetics.wordlists import WordList
    from isogloss.phonetics.xsampa import to_ipa

__all__ = [
    "Atlas",
    "CostTable",
    "Costs",
    "Geography",
    "Paths",
    "Segment",
    "Segmented",
    "UNIT",
    "WordList",
    "align",
    "align_all",
    "align_pairs",
    "cost_matrix",
    "kilometres",
    "measure",
    "read_coordinates",
    "read_costs",
    "read_wordlist",
    "segment",
    "to_ipa",
]

__getattr__ = exports(
    __name__,
    alignment=["align", "align_all"],
    alphabet=["Segment"],
    atlas=["Atlas", "measure"],
    cost_tables=["CostTable", "read_costs"],
    costs=["UNIT", "Costs", "cost_matrix"],
    geography=["Geography", "kilometres", "read_coordinates"],
    paths=["Paths", "align_pairs"],
    reading=["read_wordlist"],
    segments=["Segmented", "segment"],
    wordlists=["WordList"],
    xsampa=["to_ipa"],
)
