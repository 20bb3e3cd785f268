"""The files and columns of a CLDF Wordlist."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import Any

from isogloss.errors import InputError
from isogloss.files import FileLike, Source, as_source
from isogloss.tables import parse_json, read_text

_USUAL = {
    "FormTable": "forms.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
}


@dataclass(frozen=True)
class Component:
    """One table, with the names that the metadata gives to CLDF's standard columns."""

    file: str
    columns: dict[str, str] = field(default_factory=dict)


def _is_metadata(name: str) -> bool:
    return name.lower().endswith("metadata.json")


def dataset_files(*files: FileLike) -> list[Source]:
    """The files of a word list. A CLDF folder, metadata file or forms.csv brings its tables."""
    if len(files) != 1 or not isinstance(files[0], str | PathLike):
        return list(map(as_source, files))
    path = Path(files[0])
    if path.is_dir():
        folder = path / "cldf" if (path / "cldf").is_dir() else path
    elif _is_metadata(as_source(path).name) or path.name == "forms.csv":
        folder = path.parent
    else:
        return [as_source(path)]
    found = [path] if _is_metadata(path.name) else sorted(folder.glob("*metadata.json"))
    found = [p for p in found if "FormTable" in components([as_source(p)])][:1]
    tables = {role: folder / t.file for role, t in components(list(map(as_source, found))).items()}
    if "FormTable" not in tables or not tables["FormTable"].is_file():
        raise InputError(
            "not_a_wordlist",
            f"{str(path)!r} has no CLDF table of forms. Name the word list's own file.",
        )
    return [as_source(file) for file in (*found, *tables.values()) if file.is_file()]


def components(sources: Sequence[Source]) -> dict[str, Component]:
    """The tables by their roles, from the metadata or else by their usual names."""
    for source in sources:
        if _is_metadata(source.name):
            try:
                return _described(parse_json(read_text(source).encode(), source.name))
            except (AttributeError, KeyError, TypeError) as error:
                raise InputError(
                    "not_a_wordlist", f"{source.name} is not CLDF metadata."
                ) from error
    return {role: Component(file) for role, file in _USUAL.items()}


def _described(metadata: Any) -> dict[str, Component]:
    return {
        role: Component(
            PurePosixPath(table["url"]).name,
            {
                column.get("propertyUrl", "").rpartition("#")[2]: str(column["name"])
                for column in table["tableSchema"]["columns"]
            },
        )
        for table in metadata.get("tables", ())
        if (role := table.get("dc:conformsTo", "").rpartition("#")[2]) in _USUAL
    }
