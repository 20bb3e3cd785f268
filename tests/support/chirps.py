"""Invented recordings: each word is a chirp of its own."""

import numpy as np
import soundfile

WORDS = {"rise": (300, 1500), "slow_fall": (2000, 500), "hum": (700, 800)}


def record(folder, pattern, sites, rate=8000, pause=0.2):
    for site, shift in sites.items():
        for word, (start, end) in WORDS.items():
            time = np.arange(int(0.3 * rate)) / rate
            hertz = start + (end - start) * (time / 0.3) ** shift
            signal = np.pad(0.3 * np.sin(2 * np.pi * np.cumsum(hertz) / rate), int(pause * rate))
            path = folder / pattern.format(site=site, word=word)
            path.parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, np.column_stack([signal, signal]), rate)
    return folder
