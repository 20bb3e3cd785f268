"""Compiles the kernels of training and prediction."""

import numpy as np

from isogloss.features.ngrams import Ngrams
from isogloss.features.texts import pack
from isogloss.varieties.linear.batches import renumber
from isogloss.varieties.linear.descent import new_table, sweep
from isogloss.varieties.linear.naive_bayes import tally
from isogloss.varieties.linear.weights import LinearModel


def warm_up() -> None:
    rows, offsets, ids = np.arange(1), np.arange(2), np.zeros(1, np.uint32)
    square, one = np.zeros((1, 1), np.float32), np.zeros(1, np.float32)
    renumber(ids, ids.copy(), 0, ids.copy())
    tally(rows, offsets, ids, rows, np.ones((1, 1), np.bool_), square.copy())
    sweep(rows, offsets, ids, square, square.copy(), new_table(1), one.copy())
    LinearModel.of(Ngrams.width, rows, square, one, one).read(Ngrams(), pack(["Mind the gap."]))
