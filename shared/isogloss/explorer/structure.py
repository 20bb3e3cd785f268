"""What all the views of an atlas are drawn from, each worked out once."""

from dataclasses import dataclass

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.cartography.ground import Ground, ground_of, ground_of_layout
from isogloss.clustering import cut, dendrogram
from isogloss.clustering.scaling import coordinates
from isogloss.explorer.memory import Remember
from isogloss.phonetics.atlas import grouping
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.schemas.clustering import Dendrogram, Linkage
from isogloss.schemas.phonetics.exploring import AreaOptions


@dataclass(frozen=True)
class Structure:
    atlas: Atlas
    remember: Remember

    @property
    def kept(self) -> Integers:
        """The sites that can be clustered."""
        return self.remember("kept", lambda: grouping.complete_sites(self.atlas))

    @property
    def mds(self) -> Floats:
        """Three dimensions for each site, or NaN."""
        return self.remember("mds", lambda: self._laid_out(grouping.among(self.atlas, self.kept)))

    def fuzzy(self, seed: int) -> Floats:
        """The same, from the heights at which sites join in noisy trees."""

        def make() -> Floats:
            return self._laid_out(grouping.noisy_distances(self.atlas, self.kept, seed))

        return self.remember(("fuzzy", seed), make)

    def _laid_out(self, square: Floats) -> Floats:
        points = np.full((len(self.atlas.sites), 3), np.nan)
        points[self.kept] = coordinates(square, 3)
        return points

    @property
    def ground(self) -> Ground:
        def make() -> Ground:
            names, points = self.atlas.sites, self.atlas.wordlist.points
            if np.isfinite(points[:, 0]).sum() < 2:
                return ground_of_layout(names, self.mds)
            where = self.atlas.wordlist.geography
            return ground_of(names, points, where.outline, where.borders)

        return self.remember("ground", make)

    def tree(self, linkage: Linkage) -> Dendrogram:
        def make() -> Dendrogram:
            names = [self.atlas.sites[site] for site in self.kept]
            return dendrogram(names, grouping.among(self.atlas, self.kept), linkage)

        return self.remember(("tree", linkage), make)

    def groups(self, options: AreaOptions) -> Integers:
        """Each site's area from 0, or -1."""
        labels = np.full(len(self.atlas.sites), -1)
        count = options.clusters or grouping.usual_count(len(self.kept))
        labels[self.kept] = cut(self.tree(options.linkage), count)
        return labels

    def centres(self, options: AreaOptions) -> list[int | None]:
        def make() -> list[int | None]:
            groups = self.groups(options)
            members = (np.flatnonzero(groups == k) for k in range(groups.max() + 1))
            return [
                None if self.atlas.wordlist.sparse[centre] else centre
                for centre in (grouping.centre(self.atlas, own) for own in members)
            ]

        return self.remember(("centres", options.linkage, options.clusters), make)
