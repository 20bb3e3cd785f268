"""An atlas, open for exploring."""

from typing import Unpack

import numpy as np

from isogloss.cartography.ground import Ground
from isogloss.errors import listed
from isogloss.explorer import distance_maps, evidence, painting, word_maps
from isogloss.explorer.areas import areas_of
from isogloss.explorer.memory import Remember, own_memory
from isogloss.explorer.structure import Structure
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.schemas import keywords
from isogloss.schemas.clustering import Dendrogram, Linkage
from isogloss.schemas.maps import Map
from isogloss.schemas.phonetics.exploring import (
    AreaOptions,
    Areas,
    Overview,
    PairEvidence,
    RecordingOptions,
    Show,
    ViewOptions,
    WordForms,
)

_PAINTERS = {
    "areas": distance_maps.areas,
    "fuzzy": distance_maps.fuzzy,
    "mds": distance_maps.mds,
    "neighbours": distance_maps.neighbours,
    "beams": distance_maps.beams,
    "site": distance_maps.site,
    "bundles": word_maps.bundles,
    "word": word_maps.word,
}
_UNUSED = "The outline is not drawn, since no site lies in it or the sites span the world."


class AtlasExplorer:
    """The views of an atlas. Geometry, trees and alignments are worked out once, on first use."""

    def __init__(self, atlas: Atlas, remember: Remember | None = None) -> None:
        self.structure = Structure(atlas, remember or own_memory())

    @property
    def ground(self) -> Ground:
        return self.structure.ground

    def overview(self) -> Overview:
        """The geometry of its maps, its words and its MDS layout."""
        atlas, ground = self.structure.atlas, self.ground
        sites, words = atlas.wordlist.entries[:, :2].T
        once = np.diff(sites, prepend=-1).astype(bool) | np.diff(words, prepend=-1).astype(bool)
        lists = {
            "Not on the map": np.setdiff1d(np.arange(len(atlas.sites)), ground.placed),
            "In no area, for lacking a distance to some other site": np.flatnonzero(
                np.isnan(self.structure.mds[:, 0])
            ),
        }
        return Overview(
            file=atlas.summary.file,
            data_kind=atlas.kind,
            geometry=ground.geometry,
            words=[atlas.wordlist.words[k] for k in np.flatnonzero(np.bincount(words[once]) > 1)],
            mds=[None if own[0] != own[0] else own for own in self.structure.mds.tolist()],
            notes=[
                f"{why}: {listed([atlas.sites[site] for site in own])}."
                for why, own in lists.items()
                if len(own)
            ]
            + [_UNUSED] * bool(atlas.wordlist.geography.outline and ground.basis != "outline")
            + atlas.summary.notes,
        )

    def tree(self, linkage: Linkage = "ward") -> Dendrogram:
        return self.structure.tree(linkage)

    def areas(self, **options: Unpack[keywords.AreaOptions]) -> Areas:
        """Each area's members, and the forms that mark it."""
        return areas_of(self.structure, AreaOptions(**options))

    def map(self, **options: Unpack[keywords.ViewOptions]) -> Map:
        """The colours, lines, legend and numbers of one map."""
        asked, atlas = ViewOptions(**options), self.structure.atlas
        show = asked.show or _implied(asked)
        fields = _PAINTERS[show](self.structure, asked)
        lines = [word_maps.overlaid(self.structure, own, k) for k, own in enumerate(asked.isogloss)]
        chosen = [atlas.site(name) for name in (asked.site, asked.second) if name]
        badges = [*fields.get("badges", ()), *painting.named(self.ground, *chosen)]
        return Map(
            **fields
            | {
                "show": show,
                "caption": fields["caption"] + painting.caveat(self.ground),
                "strokes": [*fields.get("strokes", ()), *lines],
                "badges": list({badge.site: badge for badge in badges}.values()),
            }
        )

    def word(self, word: str) -> WordForms:
        """A word's forms at each site, and their multiple alignment."""
        return evidence.word_forms(self.structure, word)

    def alignments(self, first: str, second: str) -> PairEvidence:
        """Each word that two sites share, with its alignment and cost, the largest first."""
        return evidence.pair_evidence(self.structure.atlas, first, second)

    def recording(self, site: str, word: str, take: int = 1) -> bytes:
        """A recording as a WAV file."""
        asked = RecordingOptions(site=site, word=word, take=take)
        return evidence.recording(self.structure.atlas, asked)


def _implied(asked: ViewOptions) -> Show:
    if asked.form or asked.sound or asked.pattern:
        return "word"
    return "site" if asked.site else "word" if asked.word else "areas"
