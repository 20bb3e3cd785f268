"""From sound files of any rate and format to the samples of one word."""

import io
from math import gcd

import numpy as np

from isogloss import limits
from isogloss.arrays import Singles
from isogloss.errors import InputError
from isogloss.phonetics.acoustics.sound import Samples

RATES = 8_000, 16_000
"""The lowest rate that keeps speech, and the highest that adds to it."""

_SILENT = 3e-4
_SHORTEST, _MARGIN, _STEP = 0.08, 0.1, 0.01
_QUIET = 10**-3.5
"""A frame is a pause with less than this share of the loudest frame's power."""


def decode(content: bytes, name: str) -> tuple[Singles, int]:
    """One channel, and its rate."""
    import soundfile

    try:
        with soundfile.SoundFile(io.BytesIO(content)) as file:
            seconds, rate = file.frames // file.samplerate, int(file.samplerate)
            limits.check(seconds, limits.WORD_SECONDS, f"seconds in {name}", "Cut it into words.")
            limits.check(rate * file.channels, 1 << 20, f"samples a second in {name}", "Resample.")
            channels = file.read(dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        message = f"{name} cannot be read as sound. Save it as WAV, FLAC, Ogg or MP3."
        raise InputError("unreadable_sound", message) from error
    return np.nan_to_num(channels).clip(-1e6, 1e6).mean(axis=1), rate


def spoken_part(signal: Singles, rate: int) -> Singles | None:
    """A recording without long pauses at its ends, or None if it is silent or too short."""
    if len(signal) < _SHORTEST * rate or signal.std() < _SILENT:
        return None
    step, signal = max(round(_STEP * rate), 1), signal - float(signal.mean())
    power = np.add.reduceat(np.square(signal), np.arange(0, len(signal), step))
    loud, margin = step * np.flatnonzero(power >= _QUIET * power.max()), round(_MARGIN * rate)
    return signal[max(int(loud[0]) - margin, 0) : int(loud[-1]) + step + margin]


def resampled(signal: Singles, rate: int, wanted: int) -> Singles:
    if rate == wanted:
        return signal
    from scipy.signal import resample_poly

    shared = gcd(rate, wanted)
    return np.asarray(resample_poly(signal, wanted // shared, rate // shared), np.float32)


def quantised(signal: Singles) -> Samples:
    """16 bits, with what is too loud for those turned down."""
    return (signal * (32767 / max(float(np.abs(signal).max()), 1))).round().astype(np.int16)
