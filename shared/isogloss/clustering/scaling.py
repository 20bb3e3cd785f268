"""Classical multidimensional scaling (Torgerson's), which needs no seed and no starting layout."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.clustering.pairs import checked_pairs, correlation
from isogloss.schemas.clustering import Layout

_FULL_DECOMPOSITION = 300
"""Past this many items, finding only the leading eigenvectors is quicker than finding them all."""


def layout(labels: Sequence[str], distances: NDArray[np.floating], dimensions: int = 2) -> Layout:
    """Place items by their `distances`, a square matrix with a finite value for every pair.

    A dimension that the distances do not need is all zeros.
    """
    from scipy.spatial.distance import pdist

    pairs = checked_pairs(labels, distances)
    points = coordinates(distances, dimensions)
    fits = [correlation(pairs, pdist(points[:, : used + 1])) for used in range(dimensions)]
    return Layout(
        labels=list(labels),
        coordinates=points.tolist(),
        variance_explained=[None if fit is None else fit**2 for fit in fits],
    )


def coordinates(distances: NDArray[np.floating], dimensions: int) -> Floats:
    """The points of a `layout` alone."""
    points = np.zeros((len(distances), dimensions))
    if (products := _inner_products(distances)).any():
        axes = _principal_axes(products, dimensions)
        points[:, : axes.shape[1]] = axes
    return points


def _inner_products(distances: NDArray[np.floating]) -> Floats:
    products: Floats = np.square(distances, dtype=np.float64)
    np.fill_diagonal(products, 0)
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    products *= -0.5
    return products


def _principal_axes(products: Floats, dimensions: int) -> Floats:
    items = len(products)
    if items <= max(_FULL_DECOMPOSITION, 2 * dimensions):
        values, vectors = np.linalg.eigh(products)
    else:
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).normal(size=items)
        values, vectors = eigsh(products, dimensions, which="LA", v0=start)
    leading = np.argsort(-values)[:dimensions]
    leading = leading[values[leading] > 1e-10 * values.max()]
    axes: Floats = vectors[:, leading] * np.sqrt(values[leading])
    # An eigenvector's sign is arbitrary, so each axis is turned towards its farthest point.
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(leading))])
    return axes
