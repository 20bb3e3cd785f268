"""Which files make up a word list, when a folder or one file of a dataset is given."""

import os
from pathlib import Path, PurePosixPath

from isogloss.errors import InputError
from isogloss.files import FileLike, Source, as_source, as_sources
from isogloss.phonetics.wordlists import cldf
from isogloss.schemas.phonetics.wordlists import DataKind

_SOUNDS = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".aif", ".aiff", ".m4a")


def is_sound(name: str) -> bool:
    """macOS puts a hidden twin of each file in a zip."""
    return name.lower().endswith(_SOUNDS) and not PurePosixPath(name).name.startswith(".")


def is_sound_zip(name: str) -> bool:
    return name.lower().endswith(".zip") and not name.lower().endswith((".csv.zip", ".tsv.zip"))


def wordlist_files(*files: FileLike, kind: DataKind | None = None) -> list[Source]:
    """A folder brings its CLDF tables or its recordings, and a CLDF file the others."""
    if len(files) != 1 or not isinstance(files[0], str | os.PathLike):
        return as_sources(*files)
    path = Path(files[0])
    if kind != "sound" and (tables := cldf.dataset_files(path, kind)):
        return tables
    if not path.is_dir():
        return [as_source(path)]
    if sounds := [source for source in as_sources(path) if is_sound(source.name)]:
        return sounds
    raise InputError(
        "not_a_wordlist",
        f"{str(path)!r} has no sound files, and no CLDF table of forms or values. Name the word "
        "list's own file.",
    )
