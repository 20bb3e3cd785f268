"""Trees and layouts from a square matrix of distances, between varieties or between sites."""

from isogloss.clustering.scaling import layout
from isogloss.clustering.trees import cut, dendrogram

__all__ = ["cut", "dendrogram", "layout"]
