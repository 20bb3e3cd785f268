"""Cutting text into tokens, and reading a token as a segment."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from isogloss.phonetics.sounds import spellings, symbols
from isogloss.schemas.phonetics.alignments import SegmentKind, SegmentOptions

Mark = tuple[str, Literal["diacritic", "length", "stress", "tone", "boundary"]]

_RAISED = str.maketrans("0123456789", symbols.RAISED_DIGITS)
_SPACES = re.compile(r"[^\S\n]+")
# Text that was converted from X-SAMPA often keeps its underscores, as in t_ʃ and r_̩.
_TYPED_LINK = re.compile(f"_(?=[{symbols.COMBINING}])")
_TYPED_TIE = re.compile(f"(?<=[{symbols.STOPS}])_(?=[{symbols.FRICATIVES}])")

_MEMBERS = {
    "diacritic": symbols.COMBINING + symbols.MODIFIERS,
    "length": symbols.LENGTH,
    "accent": symbols.TONE_ACCENTS,
    "stress": symbols.STRESS,
    "tone": symbols.TONES,
    "boundary": symbols.BOUNDARIES,
    "vowel": symbols.VOWELS,
    "consonant": symbols.CONSONANTS,
}
_CLASSES = {symbol: name for name, listed in _MEMBERS.items() for symbol in listed}


@dataclass(frozen=True)
class Segment:
    """A sound with its diacritics, a tie-barred pair, a tone, or a symbol of unknown class."""

    text: str
    kind: SegmentKind
    base: str
    """Its letters, without any marks."""
    glide: str = ""
    """What a close vowel shares with its glide, so that the two may align."""


GAP = Segment("-", "boundary", "")


class Alphabet:
    """The IPA, with a user's own symbols and choice of marks."""

    def __init__(self, options: SegmentOptions, *, segmented: bool = False, rules: int = 2) -> None:
        """`rules` are the `sound_rules` of a word list."""
        self._options, self._segmented = options, segmented
        self._latest = rules > 1 and not options.characters
        self._classes = _CLASSES | dict.fromkeys("_◦" if segmented else "", "boundary")
        self._classes |= options.classes
        self._classes.pop("\n", None)
        known = spellings.SPELLINGS if self._latest else spellings.FIRST
        known = {"g": "ɡ"} if options.characters else known
        # Decomposing would split the letter ç, and any of the user's own.
        self._spellings = {
            parts: letter
            for letter in ("ç", *options.classes)
            if (parts := unicodedata.normalize("NFD", letter)) != letter
        }
        self._spellings |= {old: new for old, new in known.items() if old not in options.classes}
        merged = {
            self._respelt(old).replace("\n", " "): self._respelt(new).replace("\n", " ")
            for old, new in options.merge.items()
        }
        self._merge = spellings.replacer(spellings.followed(merged))

    def _respelt(self, text: str) -> str:
        text = _SPACES.sub(" ", unicodedata.normalize("NFD", text))
        for old, new in self._spellings.items():
            text = text.replace(old, new)
        for symbol, (pattern, new) in spellings.IN_CONTEXT.items():
            if self._latest and symbol in text and symbol not in self._options.classes:
                text = pattern.sub(new, text)
        return text

    def tokens(self, lines: str) -> list[str]:
        """The tokens of forms that each end in a line feed, which is a token too."""
        text = self._merge(self._respelt(lines))
        if self._options.characters:
            return list(text)
        if self._segmented:
            return re.findall(r"[^ \n]+|\n", text)
        if "_" in text and "_" not in self._options.classes:
            text = _TYPED_TIE.sub(symbols.TIE, _TYPED_LINK.sub("", text))
        if self._options.stress:
            stress, vowel, boundary = map(self._any, ("stress", "vowel", "boundary"))
            onset = f"(?:(?!{stress}|{vowel}|{boundary}|.\u0329).)*+"
            text = re.sub(f"({stress})({onset})(?={vowel}|.\u0329)", r"\2\1", text)
        return re.findall(self._pattern(), text)

    def _pattern(self) -> str:
        marks, stress = ("diacritic", "length", "accent"), self._any("stress")
        mark, letter = self._any(*marks), self._any(*marks, "stress", "tone", "boundary", no=True)
        before = f"(?:{stress}|(?![{symbols.COMBINING}]){mark})*+"
        prenasal = f"[{symbols.PRENASALS}][{symbols.STOPS}{symbols.FRICATIVES}]"
        after = f"(?:{symbols.TIE}{mark}*+{letter}|(?!{prenasal}){mark})*+"
        tone = f"{self._any('tone')}+"
        if self._latest:  # a contour with a glottal break, or a tone and its sandhi form
            tone = f"{tone}(?:[ˀ⁻]{tone})*ˀ?"
        return f"{before}{letter}{after}|{tone}|{mark}+|{stress}+|.|\n"

    def _any(self, *names: str, no: bool = False) -> str:
        """A pattern for one symbol of these classes or, with `no`, of any other."""
        listed = re.escape("".join([s for s, name in self._classes.items() if name in names]))
        return f"[^{listed}\n]" if no else f"[{listed}]" if listed else "(?!)"

    def read(self, token: str) -> tuple[Segment | None, list[Mark]]:
        """The segment that the options leave of a token, if any, and the marks that they drop."""
        found, dropped = self._read(token)
        wanted = found and self._options.only in (None, f"{found.kind}s")
        return found if wanted else None, dropped

    def _read(self, token: str) -> tuple[Segment | None, list[Mark]]:
        if self._options.characters:
            return Segment(token, self._kind(token), token), []
        token = token.rpartition("/")[2] or token  # CLDF writes `source/sound`
        letters = "".join(s for s in token if self._mark(s) is None)
        kind = self._kind(letters)
        if kind == "tone" and not self._options.tone:
            return None, [(token, "tone")]
        if kind == "boundary" and not self._options.boundaries:
            return None, [(token, "boundary")]
        dropped = [mark for s in token if (mark := self._mark(s)) and not self._keeps(mark)]
        kept = [s for s in token if s not in dict(dropped)]
        if self._latest and letters and kind != "tone":
            start = max(k for k, s in enumerate(kept) if s == letters[-1]) + 1
            kept[start:] = spellings.in_order(kept[start:])
        elif len(letters) == 1 and kept and not self._latest:  # so that tːʰ is tʰː
            start = kept.index(letters) + 1
            kept[start:] = sorted(kept[start:], key=lambda s: (s in "ːˑ", s in symbols.MODIFIERS))
        text = unicodedata.normalize("NFC", "".join(kept))
        if kind == "tone":
            text = letters = text.translate(_RAISED)
        glide = symbols.GLIDES.get(letters, "") if self._latest else ""
        return Segment(text, kind, letters or text, glide) if text else None, dropped

    def _kind(self, letters: str) -> SegmentKind:
        match self._classes.get(letters[:1]):
            case "vowel" | "consonant" | "tone" | "boundary" as kind:
                return kind
        return "unknown"

    def _mark(self, symbol: str) -> Mark | None:
        match self._classes.get(symbol):
            case "diacritic" | "length" | "stress" as kind:
                return symbol, kind
            case "accent":
                return symbol, "tone"
        return None

    def _keeps(self, mark: Mark) -> bool:
        options = self._options
        kept = {"length": options.length, "stress": options.stress, "tone": options.tone}
        return mark[0] == symbols.TIE or kept.get(mark[1], options.diacritics)
