"""Flagging pairs of forms that probably differ in more than their sounds.

The rules see the older and the newer form alone, in no order, and use costs of their own. They
therefore favour neither direction of change, and flag the same pairs whatever the study's costs.
"""

import numpy as np

from isogloss.arrays import Codes, Integers
from isogloss.change.pairs import distinct
from isogloss.phonetics import Costs, Segmented, align_pairs
from isogloss.phonetics.alignment.costs import sensible_pairs
from isogloss.phonetics.sounds import symbols
from isogloss.schemas.changes.studies import Reason

REASONS: tuple[Reason | None, ...] = (None, "different_word", "reduced_form", "affix")

# Consonants that often stand for each other in forms of one word: those in one of Dolgopolsky's
# classes, and those linked by palatalisation, lenition, assimilation or loss of place.
_CLASSES = (
    *("pbɸβfvɓ", "tdʈɖθðɗᶑȶȡ", "szʃʒʂʐɕʑçʆʓɬɮ", "kɡqɢcɟxɣχʁçʝʄɠʛ", "mɱ", "nɳɲŋɴȵ"),
    *("rʀɾɽɺɼɹɻʁlɫłɭʎʟȴɬɮ", "wʋvβɰɥʍ", "jʝʎɥ", "hɦʔʕħʜʢʡ"),
)
_LINKS = (
    *(("kɡcɟ", "ʃʒɕʑ"), ("td", "cɟ"), ("j", "ʒɟɣ"), ("θð", "sz"), ("td", "ɾ")),
    *(("m", "nŋ"), ("ʔ", "ptkbdɡ"), ("hɦ", "xɣχçsf")),
)
_PAIRS_AT_ONCE = 100_000


def flag(forms: Segmented, older: Integers, newer: Integers) -> Integers:
    """For each pair, the place in `REASONS` of why it looks like a mismatch, or 0."""
    rank = forms.ranks
    turned = rank[older] > rank[newer]
    first, second, inverse = distinct(
        np.where(turned, newer, older), np.where(turned, older, newer)
    )
    rules, reasons = _Rules(forms), np.zeros(len(first), np.int64)
    for start in range(0, len(first), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        paths = align_pairs(forms, rules.costs, first[part], second[part])
        reasons[part] = rules.judge(paths.codes, paths.length)
    return reasons[inverse]


class _Rules:
    def __init__(self, forms: Segmented) -> None:
        kinds = np.array([each.kind for each in forms.segments])
        self.vowel, self.consonant = kinds == "vowel", kinds == "consonant"
        self.sound = self.vowel | self.consonant | (kinds == "unknown")
        self.sound[0] = self.vowel[0] = self.consonant[0] = False
        bases = np.array([each.base for each in forms.segments])
        letters = [each.base.replace(symbols.TIE, "") for each in forms.segments]
        links = [*zip(_CLASSES, _CLASSES, strict=True), *_LINKS]
        ends = np.array(
            [[[bool(set(own) & set(end)) for end in link] for link in links] for own in letters]
        )
        linked = ends[:, :, 0] @ ends[:, :, 1].T
        self.same = bases == bases[:, None]
        self.akin = (self.same | linked | linked.T) & np.outer(self.consonant, self.consonant)
        values = np.where(self.same, 0, np.where(self.akin, 1, 3))
        values[0, 1:] = values[1:, 0] = 2
        self.costs = Costs(values.astype(np.int64), sensible_pairs(forms.segments))

    def judge(self, codes: Codes, length: Integers) -> Integers:
        """The reason for each alignment, whose columns lie end to end in `codes`."""
        starts = np.cumsum(length) - length
        first, second = codes.T

        def count(columns: np.typing.NDArray[np.generic]) -> Integers:
            return np.add.reduceat(columns.astype(np.int64), starts)

        sounds = self.sound[first] | self.sound[second]
        sizes = count(self.sound[first]), count(self.sound[second])
        consonants = count(self.consonant[first]), count(self.consonant[second])
        akin, both = count(self.akin[first, second]), np.add(*consonants)
        frame_differs = (4 * akin <= both) & (both > 0)
        most_differ = 2 * count(sounds & ~self.same[first, second]) > count(sounds)
        unlike = frame_differs & most_differ
        reduced = (2 * np.minimum(*sizes) <= np.maximum(*sizes)) & (akin == np.minimum(*consonants))

        # An affix is a run of sounds, a vowel and a consonant among them, that lies before or
        # after every sound of the other form.
        affix = np.zeros(len(length), bool)
        for own, other in ((first, second), (second, first)):
            total = np.cumsum(self.sound[other])
            seen = total - np.repeat(total[starts] - self.sound[other][starts], length)
            last = np.repeat(seen[starts + length - 1], length)
            for edge in (seen == 0, (seen == last) & ~self.sound[other]):
                affix |= (count(edge & self.vowel[own]) > 0) & (
                    count(edge & self.consonant[own]) > 0
                )
        return np.select([unlike & ~reduced, unlike, affix], [1, 2, 3])
