"""A word list of sound files: `SITE_WORD.wav`, or a folder for each site."""

import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import numpy as np

from isogloss import limits
from isogloss.errors import InputError, listed
from isogloss.files import Source
from isogloss.phonetics.acoustics import decoding
from isogloss.phonetics.acoustics.sound import Sound
from isogloss.phonetics.wordlists.files import is_sound, is_sound_zip
from isogloss.phonetics.wordlists.readers.cells import Cells
from isogloss.schemas.phonetics.wordlists import Roles, WordListOptions
from isogloss.tables import Labels, fold

_TAKE = re.compile(r"(?<=.)(?:_\d{1,2}| ?\(\d+\))$")
_LARGEST = 128 << 20


def read_recordings(sources: Sequence[Source], options: WordListOptions) -> Cells:
    """Decode sound files, or a zip of them, and bring all to the lowest rate among them."""
    file = sources[0].name.partition("/")[0]
    signals, quiet, seconds = {}, [], 0.0
    for name, content in _contents(sources):
        signal, rate = decoding.decode(content, name)
        if (spoken := decoding.spoken_part(signal, rate)) is None:
            quiet.append(PurePosixPath(name).name)
            continue
        seconds += len(spoken) / rate
        limits.check(int(seconds), limits.SOUND_SECONDS, "seconds of sound", "Use fewer words.")
        kept = int(np.clip(rate, *decoding.RATES))
        signals[name] = decoding.resampled(spoken, rate, kept), kept
    if not signals:
        raise InputError(
            "not_a_wordlist",
            f"{file} holds no sound. Give a folder or a zip of WAV, FLAC, Ogg or MP3 files.",
        )
    names, rate = sorted(signals), min(rate for _, rate in signals.values())
    samples = [decoding.quantised(decoding.resampled(*signals.pop(name), rate)) for name in names]
    first, second, roles = _named(list(map(PurePosixPath, names)))
    if options.layout == "words-in-rows":
        first, second, roles = second, first, roles[::-1]
    sites, words = Labels(), Labels()
    codes = np.array(sites.codes(first), np.int32), np.array(words.codes(second), np.int32)
    taken = Roles(sites=roles[0], words=roles[1], metadata=[])
    cells = Cells(file, "sound", "files", taken, sites.names, words.names, *codes, names)
    cells.sound = Sound.of(samples, rate)
    cells.merged = sites.merged() + words.merged()
    if quiet:
        cells.notes.append(f"Silent or very short files were left out: {listed(quiet)}.")
    if all(map(str.isdigit, sites.names)) and not all(map(str.isdigit, words.names)):
        cells.notes.append(
            f"The sites are {listed(sites.names, 3)}. If those are the words, set `layout` to "
            "words-in-rows."
        )
    return cells


def _contents(sources: Sequence[Source]) -> Iterator[tuple[str, bytes]]:
    for source in sources:
        if is_sound(source.name):
            limits.check(source.path.stat().st_size, _LARGEST, f"bytes in {source.name}", "Cut it.")
            yield unicodedata.normalize("NFC", source.name), source.path.read_bytes()
        elif is_sound_zip(source.name):
            try:
                yield from _members(source)
            except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
                message = f"{source.name} is not a zip file that can be opened."
                raise InputError("damaged_file", message) from error


def _members(source: Source) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(source.path) as archive:
        members = [member for member in archive.infolist() if is_sound(member.filename)]
        size = sum(member.file_size for member in members)
        limits.check(size, limits.DECOMPRESSED_BYTES, f"bytes in {source.name}", "Use fewer words.")
        for member in members:
            name = member.filename.replace("\\", "/")
            limits.check(member.file_size, _LARGEST, f"bytes in {name}", "Cut it into words.")
            yield unicodedata.normalize("NFC", name), archive.read(member)


def _named(paths: Sequence[PurePosixPath]) -> tuple[list[str], list[str], tuple[str, str]]:
    """The site and the word of each file, and where they stand. Takes of a word are variants."""
    stems = [path.stem.strip() for path in paths]
    if len({path.parent for path in paths}) > 1:
        if loose := [path.name for path in paths if not path.parent.name]:
            raise InputError("unclear_name", f"No site's folder holds {listed(loose)}.")
        sites = [path.parent.name for path in paths]
        words = [
            re.sub(
                f"^{re.escape(site)}[_ -](?=.)|(?<=.)_{re.escape(site)}(?=(_\\d+)?$)",
                "",
                stem,
                flags=re.I,
            )
            for site, stem in zip(sites, stems, strict=True)
        ]
        roles = "the names of the folders", "the names of the files"
    else:
        sites, words = _halves(stems, paths)
        roles = "the start of each file's name", "the end of each file's name"
    bare = [_TAKE.sub("", word) for word in words]
    return sites, bare if len(set(bare)) > 1 else words, roles


def _halves(stems: Sequence[str], paths: Sequence[PurePosixPath]) -> tuple[list[str], list[str]]:
    """Split each name at the underscore whose two sides recur most, as in `Den_Haag_house`."""
    choices = [
        [(stem[: at.start()], stem[at.end() :]) for at in re.finditer("(?<=[^_])_+(?=[^_])", stem)]
        for stem in stems
    ]
    if odd := [path.name for path, own in zip(paths, choices, strict=True) if not own]:
        raise InputError(
            "unclear_name",
            f"Name each file SITE_WORD, as in Ash_house.wav, or give each site a folder. The site "
            f"and the word of {listed(odd, 3)} cannot be told.",
        )
    # A take's number is no word.
    choices = [own[:-1] if own[1:] and own[-1][1].isdigit() else own for own in choices]
    starts, ends = (Counter(fold(pair[k]) for own in choices for pair in own) for k in (0, 1))
    best = [max(own, key=lambda p: starts[fold(p[0])] * ends[fold(p[1])]) for own in choices]
    return [site for site, _ in best], [word for _, word in best]
