"""Compile this package's kernels ahead of their first use."""

import numpy as np

from isogloss.features.texts import pack
from isogloss.grammar.search.association import Association
from isogloss.grammar.search.candidates import by_association, by_frequency
from isogloss.grammar.search.matcher import Matcher
from isogloss.grammar.search.mdl import Encoding
from isogloss.grammar.slots.neighbours import BREAK
from isogloss.grammar.slots.word_classes import word_classes
from isogloss.grammar.tagging import perceptron
from isogloss.grammar.words import read_words
from isogloss.progress import silent


def warm_up() -> None:
    """Call each kernel once."""
    words = read_words(pack(["Mind the gap."]))
    perceptron.predict(perceptron.no_weights(), words)
    fillers = np.tile(np.array([[1, 0, 0]] * 3 + [[0, 0, 0]], np.int32), (3, 1))
    association = Association(fillers)
    by_association(fillers, association, [0.05], 1)
    slots = by_frequency(fillers, association, 1)
    Matcher(slots).count(fillers, words.offsets)
    Encoding.of(slots, np.ones(1), fillers).prune()
    word_classes(np.array([0, BREAK], np.int32), np.ones(1, np.int64), silent)
