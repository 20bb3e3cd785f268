"""A user's file, as every reader takes it."""

import os
import weakref
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isogloss.errors import InputError, spell
from isogloss.frames import Frame, is_frame, write_frame
from isogloss.outputs import note_input
from isogloss.scratch import scratch_folder


class _QuotedName(str):
    """A name that a message must quote, or part of it would be taken for an option."""

    def __format__(self, _spec: str) -> str:
        return repr(self)


@dataclass(frozen=True)
class Source:
    """A file on disk, under the name that its user knows it by.

    An upload is stored under an id, so readers take the format from `name` and quote it in
    messages. A file found in a folder is named from that folder down, as in `news/GB/one.txt`.
    """

    path: Path
    name: str

    def __post_init__(self) -> None:
        if spell(self.name, str) != self.name:
            object.__setattr__(self, "name", _QuotedName(self.name))


FileLike = Source | str | os.PathLike[str] | Frame | Mapping[str, Any]
"""A file, a DataFrame, or columns by name."""


def named_format(target: str | Path, formats: Sequence[str]) -> str:
    """Which of `formats` the ending of a file's name asks for."""
    ending = Path(target).suffix.lower()[1:]
    if ending not in formats:
        endings = ", ".join(f".{known}" for known in formats)
        message = f"{Path(target).name!r} does not name a format. End it with one of {endings}."
        raise InputError("unknown_format", message)
    return ending


def as_source(file: FileLike) -> Source:
    """Return one file as a source. A DataFrame is written to a file that lasts as long as that."""
    if isinstance(file, Source):
        return file
    if not isinstance(file, str | os.PathLike):
        return _written(file)
    path = Path(file)
    if not path.exists():
        raise InputError("file_not_found", f"There is no file {str(path)!r}.")
    if path.is_dir():
        raise InputError("not_a_file", f"{str(path)!r} is a folder, and a file is needed here.")
    note_input(path)
    return Source(path, path.name)


def _written(frame: object) -> Source:
    if not (is_frame(frame) or isinstance(frame, Mapping)):
        message = f"Give the path of a file, or a DataFrame, not a {type(frame).__name__}."
        raise InputError("not_a_file", message)
    with ExitStack() as stack:
        source = Source(stack.enter_context(scratch_folder()) / "frame", "DataFrame.jsonl")
        write_frame(frame, source.path)
        weakref.finalize(source, stack.pop_all().close)
    return source


def as_sources(*files: FileLike) -> list[Source]:
    """Return files as sources. A folder stands for the files under it that are not hidden."""
    sources = []
    for file in files:
        if not isinstance(file, str | os.PathLike) or not Path(file).is_dir():
            sources.append(as_source(file))
            continue
        folder = Path(file).resolve()
        found = [
            Source(path, path.relative_to(folder.parent).as_posix())
            for path in sorted(folder.rglob("*"))
            if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
        ]
        if not found:
            raise InputError("empty_folder", f"The folder {os.fspath(file)!r} holds no files.")
        for source in found:
            note_input(source.path)
        sources += found
    return sources
