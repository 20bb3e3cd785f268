"""Exploring an atlas: its maps, its areas, a word's forms, and the evidence for a distance."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.clustering import Linkage
from isogloss.schemas.maps import Framing, Geometry
from isogloss.schemas.phonetics.alignments import Alignment
from isogloss.schemas.phonetics.atlases import AnalysisOptions
from isogloss.schemas.phonetics.wordlists import DataKind

Text = Annotated[str, StringConstraints(min_length=1, max_length=500)]
Show = Literal["areas", "fuzzy", "mds", "neighbours", "beams", "bundles", "site", "word"]


class TreeOptions(Options):
    """How sites are clustered."""

    linkage: Linkage = "ward"
    """How clusters are joined. `average` fits best, but splits off odd sites first."""


class AreaOptions(TreeOptions):
    """How sites are grouped into areas."""

    clusters: int | None = Field(default=None, ge=1, le=100)
    """How many clusters to make. By default 6, or fewer where there are few sites."""


class ViewOptions(AreaOptions):
    """What a map of an atlas shows."""

    show: Show | None = None
    """Areas, fuzzy areas, MDS colours, the differences between neighbours, beams between similar
    sites, bundles of isoglosses, the distance from a site, or a word. By default it follows from
    the other options."""
    area: int | None = Field(default=None, ge=1, le=100)
    """The number of an area to highlight."""
    site: Text | None = None
    """A site to label on the map, and to measure distances from."""
    second: Text | None = None
    """A second site to label on the map."""
    word: Text | None = None
    """The word to map. With `site`, the distance is that of this word alone."""
    form: list[Text] = Field(default=[], max_length=200)
    """Forms of the word, to map their share and draw their isogloss."""
    sound: Text | None = None
    """A segment, to map the share and isogloss of the word's forms that have it. With no word, its
    share of all forms is mapped."""
    column: int | None = Field(default=None, ge=1, le=1000)
    """The column of the word's multiple alignment in which to look for the sound. With a column,
    the sound may be `-` for a gap."""
    pattern: Text | None = None
    """A pattern such as `*ən|*n`, to map the share and isogloss of the forms that match. `*` is
    anything, `?` one character, `[ae]` one of these, and `|` divides alternatives."""
    isogloss: list[Text] = Field(default=[], max_length=6)
    """An isogloss to draw over the map, as `WORD=PATTERN`."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """The seed of the noise behind fuzzy areas."""


class ViewFileOptions(ViewOptions, Framing):
    """A view of an atlas to save."""

    figure: Literal["map", "dendrogram", "mds-plot"] = "map"
    """The map, or its areas in the dendrogram or the MDS plot."""


class AtlasReportOptions(AnalysisOptions):
    """What the report of an atlas shows."""

    word: Text | None = None
    """A word to map, with the alignment of its forms."""
    pattern: Text | None = None
    """Forms whose isogloss to draw, such as `*ən|*n`."""
    second_site: Text | None = None
    """A site to compare with the reference site, word by word."""


class Overview(Schema):
    """What stays the same in every view of an atlas."""

    file: str
    data_kind: DataKind
    geometry: Geometry
    words: list[str]
    mds: list[list[float] | None]
    """Three dimensions for each site, or null for one that lacks a distance to some other."""
    notes: list[str]


class MarkingForm(Schema):
    """A form that is much commoner in an area than outside it."""

    word: str
    form: str
    inside: float
    """The share of the area's sites with the word that use the form."""
    outside: float
    """The same for all other sites."""


class MarkingValue(Schema):
    """A number whose mean in an area is far from that outside it."""

    word: str
    inside: float
    outside: float


class Area(Schema):
    """Sites that are alike."""

    area: int
    """From 1, in the order of the dendrogram."""
    colour: str
    centre: str | None
    """The site nearest to the others. One with very few words is never taken."""
    sites: list[str]
    forms: list[MarkingForm]
    values: list[MarkingValue]


class Areas(Schema):
    """An atlas cut into areas."""

    areas: list[Area]


class WordForm(Schema):
    """A form of a word. Spellings that the atlas measures as the same are one form."""

    form: str
    sites: int
    colour: str
    segments: list[str | None] | None
    """For transcriptions, its row in the multiple alignment, with null for a gap."""


class SiteForms(Schema):
    """What one site has for a word."""

    site: str
    forms: list[str]
    """As they were written: forms, answers, numbers or the names of recordings."""


class WordForms(Schema):
    """A word at every site."""

    word: str
    sites: list[SiteForms]
    forms: list[WordForm]
    """The commonest first. Numbers and recordings have none."""


class SitePair(Options):
    """Two sites to compare."""

    first: Text
    second: Text


class WordEvidence(Schema):
    """What one word adds to the distance between two sites."""

    word: str
    first: list[str]
    second: list[str]
    distance: float
    alignments: list[Alignment]
    """For transcriptions: each of the first site's forms with each of the second's."""

    def sides(self) -> list[str]:
        """What each site has, as text, with aligned segments spaced and a dash for a gap."""
        return [
            " / ".join(
                [" ".join(getattr(c, side) or "-" for c in own.columns) for own in self.alignments]
                or getattr(self, side)
            )
            for side in ("first", "second")
        ]


class PairEvidence(Schema):
    """The words behind the distance between two sites."""

    first: str
    second: str
    distance: float | None
    """The mean of the words' distances."""
    words: list[WordEvidence]
    """Those that both sites have, the most different first."""


class RecordingOptions(Options):
    """One recording of an atlas of sound."""

    site: Text
    word: Text
    take: int = Field(default=1, ge=1, le=10_000)
    """Which recording, if the site has several of the word."""
