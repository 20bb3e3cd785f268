"""A study of change, open for exploring."""

from typing import Unpack, get_args

import numpy as np

from isogloss.arrays import Flags, Floats
from isogloss.cartography import colours
from isogloss.cartography.ground import Ground, ground_of, ground_of_layout
from isogloss.change import wording
from isogloss.change.measuring import MEASURES
from isogloss.change.result import ChangeStudy
from isogloss.clustering.scaling import coordinates
from isogloss.errors import InputError, listed
from isogloss.explorer import painting
from isogloss.explorer.memory import Remember, own_memory
from isogloss.phonetics.atlas.matrix import place_of
from isogloss.schemas import keywords
from isogloss.schemas.changes.exploring import (
    ChangedForm,
    ChangedForms,
    ChangeMapOptions,
    ChangeOverview,
    Measure,
)
from isogloss.schemas.changes.requests import ChangeReportOptions
from isogloss.schemas.maps import Map

_WORDS: dict[Measure, tuple[str, str]] = {
    "balance": (
        "Divergence less convergence",
        "Blue sites moved towards the standard on balance, and red ones away from it.",
    ),
    "convergence": ("Convergence", "The darker a site, the more it moved towards the standard."),
    "divergence": ("Divergence", "The darker a site, the more it moved away from the standard."),
    "distance": ("All change", "The darker a site, the more its two recordings differ."),
    "horizontal": (
        "Change in distance to neighbours",
        "Blue sites grew more like their neighbours, and red ones less.",
    ),
}
_AS_WRITTEN = " This counts symbols that belong to one recording, which may be only notation."


class ChangeExplorer:
    """The views of a study of change."""

    def __init__(self, study: ChangeStudy, remember: Remember | None = None) -> None:
        self.study, self._remember = study, remember or own_memory()
        self._names, self._found = study.findings.names, study.findings.observations
        self._places = np.array([(s.longitude, s.latitude) for s in study.summary.sites], float)

    @property
    def ground(self) -> Ground:
        def make() -> Ground:
            if np.isfinite(self._places[:, 0]).sum() < 2:
                return ground_of_layout(self._names.sites, self._layout())
            return ground_of(self._names.sites, self._places, self._names.outline)

        return self._remember("ground", make)

    def _layout(self) -> Floats:
        """MDS of the share of words in which two sites' older forms differ."""
        from scipy.spatial.distance import pdist, squareform

        forms = np.full((len(self._names.sites), len(self._names.words)), -1)
        forms[self._found.site, self._found.word] = self._found.older
        return coordinates(squareform(pdist(forms, "hamming")), 2)

    def overview(self) -> ChangeOverview:
        """The finding, the geometry of its maps, and its words."""
        summary, sites = self.study.summary, self._names.sites
        absent = [sites[k] for k in np.setdiff1d(np.arange(len(sites)), self.ground.placed)]
        known = (m for m in get_args(Measure) if self._known(m))
        return ChangeOverview(
            finding=wording.finding(summary),
            geometry=self.ground.geometry,
            words=self._names.words,
            measures=list(known) or ["distance"],
            notes=[f"Not on the map: {listed(absent)}."] * bool(absent) + summary.notes,
        )

    def _known(self, measure: Measure) -> bool:
        return bool(np.isfinite(self._values(measure, ChangeMapOptions())).any())

    def map(self, **options: Unpack[keywords.ChangeMapOptions]) -> Map:
        """Each site's change, over all words or in one."""
        asked = ChangeMapOptions(**options)
        show = asked.show or ("balance" if self._known("balance") else "distance")
        values, (label, caption) = self._values(show, asked), _WORDS[show]
        reach = float(np.nanmax(np.abs(values), initial=0)) or 0.01
        paint = (".1%", colours.AMOUNTS, (0.0, reach))
        if show in ("balance", "horizontal"):
            paint = ("+.1%", colours.SIGNED, (-reach, reach))  # type: ignore[assignment]
        site = place_of("site", asked.site, self._names.sites) if asked.site else None
        word = asked.word and self._names.words[place_of("word", asked.word, self._names.words)]
        pairs = np.bincount(self._found.site[self._rows(asked, by_site=False)], None, len(values))
        return Map(
            show=show,
            title=f"{label} in “{word}”" if word and show != "horizontal" else label,
            caption=caption
            + _AS_WRITTEN * bool(self.study.summary.notation)
            + painting.caveat(self.ground),
            badges=painting.named(self.ground, site),
            **painting.by_amount(values, "Share of a word", *paint, "No pair of forms"),
            **painting.by_site(self._names.sites, self._places, pairs=pairs, **{show: values}),
        )

    def _values(self, measure: Measure, asked: ChangeReportOptions) -> Floats:
        summary = self.study.summary
        if measure == "horizontal":
            sites = (summary if asked.filtered else summary.unfiltered or summary).sites
            return np.array([site.horizontal for site in sites], float)
        columns = dict(zip(MEASURES, self._found.values.T, strict=True))
        values = columns.get(measure, columns["divergence"] - columns["convergence"])
        rows = self._rows(asked, by_site=False) & np.isfinite(values)
        return painting.means(self._found.site[rows], values[rows], len(summary.sites))

    def _rows(self, asked: ChangeReportOptions, *, by_site: bool = True) -> Flags:
        rows = self.study.findings.kept | (not asked.filtered)
        if asked.word:
            rows &= self._found.word == place_of("word", asked.word, self._names.words)
        if asked.site and by_site:
            rows &= self._found.site == place_of("site", asked.site, self._names.sites)
        return rows

    def alignments(self, **options: Unpack[keywords.ChangeReportOptions]) -> ChangedForms:
        """The older, the newer and the standard form of a site's words, or of a word's sites."""
        asked, found, names = ChangeReportOptions(**options), self._found, self._names
        if not (asked.site or asked.word):
            raise InputError("nothing_chosen", "Give a `site` or a `word`.")
        rows, distance = np.flatnonzero(self._rows(asked)), MEASURES.index("distance")
        rows = rows[np.argsort(-found.values[rows, distance], stable=True)]
        triples = rows[found.alignment[rows] >= 0].tolist()
        columns = dict(zip(triples, self.study.findings.columns(triples), strict=True))
        return ChangedForms(
            forms=[
                ChangedForm(
                    site=names.sites[found.site[row]],
                    word=names.words[found.word[row]],
                    older=names.forms[found.older[row]],
                    newer=names.forms[found.newer[row]],
                    convergence=found.values[row, 0] if row in columns else None,
                    divergence=found.values[row, 1] if row in columns else None,
                    distance=found.values[row, distance],
                    columns=columns.get(row, []),
                )
                for row in rows.tolist()
            ]
        )
