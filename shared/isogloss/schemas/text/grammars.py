"""Construction grammars and taggers: how to learn them, and what they hold."""

from typing import Literal

from pydantic import Field

from isogloss.schemas.base import Options, Schema

Method = Literal["association", "frequency"]
SlotKind = Literal["SYN", "SEM-SYN", "LEX"]


class LearnerOptions(Options):
    """Which constructions to look for."""

    content_words: bool = True
    """Let any word fill a LEX slot. If this is off, only function words do, since other words can
    carry topic, and names of places and people fill no slot at all."""
    prune: bool = False
    """Keep only the constructions that shorten the text's description (MDL). The grammar is
    smaller and compresses better, but classifies worse."""
    max_constructions: int = Field(20_000, ge=1, le=200_000)
    """Keep this many of the commonest candidates."""


class MethodOptions(LearnerOptions):
    """Which constructions to look for, and how."""

    method: Method = "association"
    """The learner: `association` is the paper's CxG-2, and `frequency` its CxG-1."""


class GrammarOptions(MethodOptions):
    """How to learn a grammar."""

    threshold: float | None = Field(None, gt=0, lt=1)
    """The least association (ΔP) between neighbouring slots, for `association`. By default the
    value that gives the shortest description length."""
    tags: bool = True
    """If the text is tagged, in CoNLL-U or as word/TAG, take its tags as the word classes, and
    train a tagger on them. With neither tags nor a tagger, word classes are induced."""
    max_words: int = Field(25_000_000, ge=10_000, le=200_000_000)
    """From a longer corpus, learn on a random choice of this many words."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seed of every random choice."""


class TaggerOptions(Options):
    """How to train a part-of-speech tagger."""

    epochs: int = Field(8, ge=1, le=50)
    """Passes over the text."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seed of every random choice."""


class TaggerCard(Schema):
    """What a tagger was trained on, and how often it is right."""

    words: int
    """Tagged words and numbers in its training text. Punctuation is not counted."""
    tags: dict[str, int]
    """How many of them have each Universal POS tag."""
    accuracy: float | None
    """Share of words tagged rightly in a tenth of the text, which was held out before the final
    fit. Null if the tagger was trained as part of a grammar."""
    bare_accuracy: float | None
    """The same with the held-out text in lower case and without punctuation."""
    options: TaggerOptions


class TaggedWord(Schema):
    """A word or a number in a text."""

    start: int
    """Offset in Unicode code points into the text as sent."""
    end: int
    text: str
    tag: str
    """Its Universal POS tag."""


class Compression(Schema):
    """The description length of a text under a grammar, in bits."""

    grammar_bits: float
    """The cost of the constructions themselves."""
    match_bits: float
    """The cost of pointing to a construction at each match, overlapping or not."""
    regret_bits: float
    """The cost of the words that no construction covers."""
    coverage: float
    """Share of words inside at least one match."""
    ratio: float
    """The three costs over N·log₂N for N words. Lower is better, and above 1 is no saving."""


class ThresholdTrial(Schema):
    """One association threshold that was tried."""

    threshold: float
    constructions: int
    """How many were left after pruning."""
    compression: float
    """The ratio on held-out text. The lowest wins."""


class VarietyDensity(Schema):
    """How well a grammar fits one variety."""

    variety: str
    words: int
    matches_per_thousand: float
    """Matches in 1,000 words."""
    difference: float | None
    """Percentage above or below the average of the varieties. Null if nothing matches at all."""


class Density(Schema):
    """Feature density (Dunn 2019, 3.5): a grammar matches more often in text like its own."""

    varieties: list[VarietyDensity]
    """Best fit first."""
    matches_per_thousand: float
    """The average, with every variety counting the same."""


class GrammarCard(Schema):
    """What a grammar holds, and what it was learned from."""

    language: str | None
    words: int
    """Words and numbers that it was learned from."""
    constructions: int
    word_classes: Literal["induced", "tagged"]
    """Whether SYN slots are classes found in the text, or Universal POS tags."""
    fillers: dict[SlotKind, int]
    """How many fillers of each kind a slot could have."""
    slots: dict[SlotKind, int]
    """How many of its slots are of each kind."""
    lengths: dict[int, int]
    """How many constructions have each number of slots."""
    compression: Compression
    """Measured on the text that it was learned from."""
    pruned_compression: Compression
    """The same after MDL pruning, whether or not the grammar was stored pruned."""
    thresholds: list[ThresholdTrial] = []
    """The thresholds tried, if MDL chose one."""
    options: GrammarOptions
    """With the threshold resolved."""
    notes: list[str] = []


class Slot(Schema):
    """A constraint on one word."""

    kind: SlotKind
    filler: str
    """A word, a tag, or the words of a class that fill this slot most often."""
    words: list[str] = []
    """Up to three words that fill it most often in the grammar's text."""
    word_class: str | None = None
    """The name of its class among the grammar's classes. A LEX slot has none."""


class Construction(Schema):
    """A sequence of slots."""

    id: int
    """Its column among a model's features. The commonest is 0."""
    notation: str
    """As in the paper: `[SYN:NOUN — LEX:"give" — SEM-SYN:{friend/child}[NOUN]]`."""
    slots: list[Slot]
    count: int
    """Matches in the text that the grammar was learned from."""
    examples: list[str]
    """Up to three of those matches."""


class ConstructionQuery(Options):
    """Which constructions to list."""

    search: str | None = Field(None, max_length=200)
    """Only those whose notation or examples hold each of these words, in any case."""
    kind: SlotKind | None = None
    """Only those with a slot of this kind."""
    length: int | None = Field(None, ge=3, le=6)
    """Only those with this many slots."""


class WordClass(Schema):
    """What a SYN or SEM-SYN slot stands for."""

    kind: SlotKind
    name: str
    members: list[str]
    """Its commonest words."""


class Rate(Schema):
    """How often one variety uses a family of constructions."""

    count: int
    per_million: float
    """Uses in a million words."""
    low: float
    high: float
    """A 95% interval, which is wider where a few documents or groups have most of the uses."""

    def __str__(self) -> str:
        return f"{self.per_million:,.0f} ({self.low:,.0f}–{self.high:,.0f})"


class MarkedMatch(Schema):
    """A match in the corpus, with some of its sentence."""

    before: str
    match: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}⟦{self.match}⟧{self.after}"


class Family(Schema):
    """Constructions that match the same stretches of text, and that mark one variety."""

    variety: str
    words: str
    """Its leading construction, as the words that most often fill each slot."""
    notation: str
    """The same in the paper's notation."""
    constructions: list[int]
    """The ids of its members, the leading one first."""
    rates: dict[str, Rate]
    """In every variety. Matches that overlap count once."""
    examples: list[MarkedMatch]


class Match(Schema):
    """A construction in a text."""

    construction: int
    """Its id."""
    notation: str
    start: int
    """Offset in Unicode code points into the text as sent."""
    end: int
    text: str
