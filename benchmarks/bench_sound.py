"""Recordings: whether words are told apart, and time warping beside dtaidistance."""

import tempfile
from functools import partial

import numpy as np
from dtaidistance import dtw_ndim

from benchmarks.harness import DATA, ISOGLOSS, report, run, seconds
from isogloss.phonetics import read_wordlist
from isogloss.phonetics.acoustics.mfcc import speaker_features
from isogloss.phonetics.acoustics.warping import warped_distances
from isogloss.schemas.phonetics.wordlists import WordListOptions

FOLDER = DATA / "phonetic/spoken-digits/recordings"


def word_test(distances):
    """How often the nearest of another speaker's ten words is the same one.

    Rows and columns go by speaker, take and word.
    """
    nearest = distances.reshape(6, 3, 10, 6, 3, 10).argmin(axis=-1)
    right = (nearest == np.arange(10)[:, None, None]).mean(axis=(1, 2, 4))
    return right[~np.eye(6, dtype=bool)].mean()


def main():
    wordlist = read_wordlist(FOLDER, options=WordListOptions(layout="words-in-rows"))
    features = []
    for site in range(len(wordlist.sites)):
        takes = np.transpose([wordlist.form_numbers(site, word) for word in range(10)])
        features += speaker_features(
            [wordlist.sound[k] for k in takes.ravel()], wordlist.sound.rate
        )
    for name, target in (("cosine", 65), ("euclidean", None)):
        share = word_test(warped_distances(features, cosine=name == "cosine"))
        report(f"The same word is nearest, {name}", 100 * share, "%", at_least=target)

    doubles = [each.astype(np.float64) for each in features]
    theirs = seconds(partial(dtw_ndim.distance_matrix, doubles, use_c=True, parallel=False))
    ours = seconds(partial(warped_distances, features))
    report("Time warping", len(features) * (len(features) - 1) / 2 / ours, "pairs/s")
    report("Time warping against dtaidistance", theirs / ours, "×", at_least=2)
    with tempfile.TemporaryDirectory() as home:
        command = ISOGLOSS, "distances", FOLDER, "--layout", "words-in-rows", "--json"
        time = min(run(*command, env={"ISOGLOSS_HOME": home})[0] for _ in range(2))
        report("`distances` on 180 files", time, "s")
