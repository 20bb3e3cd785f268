"""Mel-frequency cepstral coefficients, as in Bartelds, Richter, Liberman & Wieling (2020)."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import dct, rfft

from isogloss.arrays import Floats, Singles
from isogloss.phonetics.acoustics.sound import Samples

_FRAME, _STEP = 0.025, 0.01
_FILTERS, _COEFFICIENTS = 24, 13
_PRE_EMPHASIS = 0.97
_FLOOR = 1e-3
"""Less power than rounding to 16 bits leaves, so that digital silence has a logarithm."""


def mfcc(samples: Samples, rate: int) -> Floats:
    """A row for every 10 ms: energy, 12 coefficients, and their first and second differences."""
    width, step = round(_FRAME * rate), round(_STEP * rate)
    signal = samples.astype(np.float64)
    signal[1:] -= _PRE_EMPHASIS * signal[:-1]
    signal = np.pad(signal, (0, max(width - len(signal), (width - len(signal)) % step)))
    frames = sliding_window_view(signal, width)[::step] * np.hamming(width)
    size = 1 << (width - 1).bit_length()
    power = np.square(np.abs(rfft(frames, size))) / size
    bands = np.log(np.maximum(power @ _mel_filters(rate, size), _FLOOR))
    cepstrum = dct(bands, norm="ortho")[:, :_COEFFICIENTS]
    cepstrum[:, 0] = np.log(np.maximum(power.sum(axis=1), _FLOOR))
    slopes = _slopes(cepstrum)
    return np.hstack([cepstrum, slopes, _slopes(slopes)])


def speaker_features(recordings: Sequence[Samples], rate: int) -> list[Singles]:
    """The `mfcc` of one speaker's recordings, with each feature standardised over all of them."""
    features = [mfcc(samples, rate) for samples in recordings]
    frames = np.concatenate(features)
    mean, spread = frames.mean(axis=0), np.maximum(frames.std(axis=0), 1e-9)
    return [((each - mean) / spread).astype(np.float32) for each in features]


@cache
def _mel_filters(rate: int, size: int) -> Floats:
    """Triangles that are evenly spaced in mels, a column each."""
    hertz = np.geomspace(700, 700 + rate / 2, _FILTERS + 2) - 700
    corners, bins = np.floor((size + 1) * hertz / rate), np.arange(size // 2 + 1)
    return np.column_stack([np.interp(bins, c, [0, 1, 0]) for c in sliding_window_view(corners, 3)])


def _slopes(values: Floats) -> Floats:
    """The slope of a line through each frame and the two on either side of it."""
    padded = values[np.arange(-2, len(values) + 2).clip(0, len(values) - 1)]
    slopes: Floats = (padded[3:-1] - padded[1:-3] + 2 * (padded[4:] - padded[:-4])) / 10
    return slopes
