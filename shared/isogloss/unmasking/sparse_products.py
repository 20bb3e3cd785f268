"""Passes over a sparse matrix, several times quicker than SciPy makes them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Singles
from isogloss.compiled import kernel
from isogloss.simd import LANES, add, load, multiply, spread, store

SparseRows = tuple[NDArray[np.int64], NDArray[np.uint32], Singles]
"""A sparse matrix as offsets, columns and values."""


def rows_of(matrix: Any) -> SparseRows:
    """Of a CSR matrix of float32, whose values it shares."""
    columns = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return matrix.indptr.astype(np.int64), columns, matrix.data


def times(matrix: Any, dense: Singles) -> Singles:
    """`matrix @ dense`, where `dense` is a multiple of `LANES` wide."""
    product = np.empty((matrix.shape[0], dense.shape[1]), np.float32)
    _multiply(*rows_of(matrix), product, np.ascontiguousarray(dense), False)
    return product


def transposed_times(matrix: Any, dense: Singles) -> Singles:
    """`matrix.T @ dense`, in the same way."""
    product = np.zeros((matrix.shape[1], dense.shape[1]), np.float32)
    _multiply(*rows_of(matrix), np.ascontiguousarray(dense), product, True)
    return product


def take_out(matrix: Any, columns: NDArray[np.int64]) -> Singles:
    """Set some columns to zero, and return what they held, with shape (rows, columns)."""
    places = np.full(matrix.shape[1], -1, np.int16)
    places[columns] = np.arange(len(columns))
    taken = np.zeros((matrix.shape[0], len(columns)), np.float32)
    _take_out(*rows_of(matrix), places, taken)
    return taken


@kernel
def _take_out(
    offsets: NDArray[np.int64],
    columns: NDArray[np.uint32],
    values: Singles,
    places: NDArray[np.int16],
    taken: Singles,
) -> None:
    for row in range(len(taken)):
        first, last = offsets[row], offsets[row + 1]
        at, x = columns[first:last], values[first:last]
        for i in range(len(at)):
            if places[at[i]] >= 0:
                taken[row, places[at[i]]], x[i] = x[i], 0


@kernel
def _multiply(
    offsets: NDArray[np.int64],
    columns: NDArray[np.uint32],
    values: Singles,
    by_row: Singles,
    by_column: Singles,
    transposed: bool,
) -> None:
    blocks = by_row.shape[1] // LANES
    for row in range(len(by_row)):
        first, last = offsets[row], offsets[row + 1]
        at, x = columns[first:last], values[first:last]
        for block in range(blocks):
            if transposed:
                own = load(by_row, row * blocks + block)
                for i in range(len(at)):
                    cell = at[i] * blocks + block
                    store(by_column, cell, add(load(by_column, cell), multiply(own, spread(x[i]))))
            else:
                own = spread(0.0)
                for i in range(len(at)):
                    own = add(own, multiply(load(by_column, at[i] * blocks + block), spread(x[i])))
                store(by_row, row * blocks + block, own)
