"""How each kind of data compares the answers that sites have for one word."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from isogloss.arrays import Floats, Singles
from isogloss.errors import InputError, listed
from isogloss.phonetics.alignment.cost_tables import CostTable
from isogloss.phonetics.alignment.costs import Costs, priced
from isogloss.phonetics.alignment.pairwise import FormComparer
from isogloss.phonetics.atlas.scaling import scaled, usual_scale, vowels_with_formants
from isogloss.phonetics.atlas.words import (
    Word,
    WordDistances,
    between_cells,
    words_by_label,
    words_of,
)
from isogloss.phonetics.sounds.segments import Segmented
from isogloss.phonetics.sounds.spellings import followed
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.schemas.phonetics.alignments import AlignOptions
from isogloss.schemas.phonetics.atlases import DistanceOptions
from isogloss.schemas.phonetics.wordlists import DataKind


class Comparison(ABC):
    """One way to measure a word list."""

    takes: tuple[str, ...] = ()
    """The options that apply to it."""

    def __init__(
        self, wordlist: WordList, options: DistanceOptions, table: CostTable | None
    ) -> None:
        self.wordlist, self.options, self.table = wordlist, options, table

    @cached_property
    def words(self) -> list[Word]:
        return words_by_label(self.wordlist)

    @abstractmethod
    def compare(self, word: Word) -> WordDistances: ...

    def compare_sites(self, word: Word, first: int, second: int) -> float:
        """The distance between two sites that both have a word."""
        found = self.compare(word)
        a, b = found.cells[np.searchsorted(found.sites, [first, second])]
        return float(found.distances[a, b])

    @abstractmethod
    def method(self) -> str:
        """How distances are measured, in a sentence."""

    def notes(self) -> Iterator[str]:
        yield from ()


class Transcriptions(Comparison):
    takes = (*AlignOptions.model_fields, "variants", "l04", "costs")

    @cached_property
    def priced(self) -> tuple[Segmented, Costs]:
        return priced(self.wordlist.segment(self.options), self.options, self.table)

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.wordlist, self.priced[0])

    @cached_property
    def _comparer(self) -> FormComparer:
        return FormComparer(*self.priced, self.options.normalise)

    def compare(self, word: Word) -> WordDistances:
        return between_cells(word, self._comparer.distances(word.forms), self.options.variants)

    def compare_sites(self, word: Word, first: int, second: int) -> float:
        rows = np.flatnonzero((word.sites == first) | (word.sites == second))
        if len(rows) > 2:  # how variants pair up can depend on the order of all the cells
            return super().compare_sites(word, first, second)
        return float(self._comparer.distances(word.forms[word.answers[rows]])[0, -1])

    def method(self) -> str:
        costs = {
            "unit": "unit costs",
            "phonetic": "costs learned from the alignments of List & Prokić (2014)",
            "pmi": "costs learned by pointwise mutual information (Wieling et al. 2012)",
            "file": "the costs of a given table",
        }[self.table.summary.source if self.table else "unit"]
        divisor = {
            "alignment": "divided by the length of the longest optimal alignment",
            "longer": "divided by the length of the longer form",
            "mean": "divided by the mean length of the two forms",
            "sum": "divided by the sum of their lengths",
            "none": "not normalised",
        }[self.options.normalise]
        what = f"The {self.options.only} of the forms" if self.options.only else "Forms"
        rule = ", keeping vowels and consonants apart" * (self.options.method == "sensitive")
        return (
            f"{what} were aligned by the Levenshtein algorithm with {costs}{rule}, and the cost "
            f"was {divisor} (Buurke et al. 2021, section 3.1)."
        )

    def notes(self) -> Iterator[str]:
        forms, costs = self.priced
        yield from self.table.summary.notes if self.table else ()
        if empty := [forms.forms[form] for form in np.flatnonzero(forms.lengths == 0).tolist()]:
            yield f"Forms with no {self.options.only or 'segments'} count as gaps: {listed(empty)}."
        yield from costs.notes


class Categories(Comparison):
    """1 − Σ min(p, q) · weight, where p and q are an answer's shares of two cells."""

    takes = ("weighted", "merge")

    @cached_property
    def words(self) -> list[Word]:
        merge, numbers = followed(self.options.merge), {"": -1}
        answers = (merge.get(form, form) for form in self.wordlist.forms)
        labels = [numbers.setdefault(answer, len(numbers)) for answer in answers]
        return words_by_label(self.wordlist, np.array(labels, np.int32))

    def compare(self, word: Word) -> WordDistances:
        sites, rows = np.unique(word.sites, return_inverse=True)
        size = len(word.forms)
        counts = np.bincount(rows * size + word.answers, None, len(sites) * size).reshape(-1, size)
        weights = 1 - self.options.weighted * counts.sum(axis=0) / counts.sum()
        shares = counts / counts.sum(axis=1, keepdims=True)
        seen: dict[bytes, int] = {}
        cells = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in shares])
        shares = shares[np.unique(cells, return_index=True)[1]]
        distances = np.ones((len(shares),) * 2)
        for column, weight in zip(shares.T, weights, strict=True):
            users = np.flatnonzero(column)
            shared = np.minimum.outer(column[users], column[users])
            distances[users[:, None], users] -= weight * shared
        return WordDistances(word, sites, cells, distances.round(14).clip(0))

    def method(self) -> str:
        rule = "relative identity: the share of answers on which two sites differ"
        if self.options.weighted:
            rule = "RuG/L04's form of Goebl's weighted identity, in which rare answers count more"
        return f"Whole answers were compared by {rule}."


class Numbers(Comparison):
    takes = ("scale",)

    @cached_property
    def values(self) -> Floats:
        return scaled(self.wordlist, self.options.scale or "none")

    def compare(self, word: Word) -> WordDistances:
        sites = np.unique(word.sites)
        values, cells = np.unique(self.values[sites, word.number], return_inverse=True)
        return WordDistances(word, sites, cells, np.abs(values - values[:, None]))

    def method(self) -> str:
        scale = {
            "none": "as they were given",
            "z": "after z-scoring each column",
            "lobanov": "after z-scoring each formant within each speaker (Lobanov 1971)",
        }[self.options.scale or "none"]
        return f"Numbers were compared by their absolute difference, {scale}."

    def notes(self) -> Iterator[str]:
        vowels = vowels_with_formants(self.wordlist)
        if self.options.scale == "lobanov" and not vowels:
            yield "No name has F1 or F2 in it, so a speaker's numbers were scaled as one formant."
        elif self.options.scale == "lobanov":
            yield "Each formant was z-scored within each speaker. For hertz, set `scale` to none."
        elif vowels >= 3:
            yield "Raw formants differ most by the speaker's sex. Consider `scale` lobanov."


class Recordings(Comparison):
    takes = ("frame_distance", "variants")

    def __init__(
        self, wordlist: WordList, options: DistanceOptions, table: CostTable | None
    ) -> None:
        super().__init__(wordlist, options, table)
        self.warped: dict[str, Singles] = {}
        """The distances between each word's recordings, which are too slow to work out again."""

    @cached_property
    def _features(self) -> dict[int, Singles]:
        from isogloss.phonetics.acoustics.mfcc import speaker_features

        sound, (sites, _, forms) = self.wordlist.sound, self.wordlist.entries.T
        assert sound
        features: dict[int, Singles] = {}
        for site in np.unique(sites):
            own = forms[sites == site].tolist()
            found = speaker_features([sound[form] for form in own], sound.rate)
            features.update(zip(own, found, strict=True))
        return features

    def compare(self, word: Word) -> WordDistances:
        from isogloss.phonetics.acoustics.warping import warped_distances

        if (key := f"word_{word.number}") not in self.warped:
            features = [self._features[form] for form in word.forms.tolist()]
            found = warped_distances(features, cosine=self.options.frame_distance == "cosine")
            self.warped[key] = found.astype(np.float32)
        if self.warped[key].shape != (len(word.forms),) * 2:
            raise InputError("damaged_file", "The stored distances do not fit their recordings.")
        return between_cells(word, self.warped[key].astype(np.float64), self.options.variants)

    def method(self) -> str:
        return (
            "Recordings were compared by dynamic time warping of 39 MFCC features, standardised "
            f"for each site, with {self.options.frame_distance} distance between frames."
        )

    def notes(self) -> Iterator[str]:
        yield (
            "Voices and microphones add to acoustic distance, and this measure has not been "
            "checked against listeners' ratings."
        )


class Ready(Comparison):
    """A matrix that was measured elsewhere, and so has no words."""

    def compare(self, word: Word) -> WordDistances:
        raise InputError("no_words", "A ready matrix has no words.")

    def method(self) -> str:
        return "The distances were given as a ready matrix."


COMPARISONS: dict[DataKind, type[Comparison]] = {
    "transcriptions": Transcriptions,
    "categorical": Categories,
    "numeric": Numbers,
    "sound": Recordings,
    "matrix": Ready,
}


def settled(wordlist: WordList, options: DistanceOptions, *, costs: bool) -> DistanceOptions:
    """The options with the default scale filled in. One that is for another kind is refused."""
    usual = DistanceOptions()
    chosen = [name for name, value in options if value != getattr(usual, name)]
    for name in reversed([*chosen, *["costs"] * costs]):
        if name not in COMPARISONS[wordlist.kind].takes:
            kind = next(kind for kind, way in COMPARISONS.items() if name in way.takes)
            raise InputError(
                "wrong_kind",
                f"{wordlist.summary.file} was read as {wordlist.kind!r}, and `{name}` is for "
                f"{kind!r}. Leave it out, or set `kind` to {kind}.",
            )
    if wordlist.kind == "numeric" and not options.scale:
        return options.model_copy(update={"scale": usual_scale(wordlist)})
    return options
