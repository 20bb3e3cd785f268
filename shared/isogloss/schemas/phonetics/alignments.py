"""Segments, and the alignment of two forms."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from isogloss.schemas.base import Options, Schema

Notation = Literal["ipa", "xsampa", "asjp"]
SegmentKind = Literal["vowel", "consonant", "tone", "boundary", "unknown"]
SymbolClass = Literal["vowel", "consonant", "tone", "diacritic", "stress", "boundary"]
Normalisation = Literal["alignment", "longer", "mean", "sum", "none"]
_Spelling = Annotated[str, StringConstraints(max_length=200)]


class SegmentOptions(Options):
    """How a transcription is cut into segments, and which of its marks count."""

    diacritics: bool = True
    """Whether diacritics tell segments apart."""
    length: bool = True
    """Whether the marks for long, half-long and extra-short tell segments apart."""
    stress: bool = False
    """Whether stress tells vowels apart. It counts on the first vowel after its mark."""
    tone: bool = True
    """Whether tones count, as segments and as accents."""
    boundaries: bool = False
    """Whether spaces, syllable dots and morpheme boundaries are segments."""
    characters: bool = False
    """Make a segment of every character, diacritics and spaces too, as RuG/L04 does."""
    classes: dict[Annotated[str, StringConstraints(min_length=1, max_length=1)], SymbolClass] = (
        Field(default={}, max_length=1000)
    )
    """What private symbols are, as in `$=boundary`: vowel, consonant, tone, diacritic, stress or
    boundary."""
    merge: dict[Annotated[str, StringConstraints(min_length=1, max_length=200)], _Spelling] = Field(
        default={}, max_length=1000
    )
    """Symbols, or categorical answers, to treat as one: `ʀ=r` reads each ʀ as r, and `ʔ=` leaves ʔ
    out."""
    only: Literal["vowels", "consonants"] | None = None
    """Compare the vowels alone, or the consonants alone."""


class AlignOptions(SegmentOptions):
    """How two forms are compared."""

    method: Literal["sensitive", "plain"] = "sensitive"
    """`sensitive` keeps vowels, consonants and tones apart, but lets schwa align with m l n r ŋ j
    w, and a close vowel with its glide. `plain` lets anything align."""
    substitution: float = Field(default=1, gt=0, le=2)
    """With unit costs, what a substitution costs. An insertion or a deletion costs 1."""
    diacritic_cost: float | None = Field(default=None, ge=0, le=1)
    """The cost of aligning two segments that differ only in diacritics, such as 0.5 for half a
    segment. By default it is that of any other substitution."""
    length_cost: float | None = Field(default=None, ge=0, le=1)
    """The cost of aligning two segments that differ only in length."""
    normalise: Normalisation = "alignment"
    """What the cost is divided by: the length of the longest optimal alignment, that of the longer
    form, the mean or the sum of both forms' lengths, or nothing."""


class Symbol(Schema):
    """A segment or a mark, and how often it occurs."""

    symbol: str
    kind: Literal[SegmentKind, "diacritic", "length", "stress"]
    count: int
    example: str
    """A form that has it."""


class Inventory(Schema):
    """The symbols of some forms, commonest first."""

    segments: list[Symbol]
    """Those of kind `unknown` are kept, and may align with vowels and consonants alike."""
    ignored: list[Symbol]
    """What the options leave out."""

    def notes(self) -> list[str]:
        """What a reader should know about symbols that are unknown or left out."""
        notes = []
        if unknown := [symbol for symbol in self.segments if symbol.kind == "unknown"]:
            notes.append(
                f"Unknown symbols, each kept as a segment: {_counted(unknown)}. Say what they are "
                "with `classes` or, if this is not IPA, set `notation` to xsampa or asjp."
            )
        if self.ignored:
            kinds = ", ".join(dict.fromkeys(symbol.kind for symbol in self.ignored))
            notes.append(f"Marks that were left out ({kinds}): {_counted(self.ignored)}.")
        return notes


def _counted(symbols: list[Symbol]) -> str:
    shown = ", ".join(f"{symbol.symbol!r} ×{symbol.count:,}" for symbol in symbols[:8])
    return shown + (f" and {len(symbols) - 8:,} more" if len(symbols) > 8 else "")


class Column(Schema):
    """Two segments that correspond, or one and a gap, which is null."""

    first: str | None
    second: str | None
    operation: Literal["match", "substitution", "deletion", "insertion"]
    cost: float


class Alignment(Schema):
    """The longest of the cheapest alignments of two forms."""

    cost: float
    """The sum over the columns."""
    length: int
    """The number of columns."""
    distance: float
    """The normalised cost: 0 for forms that are the same and, by default, at most 1."""
    columns: list[Column]


class MultipleAlignment(Schema):
    """Several forms of one word, with the segments that correspond in one column."""

    forms: list[str]
    rows: list[list[str | None]]
    """The segments of each form, with null for a gap. All rows have one length."""
    notes: list[str] = []
