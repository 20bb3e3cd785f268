"""Invented atlases, for tests and benchmarks."""

import numpy as np
import soundfile

from isogloss.tables import write_table
from tests.support.invented_change import CONSONANTS, VOWELS


def write_recordings(folder):
    """A gliding tone for each of two words at each of three sites."""
    folder.mkdir()
    time = np.arange(6400) / 16_000
    for site, pitch in {"Low": 200, "Mid": 260, "High": 500}.items():
        for word, glide in {"rise": 900, "fall": -150}.items():
            tone = np.sin(2 * np.pi * (pitch + glide * time) * time) / 2
            soundfile.write(folder / f"{site}_{word}.wav", tone, 16_000)
    return folder


def write_atlas(path, sites, words, seed=0):
    """Sites across France, in which each sound of each word spreads from four centres."""
    rng = np.random.default_rng(seed)
    points = rng.uniform([-1, 43.5], [6, 49.5], (sites, 2)).round(4)

    def sounds(kind):
        away = np.hypot(*(points[:, None] - points[rng.integers(sites, size=4)]).T)
        return rng.choice(kind, 4)[(away + rng.normal(0, 0.25, away.shape)).argmin(axis=0)]

    kinds = CONSONANTS, VOWELS, CONSONANTS, VOWELS
    forms = [map("".join, zip(*map(sounds, kinds), strict=True)) for _ in range(words)]
    header = ["site", "longitude", "latitude", *(f"word{k}" for k in range(words))]
    names = (f"Site {k}" for k in range(sites))
    write_table(path, header, zip(names, *points.T, *forms, strict=True))
    return path
