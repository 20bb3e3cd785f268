"""Phonetic distance, from two transcriptions to a dialect atlas (Buurke et al. 2021, 3.1)."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.phonetics.alignment import align, align_all
    from isogloss.phonetics.alphabet import Segment
    from isogloss.phonetics.analysis import analyse
    from isogloss.phonetics.atlas import Atlas, measure
    from isogloss.phonetics.cost_tables import CostTable, read_costs
    from isogloss.phonetics.costs import UNIT, Costs, cost_matrix
    from isogloss.phonetics.exports import geojson, write_matrix
    from isogloss.phonetics.geography import Geography, kilometres, read_coordinates
    from isogloss.phonetics.paths import Paths, align_pairs
    from isogloss.phonetics.pmi import learn_costs
    from isogloss.phonetics.reading import read_wordlist
    from isogloss.phonetics.segments import Segmented, segment
    from isogloss.phonetics.wordlists import WordList
    from isogloss.phonetics.xsampa import to_ipa

__all__ = [
    "UNIT",
    "Atlas",
    "CostTable",
    "Costs",
    "Geography",
    "Paths",
    "Segment",
    "Segmented",
    "WordList",
    "align",
    "align_all",
    "align_pairs",
    "analyse",
    "cost_matrix",
    "geojson",
    "kilometres",
    "learn_costs",
    "measure",
    "read_coordinates",
    "read_costs",
    "read_wordlist",
    "segment",
    "to_ipa",
    "write_matrix",
]

__getattr__ = exports(
    __name__,
    alignment=["align", "align_all"],
    alphabet=["Segment"],
    analysis=["analyse"],
    atlas=["Atlas", "measure"],
    cost_tables=["CostTable", "read_costs"],
    costs=["UNIT", "Costs", "cost_matrix"],
    exports=["geojson", "write_matrix"],
    geography=["Geography", "kilometres", "read_coordinates"],
    paths=["Paths", "align_pairs"],
    pmi=["learn_costs"],
    reading=["read_wordlist"],
    segments=["Segmented", "segment"],
    wordlists=["WordList"],
    xsampa=["to_ipa"],
)
