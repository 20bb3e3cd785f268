"""The files and columns of a CLDF Wordlist or StructureDataset."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from isogloss.errors import InputError
from isogloss.files import Source, as_source
from isogloss.schemas.phonetics.wordlists import DataKind
from isogloss.tables import parse_json, read_text

_USUAL = {
    "FormTable": "forms.csv",
    "ValueTable": "values.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
}


@dataclass(frozen=True)
class Component:
    """One table, with the names that the metadata gives to CLDF's standard columns."""

    file: str
    columns: dict[str, str] = field(default_factory=dict)


def is_metadata(name: str) -> bool:
    return name.lower().endswith("metadata.json")


def data_roles(kind: DataKind | None) -> list[str]:
    """The tables that may hold the data, the likelier first."""
    roles = ["FormTable", "ValueTable"]
    return roles[::-1] if kind in ("categorical", "numeric") else roles


def dataset_files(path: Path, kind: DataKind | None) -> list[Source]:
    """The files of the dataset that a folder, a metadata file, forms.csv or values.csv is of."""
    roles, own = data_roles(kind), path.name.removesuffix(".zip")
    if path.is_dir():
        folder = path / "cldf" if (path / "cldf").is_dir() else path
    elif is_metadata(as_source(path).name) or (
        roles := [role for role in roles if _USUAL[role] == own]
    ):
        folder = path.parent
    else:
        return []
    found = [path] if is_metadata(own) else sorted(folder.glob("*metadata.json"))
    choices = [([source], components([source])) for source in map(as_source, found)]
    choices = [(files, t) for role in roles for files, t in choices if role in t]
    for files, tables in choices or [([], components([]))] * (not is_metadata(own)):
        present = {role: _existing(folder / table.file) for role, table in tables.items()}
        if role := next((role for role in roles if present.get(role)), None):
            wanted = (present.get(each) for each in (role, "LanguageTable", "ParameterTable"))
            return [*files, *map(as_source, filter(None, wanted))]
    if is_metadata(own):
        message = f"{own} names no table of forms or values that is in its folder."
        raise InputError("not_a_wordlist", message)
    return []


def _existing(path: Path) -> Path | None:
    return next(filter(Path.is_file, (path, path.with_name(f"{path.name}.zip"))), None)


def components(sources: Sequence[Source]) -> dict[str, Component]:
    """The tables by their roles, from the metadata or else by their usual names."""
    for source in sources:
        if is_metadata(source.name):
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
                for column in table.get("tableSchema", {}).get("columns", ())
            },
        )
        for table in metadata.get("tables", ())
        if (role := table.get("dc:conformsTo", "").rpartition("#")[2]) in _USUAL
    }
