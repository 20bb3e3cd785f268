"""The distances between all the sites of a word list."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.errors import InputError, listed
from isogloss.phonetics.alignment.cost_tables import CostTable
from isogloss.phonetics.alignment.costs import cost_matrix
from isogloss.phonetics.atlas.aggregation import Aggregate, aggregate
from isogloss.phonetics.atlas.words import Word, WordDistances, word_distances, words_of
from isogloss.phonetics.wordlists.geography import kilometres
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.progress import Progress, silent
from isogloss.saving import load_parts, save_parts
from isogloss.schemas.phonetics.atlases import AtlasSummary, DistanceOptions, WordCounts
from isogloss.tables import fold

_NEIGHBOURS = 8


@dataclass(frozen=True, eq=False)
class Atlas:
    """A distance matrix, with the word list and the costs that it was made from."""

    summary: AtlasSummary
    wordlist: WordList
    table: CostTable | None
    distances: Floats
    """Square, in the order of `sites`. NaN for two sites with no word in common."""
    shared_words: NDArray[np.int32]
    """How many words each distance is the mean of."""

    @property
    def sites(self) -> list[str]:
        return self.wordlist.sites

    def site(self, name: str) -> int:
        """The place of a site in `sites`, whatever the case and spaces of its name."""
        from difflib import get_close_matches

        folded = list(map(fold, self.sites))
        if (key := fold(name)) in folded:
            return folded.index(key)
        near = [k for k in folded if key and key in k] or get_close_matches(key, folded)
        names = [self.sites[folded.index(k)] for k in near[:3]]
        hint = f" Did you mean {listed(names)}?" if names else ""
        raise InputError("unknown_site", f"There is no site {name[:60]!r}.{hint}")

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.wordlist, self.wordlist.segment(self.summary.options))

    def word_distances(self) -> Iterator[WordDistances]:
        """Each word's own distances, which are quicker to work out again than to store."""
        options = self.summary.options
        forms = self.wordlist.segment(options)
        costs = cost_matrix(forms.segments, options, self.table)
        return word_distances(self.words, forms, costs, options)

    def save(self, folder: Path) -> None:
        shared = self.shared_words
        save_parts(folder, "matrix", self.summary, distances=self.distances, shared_words=shared)
        self.wordlist.save(folder)
        if self.table:
            self.table.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        summary, arrays = load_parts(folder, "matrix", AtlasSummary)
        wordlist = WordList.load(folder)
        distances, shared = arrays["distances"], arrays["shared_words"]
        if not distances.shape == shared.shape == (len(wordlist.sites),) * 2:
            raise InputError("damaged_file", "The stored matrix does not fit its word list.")
        table = CostTable.load(folder) if summary.costs != "unit" else None
        return cls(summary, wordlist, table, distances, shared)


def measure(
    wordlist: WordList,
    options: DistanceOptions | None = None,
    table: CostTable | None = None,
    progress: Progress = silent,
) -> Atlas:
    """Compare every two sites, with unit costs unless there is a `table`."""
    options, sites = options or DistanceOptions(), wordlist.sites
    forms = wordlist.segment(options)
    costs, words = cost_matrix(forms.segments, options, table), words_of(wordlist, forms)

    def reported() -> Iterator[WordDistances]:
        for done, word in enumerate(word_distances(words, forms, costs, options)):
            progress(done / len(words), "comparing words")
            yield word

    if len(sites) < 2:
        raise InputError("too_few_sites", f"{wordlist.summary.file} has only one site.")
    found = aggregate(reported(), len(sites))
    below = np.tri(len(sites), k=-1, dtype=bool)
    counts, values = found.words[below], found.distances[below]
    inventory = wordlist.inventory(options)
    notes = [*wordlist.summary.notes, *inventory.notes(), *(table.summary.notes if table else [])]
    if empty := [forms.forms[form] for form in np.flatnonzero(forms.lengths == 0).tolist()]:
        notes.append(f"Forms with no segments count as gaps: {listed(empty)}.")
    summary = AtlasSummary(
        file=wordlist.summary.file,
        wordlist_digest=wordlist.summary.digest,
        sites=sites,
        words=len(words),
        forms=wordlist.summary.forms,
        gaps=wordlist.summary.gaps,
        options=options,
        costs=table.summary.source if table else "unit",
        comparisons=int(counts.sum()),
        words_per_pair=WordCounts(least=counts.min(), median=np.median(counts), most=counts.max()),
        pairs_without_distance=int((counts == 0).sum()),
        mean_distance=float(values[counts > 0].mean()) if counts.any() else None,
        cronbach_alpha=found.alpha,
        local_incoherence=local_incoherence(found.distances, wordlist.points),
        inventory=inventory,
        notes=[*notes, *costs.notes, *_warnings(found, sites)],
    )
    return Atlas(summary, wordlist, table, found.distances, found.words)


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
