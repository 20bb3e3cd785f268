"""The distances between all the sites of a word list."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.display import Tabular
from isogloss.errors import InputError, listed
from isogloss.phonetics.alignment.cost_tables import CostTable, phonetic_costs
from isogloss.phonetics.alignment.costs import Costs
from isogloss.phonetics.alignment.multiple import multiple_alignment
from isogloss.phonetics.atlas import comparing
from isogloss.phonetics.atlas.aggregation import Aggregate, aggregate
from isogloss.phonetics.atlas.words import Word, WordDistances
from isogloss.phonetics.sounds.segments import Segmented
from isogloss.phonetics.wordlists.doubts import summed_up, symbol_doubts
from isogloss.phonetics.wordlists.geography import kilometres
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.progress import Progress, silent
from isogloss.saving import Arrays, load_parts, save_parts
from isogloss.schemas.phonetics.alignments import MultipleAlignment
from isogloss.schemas.phonetics.atlases import AtlasSummary, DistanceOptions, WordCounts
from isogloss.schemas.phonetics.wordlists import DataKind
from isogloss.tables import fold

_NEIGHBOURS = 8
_Way = TypeVar("_Way", bound=comparing.Comparison)


@dataclass(frozen=True, eq=False)
class Atlas(Tabular):
    """A distance matrix, with the word list and the costs that it was made from."""

    main_table = "distances"

    summary: AtlasSummary
    comparison: comparing.Comparison
    distances: Floats
    """Square, in the order of `sites`. NaN for two sites with no word in common."""
    shared_words: NDArray[np.int32]
    """How many words each distance is the mean of."""

    @property
    def wordlist(self) -> WordList:
        return self.comparison.wordlist

    @property
    def table(self) -> CostTable | None:
        return self.comparison.table

    @property
    def kind(self) -> DataKind:
        return self.wordlist.kind

    @property
    def method(self) -> str:
        """How its distances were measured, in a sentence."""
        return self.comparison.method()

    @property
    def sites(self) -> list[str]:
        return self.wordlist.sites

    def site(self, name: str) -> int:
        """The place of a site in `sites`, whatever the case and spaces of its name."""
        return place_of("site", name, self.sites)

    def word(self, name: str) -> int:
        """The same for a word in `wordlist.words`."""
        return place_of("word", name, self.wordlist.words)

    @property
    def words(self) -> list[Word]:
        """Those that at least two sites have."""
        return self.comparison.words

    def word_distances(self) -> Iterator[WordDistances]:
        """Each word's own distances."""
        return map(self.comparison.compare, self.words)

    def word_matrix(self, number: int) -> Floats:
        """The square matrix for one word, with NaN where a site lacks it."""
        square = np.full(self.distances.shape, np.nan)
        for found in (self.comparison.compare(w) for w in self.words if w.number == number):
            own = found.distances[np.ix_(found.cells, found.cells)]
            square[np.ix_(found.sites, found.sites)] = own
        np.fill_diagonal(square, 0)
        return square

    def pair_distances(self, first: int, second: int) -> Floats:
        """The distance between two sites for each of `wordlist.words`, or NaN."""
        distances = np.full(len(self.wordlist.words), np.nan)
        for word in self.words:
            if first in word.sites and second in word.sites:
                found = self.comparison.compare_sites(word, first, second)
                distances[word.number] = found * (first != second)
        return distances

    @property
    def values(self) -> Floats:
        """For numbers: that of each site and word after scaling, or NaN."""
        return self._as(comparing.Numbers).values

    @property
    def priced(self) -> tuple[Segmented, Costs]:
        """For transcriptions: the word list's forms as segments, and their costs."""
        return self._as(comparing.Transcriptions).priced

    def multiple_alignment(self, number: int) -> MultipleAlignment:
        """For transcriptions: all the different forms of a word, the commonest first."""
        lengths, (_, words, given) = self.priced[0].lengths, self.wordlist.entries.T
        own, counts = np.unique(given[(words == number) & (lengths[given] > 0)], return_counts=True)
        options = self.summary.options
        forms = self.wordlist.segment_some(own[np.argsort(-counts, stable=True)].tolist(), options)
        return multiple_alignment(forms.forms, forms, options, self.table or phonetic_costs())

    def _as(self, way: type[_Way]) -> _Way:
        if not isinstance(self.comparison, way):
            message = f"This needs {way.__name__.lower()}, and the matrix is of kind {self.kind!r}."
            raise InputError("wrong_kind", message)
        return self.comparison

    def save(self, folder: Path) -> None:
        arrays: Arrays = {"distances": self.distances, "shared_words": self.shared_words}
        warped = self._as(comparing.Recordings).warped if self.kind == "sound" else {}
        save_parts(folder, "matrix", self.summary, **arrays, **warped)
        self.wordlist.save(folder)
        if self.table:
            self.table.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        summary, arrays = load_parts(folder, "matrix", AtlasSummary)
        wordlist = WordList.load(folder)
        distances, shared = arrays.pop("distances"), arrays.pop("shared_words")
        if not distances.shape == shared.shape == (len(wordlist.sites),) * 2:
            raise InputError("damaged_file", "The stored matrix does not fit its word list.")
        table = CostTable.load(folder) if summary.costs != "unit" else None
        comparison = comparing.COMPARISONS[wordlist.kind](wordlist, summary.options, table)
        if isinstance(comparison, comparing.Recordings):
            comparison.warped = arrays
        return cls(summary, comparison, distances, shared)


def place_of(what: str, name: str, names: list[str]) -> int:
    """Where a site or a word is among `names`, whatever its case and spaces."""
    from difflib import get_close_matches

    folded = list(map(fold, names))
    if (key := fold(name)) in folded:
        return folded.index(key)
    near = [k for k in folded if key and key in k] or get_close_matches(key, folded)
    hint = f" Did you mean {listed([names[folded.index(k)] for k in near[:3]])}?" if near else ""
    raise InputError(f"unknown_{what}", f"There is no {what} {name[:60]!r}.{hint}")


def measure(
    wordlist: WordList,
    options: DistanceOptions | None = None,
    table: CostTable | None = None,
    progress: Progress = silent,
) -> Atlas:
    """Compare every two sites. Transcriptions have unit costs unless there is a `table`."""
    options = comparing.settled(wordlist, options or DistanceOptions(), costs=bool(table))
    comparison = comparing.COMPARISONS[wordlist.kind](wordlist, options, table)
    sites, words = wordlist.sites, comparison.words

    def reported() -> Iterator[WordDistances]:
        for done, word in enumerate(map(comparison.compare, words)):
            progress(done / len(words), "comparing words")
            yield word

    if len(sites) < 2:
        raise InputError("too_few_sites", f"{wordlist.summary.file} has only one site.")
    if wordlist.matrix is None:
        found = aggregate(reported(), len(sites))
    else:
        found = Aggregate(wordlist.matrix, np.zeros(wordlist.matrix.shape, np.int32), None)
    below = np.tri(len(sites), k=-1, dtype=bool)
    counts, values = found.words[below], found.distances[below]
    inventory = wordlist.inventory(options)
    known = values[np.isfinite(values)]
    symbols = symbol_doubts(wordlist, options)
    notes = [*wordlist.summary.notes, *inventory.notes(), *summed_up(symbols), *comparison.notes()]
    summary = AtlasSummary(
        file=wordlist.summary.file,
        wordlist_digest=wordlist.summary.digest,
        data_kind=wordlist.kind,
        roles=wordlist.summary.roles,
        sites=sites,
        words=len(words),
        forms=wordlist.summary.forms,
        gaps=wordlist.summary.gaps,
        options=options,
        costs=table.summary.source if table else "unit",
        comparisons=int(counts.sum()),
        words_per_pair=WordCounts(least=counts.min(), median=np.median(counts), most=counts.max()),
        pairs_without_distance=len(values) - len(known),
        mean_distance=float(known.mean()) if len(known) else None,
        cronbach_alpha=found.alpha,
        local_incoherence=local_incoherence(found.distances, wordlist.points),
        inventory=inventory,
        doubts=symbols + [doubt for doubt in wordlist.summary.doubts if doubt.problem != "symbol"],
        notes=notes if wordlist.kind == "matrix" else [*notes, *_warnings(found, sites)],
    )
    return Atlas(summary, comparison, found.distances, found.words)


def _warnings(found: Aggregate, sites: list[str]) -> Iterator[str]:
    if len(pairs := np.argwhere(np.triu(found.words == 0, 1))):
        first, second = (sites[site] for site in pairs[0])
        yield (
            f"Pairs of sites with no word in common have no distance: {first!r} and {second!r}"
            + (f", and {len(pairs) - 1:,} more." if len(pairs) > 1 else ".")
        )
    if len(twins := np.argwhere(np.triu((found.distances == 0) & (found.words >= 20), 1))):
        named = [f"{sites[first]} = {sites[second]}" for first, second in twins[:1000]]
        yield f"Sites that agree in every word, which may be copies: {listed(named, 3)}."
    if found.alpha is None:
        yield "Cronbach's alpha needs at least three sites and two words whose distances vary."
    elif found.alpha < 0.7:
        yield f"Cronbach's alpha is {found.alpha:.2f}: other words might give other distances."


def local_incoherence(distances: Floats, points: Floats) -> float | None:
    """How much farther away sites' most similar sites lie than their nearest (0 at best).

    After Nerbonne & Kleiweg (2007). It is None with fewer than three sites that have coordinates.
    """
    placed = np.flatnonzero(np.isfinite(points[:, 0]))
    if len(placed) < 3:
        return None
    linguistic, apart = distances[np.ix_(placed, placed)], kilometres(points[placed])
    np.fill_diagonal(linguistic, np.nan)
    apart[np.isnan(linguistic)] = np.inf
    count = min(_NEIGHBOURS, len(placed) - 1)
    alike = np.argpartition(linguistic, range(count), axis=1)[:, :count]
    ranked = np.take_along_axis(apart, alike, 1), np.sort(apart, axis=1)[:, :count]
    weights = 2 ** (-np.arange(1, count + 1) / 2)
    actual, ideal = (np.nan_to_num(side, posinf=0) @ weights for side in ranked)
    return float(np.mean(actual[ideal > 0] / ideal[ideal > 0] - 1)) if ideal.any() else None
