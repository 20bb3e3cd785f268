"""Compiles the kernels of training and prediction."""

import numpy as np

from isogloss.varieties.linear.batches import renumber
from isogloss.varieties.linear.descent import new_table, sweep
from isogloss.varieties.linear.naive_bayes import tally
from isogloss.varieties.prediction.languages import nearest_languages
from isogloss.varieties.prediction.starters import LANGUAGES, starter


def warm_up() -> None:
    rows, offsets, ids = np.arange(1), np.arange(2), np.zeros(1, np.uint32)
    square, one = np.zeros((1, 1), np.float32), np.zeros(1, np.float32)
    renumber(ids, ids.copy(), 0, ids.copy())
    tally(rows, offsets, ids, rows, np.ones((1, 1), np.bool_), square.copy())
    sweep(rows, offsets, ids, square, square.copy(), new_table(1), one.copy())
    texts = ["A equipa apanhou o comboio em Lisboa.", "La casa è grande."]
    starter("pt").predict(texts, explain=True)
    nearest_languages(texts, LANGUAGES)
