"""Recordings."""

import csv
import io
import shutil

import numpy as np
import pytest
import soundfile

from isogloss.errors import InputError
from isogloss.phonetics import Atlas, measure, read_wordlist
from isogloss.phonetics.acoustics.mfcc import speaker_features
from isogloss.phonetics.acoustics.warping import warped_distances
from tests.support.chirps import WORDS, record


@pytest.mark.parametrize(
    "pattern", ["{site}_{word}.wav", "{site}/{word}.flac", "{site}/{site}_{word}_1.WAV"]
)
def test_rate_and_pauses_count_for_less_than_what_is_said(tmp_path, pattern):
    record(tmp_path / "in", pattern, {"Oak": 1, "Upper_Yew": 4})
    record(tmp_path / "in", pattern, {"Elm": 1}, rate=44100, pause=1)
    zipped = shutil.make_archive(tmp_path / "in", "zip", tmp_path / "in")
    atlas = measure(read_wordlist(tmp_path / "in"))
    assert (atlas.sites, set(atlas.wordlist.words)) == (["Elm", "Oak", "Upper_Yew"], set(WORDS))
    assert atlas.distances[0, 1] < atlas.distances[1, 2] / 2
    np.testing.assert_array_equal(measure(read_wordlist(zipped)).distances, atlas.distances)


def test_a_stored_matrix_keeps_its_recordings_and_each_words_distances(tmp_path):
    record(tmp_path / "in", "{site}_{word}.wav", {"Oak": 1, "Elm": 2})
    soundfile.write(tmp_path / "in/Oak_hush.wav", np.zeros(8000), 8000)
    measure(read_wordlist(tmp_path / "in")).save(tmp_path)
    atlas = Atlas.load(tmp_path)
    assert "'Oak_hush.wav'" in atlas.summary.notes[0]
    assert atlas.pair_distances(0, 1).mean() == pytest.approx(atlas.distances[0, 1])
    (form,) = atlas.wordlist.form_numbers(atlas.site("Oak"), atlas.word("hum"))
    signal, rate = soundfile.read(io.BytesIO(atlas.wordlist.sound.wav(form)))
    assert 700 <= np.abs(np.fft.rfft(signal)).argmax() * rate / len(signal) <= 800


def test_a_file_that_is_no_sound_or_has_no_site_is_named(tmp_path):
    record(tmp_path, "{word}.wav", {"Oak": 1})
    with pytest.raises(InputError, match=r"SITE_WORD.*'hum\.wav'"):
        read_wordlist(tmp_path)
    (tmp_path / "Oak_one.wav").write_text("no sound")
    with pytest.raises(InputError, match=r"Oak_one\.wav cannot be read"):
        read_wordlist(tmp_path)


@pytest.mark.parametrize("cosine", [True, False])
def test_warping_equals_the_obvious_version(cosine):
    from scipy.spatial.distance import cdist

    random = np.random.default_rng(0)
    features = [random.normal(size=(n, 5)).astype(np.float32) for n in (1, 2, 9, 4, 17, 1, 8)]
    found = warped_distances(features, cosine=cosine)
    for a, b in zip(*np.triu_indices(len(features), 1), strict=True):
        apart = cdist(features[a], features[b], "cosine" if cosine else "euclidean")
        best = np.full(np.add(apart.shape, 1), np.inf)
        best[0, 0] = -apart[0, 0]
        for (i, j), d in np.ndenumerate(apart):
            best[i + 1, j + 1] = min(best[i, j] + d, best[i, j + 1], best[i + 1, j]) + d
        assert found[a, b] == pytest.approx(best[-1, -1] / sum(apart.shape), abs=1e-5)


def test_real_speech_gives_the_distances_of_other_libraries(data):
    folder, features = data / "phonetic/spoken-digits", {}
    for speaker in ("george", "jackson"):
        paths = sorted(folder.glob(f"recordings/*_{speaker}_*"))
        samples = [soundfile.read(path, dtype="int16")[0] for path in paths]
        features |= zip([path.name for path in paths], speaker_features(samples, 8000), strict=True)
    rows = csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines())
    rows = [row for row in rows if {row["first"], row["second"]} <= features.keys()]
    found = [warped_distances([features[r["first"]], features[r["second"]]])[0, 1] for r in rows]
    assert len(rows) == 10
    assert found == pytest.approx([float(row["cosine"]) for row in rows], abs=1e-4)
